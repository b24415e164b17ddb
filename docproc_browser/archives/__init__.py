"""Reads WARC, ARC and WACZ files, and indexes them for splitting and replay."""
