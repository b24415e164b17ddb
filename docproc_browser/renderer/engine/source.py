"""A document's markup, held outside JavaScript so that no other origin's realm ever sees it."""

from typing import NamedTuple


class Source(NamedTuple):
    url: str
    origin: str
    content_type: str
    encoding: str
    markup: bytes  # in UTF-8
