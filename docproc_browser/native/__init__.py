"""Every use of a library's C API or private layout."""
