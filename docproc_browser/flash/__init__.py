"""Reads Flash (SWF) files."""
