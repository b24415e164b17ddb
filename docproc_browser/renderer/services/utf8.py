"""Between text and bytes where no label is involved: UTF-8, base64 and form encoding."""

import re
from binascii import a2b_base64, b2a_base64
from urllib.parse import parse_qsl

from docproc_browser.native.quickjs.binding import HostError
from docproc_browser.renderer.engine.realm import Realm
from docproc_browser.renderer.services import service

_WHITESPACE = re.compile("[\t\n\f\r ]+")
_BASE64 = re.compile("[A-Za-z0-9+/]*")


@service
def encode(_realm: Realm, text: str) -> bytes:
    return text.encode()


@service
def decode(_realm: Realm, data: bytes) -> str:
    """Keeps a byte order mark."""
    return data.decode(errors="replace")


@service
def to_binary_string(_realm: Realm, data: bytes) -> str:
    return data.decode("latin-1")


@service
def to_base64(_realm: Realm, data: bytes | str) -> str:
    try:
        return b2a_base64(data.encode("latin-1") if isinstance(data, str) else data, newline=False).decode()
    except UnicodeEncodeError:
        raise HostError("InvalidCharacterError", "The string has characters outside of the Latin1 range.") from None


@service
def from_base64(_realm: Realm, text: str, as_text: bool) -> bytes | str:
    """https://infra.spec.whatwg.org/#forgiving-base64-decode"""
    text = _WHITESPACE.sub("", text)
    if len(text) % 4 == 0:
        text = text.removesuffix("=").removesuffix("=")
    if len(text) % 4 == 1 or not _BASE64.fullmatch(text):
        raise HostError("InvalidCharacterError", "The string to be decoded is not correctly encoded.")
    data = a2b_base64(text + "==")
    return data.decode("latin-1") if as_text else data


@service
def parse_form(_realm: Realm, query: str) -> list[tuple[str, str]]:
    """https://url.spec.whatwg.org/#urlencoded-parsing"""
    return parse_qsl(query, keep_blank_values=True)
