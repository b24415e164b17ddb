"""Processing records again: what to skip, what to keep, and what changed."""
