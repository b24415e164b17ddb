"""Scores the product against Chromium and races it against Lightpanda, from outside: WARC in, JSON Lines out."""
