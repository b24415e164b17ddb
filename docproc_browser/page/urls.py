"""Resolves a page's addresses as the URL standard does, at a fraction of the cost of parsing each."""

import re
from functools import lru_cache
from urllib.parse import quote_from_bytes

from ada_url import join_url

# Characters that the standard leaves as they are in a path, a query and a fragment alike.
_PLAIN = r"[\w.~!$&()*+,;=:@%/-]"
_PLAIN_FRAGMENT = re.compile(rf"{_PLAIN}*", re.ASCII).fullmatch
# No scheme, no host and no dot segment, however spelled.
_PLAIN_PATH = re.compile(rf"(?!//|\.|[^/]*:|.*(?:/\.|%2[eE])){_PLAIN}+(?:\?{_PLAIN}*)?", re.ASCII).fullmatch
_WEB_BASE = re.compile(r"((https?://[^/]*)(?:[^?#]*/))[^#]*").match
_NEEDS_FILE_NAME = re.compile(r"[\0- ]*(?:[a-zA-Z][^/?:]*:[\t\n\r]*)?(?:\?|[\0- ]*$)").match
_CONTENT_SCHEMES = ("javascript:", "vbscript:", "data:", "blob:", "about:")  # these lead nowhere
_NOT_ASCII = re.compile(r"[^\0-\x7f]+")
_SPACES = frozenset(map(chr, range(0x21)))
MAX_URL_LENGTH = 65_536
MAX_LONG_CHARACTERS = 16_000_000  # in one document: a long base would otherwise be copied into every link
_LONG = 500


def join(base: str, reference: str) -> str:
    """The absolute URL, or "" where there is none."""
    try:
        return join_url(base, reference)
    except ValueError:
        return ""


# The pages of one folder mostly link to the same places.
_join_in_folder = lru_cache(maxsize=20_000)(join)


class Resolver(dict[str, str]):
    """Turns references into links. "" is the answer for what is invalid, too long or leads nowhere.

    It is a dict so that a reference that comes again costs no Python call.
    """

    __call__ = dict.__getitem__

    def __init__(self, base: str, encoding: str = "utf-8") -> None:
        self._base = join(base, base)
        self._encoding = "" if encoding.lower().startswith("utf") else encoding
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
            url = _followable(_join_in_folder(self._folder, address))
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
        url = join(self._base or reference, reference)
        if self._encoding and not reference.isascii() and url.startswith(("http:", "https:", "ftp:", "file:")):
            url = join(self._base or reference, self._with_legacy_query(reference))
        return _followable(url)

    def _with_legacy_query(self, reference: str) -> str:
        """https://url.spec.whatwg.org/#string-percent-encode-after-encoding"""
        address, mark, fragment = reference.partition("#")
        path, question, query = address.partition("?")
        query = _NOT_ASCII.sub(lambda run: "".join(map(self._percent_encoded, run[0])), query)
        return path + question + query + mark + fragment

    def _percent_encoded(self, character: str) -> str:
        try:
            return quote_from_bytes(character.encode(self._encoding), safe="!$%&()*+,/:;=?@[\\]^`{|}")
        except UnicodeError:
            return f"%26%23{ord(character)}%3B"


def _followable(url: str) -> str:
    return "" if url.startswith(_CONTENT_SCHEMES) else url
