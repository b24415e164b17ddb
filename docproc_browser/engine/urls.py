"""URL parsing for the renderer, remembered across the pages of a site."""

from functools import lru_cache

from ada_url import URL, join_url

_LONGEST_REMEMBERED = 2000
_PARTS = (
    "href",
    "origin",
    "protocol",
    "username",
    "password",
    "host",
    "hostname",
    "port",
    "pathname",
    "search",
    "hash",
)


def resolve(text: str, base: str) -> str | None:
    return (_resolve if len(text) + len(base) < _LONGEST_REMEMBERED else _resolve.__wrapped__)(text, base)


@lru_cache(maxsize=4096)
def _resolve(text: str, base: str) -> str | None:
    try:
        return join_url(base, text)
    except ValueError:
        return None


def parts_of(url: URL) -> dict[str, str]:
    return {name: getattr(url, name) for name in _PARTS}


def origin_of(url: str) -> str:
    try:
        return URL(url).origin
    except ValueError:
        return "null"
