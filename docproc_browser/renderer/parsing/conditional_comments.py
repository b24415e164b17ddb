"""Resolves conditional comments as Internet Explorer 8 does.

https://learn.microsoft.com/en-us/previous-versions/windows/internet-explorer/ie-developer/compatibility/ms537512(v=vs.85)
"""

import re
from operator import eq, ge, gt, le, lt

from docproc_browser.renderer.engine.conditions import holds

VERSION = 8.0

_MARKER = re.compile(
    rb"<(script|style|textarea)\b.*?(?:</\1|\Z)"  # where markers are only text
    rb"|<!(?:--)?\[if\s(?P<condition>[\w\s.!&|()]{1,200})\]>(?:\s?(?:<!)?-->|<!--\s-->)?"
    rb"|(?P<end>(?:<!--\s?)?<!\[endif\](?:--)?>)"
    rb"|<!--.*?(?:(?=<!\[endif\])|-->|\Z)",
    re.IGNORECASE | re.DOTALL,
)
_TERM = re.compile(r"(?:(lte?|gte?)\s+)?IE(?:\s*(\d+(?:\.\d+)?))?", re.IGNORECASE)
_COMPARISONS = {"lt": lt, "lte": le, "gt": gt, "gte": ge, "": eq}


def resolve_conditional_comments(markup: bytes) -> bytes:
    """Keeps what the true conditions enclose and drops the rest, but not its line breaks: errors name lines."""
    pieces: list[bytes] = []
    open_blocks: list[tuple[int, bool]] = []  # where each starts in the pieces, and whether it is kept
    position = 0
    for marker in _MARKER.finditer(markup):
        if marker["condition"]:
            pieces += markup[position : marker.start()], marker[0]
            open_blocks.append((len(pieces) - 1, holds(marker["condition"].decode(), _term_holds)))
        elif marker["end"] and open_blocks:
            pieces.append(markup[position : marker.start()])
            start, is_kept = open_blocks.pop()
            if is_kept:
                pieces[start] = b""
            else:
                pieces[start:] = [b"\n" * sum(piece.count(b"\n") for piece in pieces[start:])]
        else:
            continue
        position = marker.end()
    return b"".join((*pieces, markup[position:]))


def _term_holds(term: str) -> bool:
    found = _TERM.fullmatch(term)
    if found is None:
        return term.lower() == "true"
    return found[2] is None or _COMPARISONS[(found[1] or "").lower()](VERSION, float(found[2]))
