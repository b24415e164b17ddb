"""Suggests the name that the user meant."""

from collections.abc import Iterable


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """A message that refuses `name` and gives the nearest valid one."""
    from difflib import get_close_matches

    by_lower_case = {candidate.lower(): candidate for candidate in known}
    nearest = get_close_matches(name.lower(), by_lower_case, n=1, cutoff=0)
    hint = f"; the nearest valid one is {by_lower_case[nearest[0]]!r}" if nearest else "; there are none here"
    return f"unknown {kind} {name!r}{hint}"
