"""Browser: takes a record through the filters, a renderer and the extractors."""
