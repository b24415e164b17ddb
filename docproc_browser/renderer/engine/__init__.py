"""Runs a page's JavaScript."""
