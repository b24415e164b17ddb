"""URLs, as https://url.spec.whatwg.org/ parses them."""

import re
from functools import lru_cache
from typing import NamedTuple

from ada_url import URL, join_url, normalize_url

WEB_SCHEMES = ("http", "https")

_CREDENTIALS = re.compile(r"^([\w+.-]+://)[^/?#]*@")
_LONGEST_REMEMBERED = 2048


class Address(NamedTuple):
    url: str  # without its fragment
    scheme: str
    host: str
    path: str
    origin: str


def normalize(url: str, base: str | None = None) -> str | None:
    """The URL as a browser would request it, or None if it is not one."""
    try:
        return (normalize_url(url) if base is None else URL(url, base).href).partition("#")[0]
    except ValueError:
        return None


def without_credentials(url: str) -> str:
    return _CREDENTIALS.sub(r"\1", url) if "@" in url else url


def parse(url: str) -> Address | None:
    return _parse(url) if len(url) <= _LONGEST_REMEMBERED else _parse.__wrapped__(url)


@lru_cache(maxsize=1024)
def _parse(url: str) -> Address | None:
    try:
        parsed = URL(url)
    except ValueError:
        return None
    return Address(parsed.href.partition("#")[0], parsed.protocol[:-1], parsed.hostname, parsed.pathname, parsed.origin)


def resolve(text: str, base: str) -> str | None:
    return (_resolve if len(text) + len(base) < _LONGEST_REMEMBERED else _resolve.__wrapped__)(text, base)


@lru_cache(maxsize=4096)
def _resolve(text: str, base: str) -> str | None:
    try:
        return join_url(base, text)
    except ValueError:
        return None


def origin_of(url: str) -> str:
    return address.origin if (address := parse(url)) else "null"
