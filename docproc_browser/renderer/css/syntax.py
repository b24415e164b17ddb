"""Finds where rules and declarations begin and end. https://drafts.csswg.org/css-syntax/#parsing

Tokenizing a whole sheet would cost more than running its page, so tinycss2 gets only the values that are asked for.
"""

import re
from collections.abc import Iterator

MAX_DEPTH = 32

_STRING = r""""(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?"""
_COMMENT = r"/\*.*?(?:\*/|\Z)"
_URL = r"""(?<=[uU][rR][lL])\([^()"']*+\)"""
_OPAQUE = rf"{_STRING}|{_COMMENT}|\\.?|{_URL}|[/(]"
_HEAD = re.compile(rf"""((?:[^{{}};"'\\/(]++|{_OPAQUE})*+)(.?)""", re.DOTALL)
_TO_BRACE = re.compile(rf"""(?:[^{{}}"'\\/(]++|{_OPAQUE})*+(.?)""", re.DOTALL)
_COMMENTS = re.compile(rf"({_STRING}|\\.|{_URL})|{_COMMENT}", re.DOTALL)
_PUNCTUATION = re.compile(rf"{_STRING}|\\.|[(\[\]),/ ]", re.DOTALL)
_AT_RULE = re.compile(r"@([\w-]*)\s*(.*)", re.DOTALL)


def split_items(text: str) -> Iterator[tuple[str, str | None]]:
    """Each rule's prelude and the inside of its block. Declarations and statements have no block."""
    position = 0
    while position < len(text) and (found := _HEAD.match(text, position)):
        head, position = found[1], found.end()
        if "/*" in head:
            head = _COMMENTS.sub(lambda comment: comment[1] or "", head)
        head = head.strip().removeprefix("<!--").removeprefix("-->").lstrip()
        if found[2] == "{":
            end = _end_of_block(text, position)
            yield head, text[position:end]
            position = end + 1
        elif head:
            yield head, None


def _end_of_block(text: str, position: int) -> int:
    depth = 1
    while (found := _TO_BRACE.match(text, position)) and found[1]:
        position = found.end()
        depth += 1 if found[1] == "{" else -1
        if depth == 0:
            return position - 1
    return len(text)


def split_on(text: str, separator: str) -> list[str]:
    """Splits at a comma, slash or space, outside strings and brackets."""
    pieces, start, depth = [], 0, 0
    for found in _PUNCTUATION.finditer(text):
        if depth == 0 and found[0] == separator:
            pieces.append(text[start : found.start()].strip())
            start = found.end()
        depth += (found[0] in ("(", "[")) - (found[0] in (")", "]"))
    return [*pieces, text[start:].strip()]


def words_of(text: str) -> list[str]:
    return [word for word in split_on(text, " ") if word]


def at_rule(head: str) -> tuple[str, str]:
    """An at-rule's name and the rest of its prelude. Other rules have no name."""
    found = _AT_RULE.match(head)
    return (found[1].lower() or "@", found[2]) if found else ("", head)
