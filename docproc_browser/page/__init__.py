"""A parsed page, as extractors read it."""
