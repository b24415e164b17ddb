"""URLs, as https://url.spec.whatwg.org/ parses them."""

import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote_from_bytes

from ada_url import URL, join_url, normalize_url

WEB_SCHEMES = ("http", "https")
MAX_URL_LENGTH = 65_536
MAX_LONG_CHARACTERS = 16_000_000  # in one document: a long base would otherwise be copied into every link

_CREDENTIALS = re.compile(r"^([\w+.-]+://)[^/?#]*@")
# Characters that the standard leaves as they are in a path, a query and a fragment alike.
_PLAIN = r"[\w.~!$&()*+,;=:@%/-]"
_PLAIN_FRAGMENT = re.compile(rf"{_PLAIN}*", re.ASCII).fullmatch
# No scheme, no host and no dot segment, however spelled.
_PLAIN_PATH = re.compile(rf"(?!//|\.|[^/]*:|.*(?:/\.|%2[eE])){_PLAIN}+(?:\?{_PLAIN}*)?", re.ASCII).fullmatch
_WEB_BASE = re.compile(r"((https?://[^/]*)(?:[^?#]*/))[^#]*").match
_NEEDS_FILE_NAME = re.compile(r"[\0- ]*(?:[a-zA-Z][^/?:]*:[\t\n\r]*)?(?:\?|[\0- ]*$)").match
_CONTENT_SCHEMES = ("javascript:", "vbscript:", "data:", "blob:", "about:")  # these lead nowhere
_LEGACY_QUERY_SCHEMES = ("http:", "https:", "ftp:", "file:")
_NOT_ASCII = re.compile(r"[^\0-\x7f]")
_SPACES = frozenset(map(chr, range(0x21)))
_LONG = 500
_LONGEST_REMEMBERED = 2 * _LONG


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


def origin_of(url: str) -> str:
    return address.origin if (address := parse(url)) else "null"


def resolve(text: str, base: str, encoding: str = "utf-8") -> str | None:
    """The absolute URL. `encoding` is the Python codec of the document that holds the text."""
    return (_resolve if len(text) + len(base) <= _LONGEST_REMEMBERED else _resolve.__wrapped__)(text, base, encoding)


def join(base: str, reference: str) -> str:
    """As `resolve`, with "" where there is no URL."""
    return resolve(reference, base) or ""


@lru_cache(maxsize=20_000)
def _resolve(text: str, base: str, encoding: str = "utf-8") -> str | None:
    try:
        url = join_url(base, text)
        if text.isascii() or encoding.lower().startswith("utf") or not url.startswith(_LEGACY_QUERY_SCHEMES):
            return url
        return join_url(base, _with_legacy_query(text, encoding))
    except ValueError:
        return None


def _with_legacy_query(text: str, encoding: str) -> str:
    """https://url.spec.whatwg.org/#string-percent-encode-after-encoding"""

    def percent_encoded(character: re.Match[str]) -> str:
        try:
            return quote_from_bytes(character[0].encode(encoding), safe="!$%&()*+,/:;=?@[\\]^`{|}")
        except UnicodeError:
            return f"%26%23{ord(character[0])}%3B"

    address, mark, fragment = text.partition("#")
    path, question, query = address.partition("?")
    return path + question + _NOT_ASCII.sub(percent_encoded, query) + mark + fragment


class Resolver(dict[str, str]):
    """Turns a page's references into links, at a fraction of the cost of resolving each.

    "" is the answer for what is invalid, too long or leads nowhere.
    It is a dict so that a reference that comes again costs no Python call.
    """

    __call__ = dict.__getitem__

    def __init__(self, base: str, encoding: str = "utf-8") -> None:
        self._base = join(base, base)
        self._encoding = encoding
        self._long_characters = 0
        self._folder = self._site = ""
        if len(self._base) <= _LONG and (web := _WEB_BASE(self._base)):
            self[""], self._folder, self._site = web.group(0, 1, 2)

    def __missing__(self, reference: str) -> str:
        address, mark, fragment = reference.partition("#")
        if not self._folder or len(reference) > _LONG:
            url = self._parse(reference)
        elif mark:
            url = self[address] if _PLAIN_FRAGMENT(fragment) and address[-1:] not in _SPACES else ""
            url = f"{url}#{fragment}" if url.startswith("http") else self._parse(reference)
        elif _PLAIN_PATH(address):
            url = (self._site if address[0] == "/" else self._folder) + address
        elif address.isascii() and not _NEEDS_FILE_NAME(address):
            url = _followable(_resolve(address, self._folder))  # a folder's pages mostly link to the same places
        else:
            url = self._parse(address)
        self[reference] = url
        return url

    def _parse(self, reference: str) -> str:
        if len(reference) > MAX_URL_LENGTH:
            return ""
        if (length := len(self._base) + len(reference)) > 2 * _LONG:
            self._long_characters += length
            if self._long_characters > MAX_LONG_CHARACTERS:
                return ""
        return _followable(_resolve.__wrapped__(reference, self._base or reference, self._encoding))


def _followable(url: str | None) -> str:
    return "" if url is None or url.startswith(_CONTENT_SCHEMES) else url
