"""Identifies the code that gives a result: ours, the libraries' and the user's."""
