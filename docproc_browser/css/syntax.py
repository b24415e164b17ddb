"""CSS's strings, comments, escapes and url(), and where rules begin and end. https://drafts.csswg.org/css-syntax/

Tokenizing a whole sheet would cost more than running its page, so tinycss2 gets only the values that are asked for.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from string import hexdigits

MAX_DEPTH = 32

# Parts of patterns, which need re.DOTALL.
ESCAPE = r"\\(?:[0-9a-fA-F]{1,6}\s?|.)"
COMMENT = r"/\*.*?(?:\*/|\Z)"
_OPEN_STRINGS = {quote: rf"{quote}(?:[^{quote}\\\n]++|\\.)*+" for quote in "\"'"}
CLOSED_STRING = "|".join(start + quote for quote, start in _OPEN_STRINGS.items())
STRING = "|".join(f"{start}{quote}?" for quote, start in _OPEN_STRINGS.items())  # a line's end also ends one
URL_VALUE = rf"""{STRING}|(?:[^\s"'()\\]++|{ESCAPE})*+(?=\s*+\))"""
IMPORT_ADDRESS = rf"""(?i:url\(\s*+)?(?P<imported>{STRING}|(?<![^(\s])(?:[^\s"'();\\]++|\\.)++)"""

_URL = r"""(?<=[uU][rR][lL])\((?:[^()"'\\]++|\\.)*+\)"""  # without quotes, and valid or not
_OPAQUE = rf"{STRING}|{COMMENT}|\\.?|{_URL}|[/(]"
_HEAD = re.compile(rf"""((?:[^{{}};"'\\/(]++|{_OPAQUE})*+)(.?)""", re.DOTALL)
_TO_BRACE = re.compile(rf"""(?:[^{{}}"'\\/(]++|{_OPAQUE})*+(.?)""", re.DOTALL)
_COMMENTS = re.compile(rf"({STRING}|\\.|{_URL})|{COMMENT}", re.DOTALL)
_PUNCTUATION = re.compile(rf"{STRING}|\\.|[(\[\]),/ ]", re.DOTALL)
_ESCAPE = re.compile(ESCAPE, re.DOTALL)
_AT_RULE = re.compile(r"@([\w-]*)\s*(.*)", re.DOTALL)


def without_comments(text: str) -> str:
    return _COMMENTS.sub(lambda comment: comment[1] or "", text)


def unescape(written: str) -> str:
    """What a name, a string or the inside of url() stands for."""
    if written.startswith(("'", '"')):
        written = written[1:].removesuffix(written[0])
    return _ESCAPE.sub(_escaped_character, written) if "\\" in written else written


def _escaped_character(escape: re.Match[str]) -> str:
    if escape[0][1] not in hexdigits:
        return escape[0][1].replace("\n", "")
    code = int(escape[0][1:].rstrip(), 16)
    return chr(code) if 0 < code <= 0x10FFFF and not 0xD800 <= code <= 0xDFFF else "\ufffd"


def split_items(text: str) -> Iterator[tuple[str, str | None]]:
    """Each rule's prelude and the inside of its block. Declarations and statements have no block."""
    position = 0
    while position < len(text) and (found := _HEAD.match(text, position)):
        head, position = found[1], found.end()
        if "/*" in head:
            head = without_comments(head)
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


def find_unnested(text: str, wanted: str, start: int) -> Iterator[int]:
    """The places of a comma, slash, space or closing bracket that are outside strings and brackets."""
    depth = 0
    for found in _PUNCTUATION.finditer(text, start):
        if depth == 0 and found[0] == wanted:
            yield found.start()
        depth += (found[0] in ("(", "[")) - (found[0] in (")", "]"))


def split_on(text: str, separator: str) -> list[str]:
    if separator not in text:
        return [text.strip()]
    places = [-1, *find_unnested(text, separator, 0), len(text)]
    return [text[before + 1 : after].strip() for before, after in pairwise(places)]


def words_of(text: str) -> list[str]:
    return [word for word in split_on(text, " ") if word]


def at_rule(head: str) -> tuple[str, str]:
    """An at-rule's name and the rest of its prelude. Other rules have no name."""
    found = _AT_RULE.match(head)
    return (found[1].lower() or "@", found[2]) if found else ("", head)
