"""Finds what pages ask for: blacklist, cache, archive replay and network."""
