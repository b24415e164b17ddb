"""The Render step, and the parsed page that extractors share."""
