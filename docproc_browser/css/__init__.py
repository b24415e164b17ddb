"""What the extractors and the renderer both know of CSS."""
