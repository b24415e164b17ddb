"""The HTML of text fields. It is not the web's: line ends count, only a few entities exist, and nothing is implied."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_TAG = re.compile(r"<(/?)([a-zA-Z!?][^\s<>/]*+)([^<>]*+)>")
_ATTRIBUTE = re.compile(r"""(?<![\w:-])([\w:-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"']++))""")
_ENTITY = re.compile(r"&(?:(amp|lt|gt|quot|apos|nbsp)|#(\d{1,7})|#x([0-9a-f]{1,6}));", re.IGNORECASE | re.ASCII)
_ENTITIES = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'", "nbsp": " "}
_BREAKS = {"p", "br", "li"}


class Reference(NamedTuple):
    url: str
    navigates: bool
    text: str = ""


def text_of(markup: str) -> str:
    # The authoring tool writes <sbr> where it wrapped a line.
    return _unescape(_TAG.sub(lambda tag: "\n" if tag[2].lower() in _BREAKS else "", markup))


def references_in(markup: str) -> Iterator[Reference]:
    """The anchors and images."""
    href, start = "", 0
    for tag in _TAG.finditer(markup + "</a>"):
        name = tag[2].lower()
        if name not in ("a", "img"):
            continue
        address = next((value for key, value in _attributes(tag) if key in ("href", "src")), "")
        if name == "img":
            yield Reference(address, False)
        else:
            if href:
                yield Reference(href, True, " ".join(text_of(markup[start : tag.start()]).split()))
            href, start = address, tag.end()


def attributes_in(markup: str) -> Iterator[tuple[str, str]]:
    """The lower-case name and the value of every element's attributes."""
    for tag in _TAG.finditer(markup):
        yield from _attributes(tag)


def _attributes(tag: re.Match[str]) -> Iterator[tuple[str, str]]:
    for name, *value in _ATTRIBUTE.findall(tag[3]):
        yield name.lower(), _unescape("".join(value))


def _unescape(text: str) -> str:
    return _ENTITY.sub(_character, text)


def _character(entity: re.Match[str]) -> str:
    name, decimal, hexadecimal = entity.groups()
    if name:
        return _ENTITIES[name.lower()]
    code = int(decimal) if decimal else int(hexadecimal, 16)
    return chr(code) if 0 < code < 0xD800 or 0xE000 <= code < 0x110000 else "\ufffd"
