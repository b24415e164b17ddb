"""Undoes a body's transfer and content codings. Crawlers often store a decoded body under its old headers."""

import re
import sys
import zlib
from collections.abc import Callable
from io import BytesIO

from warcio.bufferedreaders import ChunkedDataReader

from docproc_browser.resources.messages import BodyError, Headers, Response, essence

if sys.version_info >= (3, 14):
    from compression import zstd as zstd
else:
    from backports import zstd as zstd

MAX_RECORD_SIZE = 128 << 20
GZIP_MAGIC = b"\x1f\x8b\x08"
GZIP_WBITS = 16 + zlib.MAX_WBITS

_MAX_CODINGS = 4
_CHUNK_SIZE_LINE = re.compile(rb"[0-9a-fA-F]{1,8} *(;[^\r\n]*)?\r\n")
_LAST_CHUNK = re.compile(rb"\r\n0+\r\n(?:[\w-]+:[^\r\n]*\r\n)*(?:\r\n)?\Z")
_LONGEST_TRAILER = 4096
_TEXT_TYPE = re.compile(r"text/|script|json|html")
_FRAMING_HEADERS = frozenset({"content-encoding", "transfer-encoding", "content-length"})


def too_large(limit: int) -> BodyError:
    return BodyError("too_large", f"the body is larger than the limit of {limit >> 20} MB")


def decode_body(headers: Headers, body: bytes, limit: int) -> tuple[Headers, bytes]:
    """The plain body, and headers that are true of it."""
    head = Response("", headers=headers)
    codings = head.values("content-encoding") + head.values("transfer-encoding")
    if _CHUNK_SIZE_LINE.match(body) and ("chunked" in codings or body.endswith(b"\r\n0\r\n\r\n")):
        if last := _LAST_CHUNK.search(body, max(0, len(body) - _LONGEST_TRAILER)):
            body = body[: last.start()] + b"\r\n0\r\n\r\n"  # warcio would take a trailer for content
        body = ChunkedDataReader(BytesIO(body)).read()
    if body.startswith(GZIP_MAGIC) and _TEXT_TYPE.search(essence(head.header("content-type"))):
        codings.append("gzip")  # whatever the headers say; undoing it twice does no harm
    for coding in reversed(codings[-_MAX_CODINGS:]):
        if coding in _DECODERS and len(body) <= limit:
            body = _DECODERS[coding](body, limit + 1)
    if len(body) > limit:
        raise too_large(limit)
    if codings:
        kept = (header for header in headers if header[0].lower() not in _FRAMING_HEADERS)
        headers = (*kept, ("Content-Length", str(len(body))))
    return headers, body


def _gzip(body: bytes, size: int) -> bytes:
    if not body.startswith(GZIP_MAGIC):
        return body
    try:
        return zlib.decompressobj(GZIP_WBITS).decompress(body, size)  # of a cut-off body, what there is
    except zlib.error as error:
        raise BodyError("damaged_record", f"the body's gzip data is corrupt: {error}") from error


def _deflate(body: bytes, size: int) -> bytes:
    for wbits in (32 + zlib.MAX_WBITS, -zlib.MAX_WBITS):  # servers send it with and without its wrapper
        inflater = zlib.decompressobj(wbits)
        try:
            plain = inflater.decompress(body, size)
        except zlib.error:
            continue
        if wbits > 0 or len(plain) == size or (inflater.eof and not inflater.unused_data):
            return plain
    return body


def _brotli(body: bytes, size: int) -> bytes:
    import brotli

    decoder = brotli.Decompressor()
    try:
        plain: bytes = decoder.process(body, output_buffer_limit=size)
    except brotli.error:
        return body
    # The format has no magic number, and plain text can read as the start of a stream.
    return plain if decoder.is_finished() or len(plain) >= size or len(plain) > len(body) else body


def _zstd(body: bytes, size: int) -> bytes:
    if not body.startswith(b"\x28\xb5\x2f\xfd"):
        return body
    try:
        return zstd.ZstdFile(BytesIO(body)).read(size)
    except (zstd.ZstdError, EOFError) as error:
        raise BodyError("damaged_record", f"the body's zstd data is corrupt: {error}") from error


_DECODERS: dict[str, Callable[[bytes, int], bytes]] = {
    "gzip": _gzip,
    "x-gzip": _gzip,
    "deflate": _deflate,
    "br": _brotli,
    "zstd": _zstd,
}
