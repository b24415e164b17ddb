"""Parses a document in step with its scripts, and keeps the nodes that they have not touched."""
