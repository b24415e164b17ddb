"""Parses CSS once a renderer, for every page that uses it."""
