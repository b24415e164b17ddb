"""Starts, feeds and kills renderers, and checks what they say."""
