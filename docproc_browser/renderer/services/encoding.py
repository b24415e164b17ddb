"""Decoding by label. https://encoding.spec.whatwg.org/"""

import codecs

from frostwork import encoding as standard

from docproc_browser.native.quickjs.binding import HostError
from docproc_browser.renderer.engine.realm import Realm
from docproc_browser.renderer.services import service

_UNICODE = ("utf-8", "utf-16le", "utf-16be")


@service
def name_of(_realm: Realm, label: str) -> str:
    name = standard.resolve_label(label)
    if name is None or name == "replacement":
        raise HostError("RangeError", f"The encoding label provided ({label[:100]!r}) is invalid.")
    return name.lower()


@service
def decode(_realm: Realm, data: bytes, label: str) -> str:
    """A byte order mark overrides the label, and an unknown label means UTF-8."""
    marked, length = standard.bom_encoding(data) or (None, 0)
    return standard.decode(data[length:], marked or standard.resolve_label(label) or "utf-8")


@service
def decode_part(_realm: Realm, data: bytes, name: str, fatal: bool) -> str:
    text = standard.decode(data, name)
    # Only in these encodings can U+FFFD be the real thing.
    if fatal and "\ufffd" in text and not (name in _UNICODE and text.encode(name) == data):
        raise HostError("TypeError", "The encoded data was not valid.")
    return text


@service
def unfinished_length(_realm: Realm, data: bytes, name: str) -> int:
    """How many bytes at the end cannot be decoded until more have come."""
    if name == "iso-2022-jp":  # each part would need the mode that the last one left
        return len(data)
    decoder = codecs.getincrementaldecoder(standard.codec_name(name) or name)("replace")
    decoder.decode(data)
    return len(decoder.getstate()[0])
