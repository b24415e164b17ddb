"""Reading and writing, a module a format."""
