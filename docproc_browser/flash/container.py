"""The SWF container: a signature, and a body that may be compressed."""

import lzma
import zlib
from collections.abc import Callable
from typing import Protocol

from docproc_browser.flash.limits import Budget

COMPRESSIONS = {b"FWS": "none", b"CWS": "zlib", b"ZWS": "lzma"}
HEADER_SIZE = 8
_CHUNK = 1 << 14


class _Decompressor(Protocol):
    @property
    def eof(self) -> bool: ...
    def decompress(self, data: memoryview, max_length: int, /) -> bytes: ...


def unpack(data: memoryview, budget: Budget) -> memoryview:
    """As much of the body as is intact and within the budget. The declared length is often wrong, so it is not used."""
    wanted = budget.bytes + 1
    signature, body = bytes(data[:3]), data[HEADER_SIZE:]
    if signature == b"CWS":
        # Read as raw deflate, because the player ignores a wrong checksum too.
        body = _decompress(lambda: zlib.decompressobj(-zlib.MAX_WBITS), body[2:], wanted, budget)
    elif signature == b"ZWS":
        properties = bytes(body[4:9])
        body = _decompress(lambda: _lzma(properties, wanted), body[9:], wanted, budget)
    if len(body) > budget.bytes:
        budget.limited(f"larger than {budget.settings.max_size} MB (flash.max_size)")
        body = body[: budget.bytes]
    budget.bytes -= len(body)
    return body


def _lzma(properties: bytes, wanted: int) -> _Decompressor:
    rest, lc = divmod(int.from_bytes(properties[:1]), 9)
    pb, lp = divmod(rest, 5)
    size = min(int.from_bytes(properties[1:], "little"), wanted)  # the dictionary is allocated up front
    options = {"id": lzma.FILTER_LZMA1, "lc": lc, "lp": lp, "pb": pb, "dict_size": size}
    return lzma.LZMADecompressor(lzma.FORMAT_RAW, filters=[options])


def _decompress(start: Callable[[], _Decompressor], data: memoryview, wanted: int, budget: Budget) -> memoryview:
    # A call that fails returns nothing, so a second attempt feeds the damaged chunk byte by byte.
    damage = len(data)
    for _attempt in range(2):
        body = bytearray()
        position = 0
        try:
            decompressor = start()
            while position < len(data) and len(body) < wanted and not decompressor.eof:
                step = _CHUNK if position < damage else 1
                body += decompressor.decompress(data[position : position + step], wanted - len(body))
                position += step
        except (zlib.error, lzma.LZMAError):
            damage = position
        else:
            return memoryview(body)
    budget.damaged(f"the compressed data is corrupt after {damage:,} bytes")
    return memoryview(body)
