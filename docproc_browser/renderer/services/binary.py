"""Digests and compression."""

import hashlib
import zlib

from docproc_browser.native.quickjs.binding import HostError
from docproc_browser.renderer.engine.realm import Realm
from docproc_browser.renderer.services import service

_DIGESTS = {"SHA-1": hashlib.sha1, "SHA-256": hashlib.sha256, "SHA-384": hashlib.sha384, "SHA-512": hashlib.sha512}
_WINDOW_BITS = {"gzip": 16 + zlib.MAX_WBITS, "deflate": zlib.MAX_WBITS, "deflate-raw": -zlib.MAX_WBITS}


@service
def digest(_realm: Realm, algorithm: str, data: bytes) -> bytes:
    if algorithm.upper() not in _DIGESTS:
        raise HostError("NotSupportedError", "Algorithm: Unrecognized name")
    return _DIGESTS[algorithm.upper()](data).digest()


@service
def compress(_realm: Realm, container: str, data: bytes) -> bytes:
    return zlib.compress(data, wbits=_WINDOW_BITS[container])


@service
def decompress(realm: Realm, container: str, data: bytes) -> bytes:
    limit = realm.tab.memory_bytes // 4
    inflater = zlib.decompressobj(_WINDOW_BITS[container])
    try:
        content = inflater.decompress(data, limit + 1)
    except zlib.error:
        raise HostError("TypeError", "The compressed data was not valid.") from None
    if len(content) > limit:
        realm.tab.report.problem("limit_reached", f"a script decompressed more than {limit >> 20} MB at once")
        raise HostError("TypeError", "The decompressed data is too large.")
    if not inflater.eof or inflater.unused_data:
        raise HostError("TypeError", "The compressed data was cut short, or has junk at its end.")
    return content
