"""The HTTP message in a record's block."""

from io import BytesIO
from typing import NamedTuple

from warcio.statusandheaders import StatusAndHeadersParser

from docproc_browser.archives.records import MAX_HEADER_SIZE
from docproc_browser.resources.messages import Headers

_PARSER = StatusAndHeadersParser([], verify=False)


class Head(NamedTuple):
    status: int
    headers: Headers
    size: int  # where the body starts


def parse_response(block: bytes) -> Head:
    """A block without a status line is all body, as in HTTP/0.9."""
    start = 0
    while block[start : start + 5].upper() == b"HTTP/" and start < MAX_HEADER_SIZE:
        stream = BytesIO(block[start : start + MAX_HEADER_SIZE])
        head = _PARSER.parse(stream)
        code = head.statusline[:3]
        status = int(code) if code.isascii() and code.isdigit() else 200
        start += stream.tell()
        if not 100 <= status < 200 or start == len(block):  # an interim response precedes the real one
            return Head(status, tuple(head.headers), start)
    return Head(200, (), start)


def parse_request(block: bytes) -> tuple[str, bytes]:
    """The method and the body."""
    stream = BytesIO(block[:MAX_HEADER_SIZE])
    method: str = _PARSER.parse(stream).protocol
    return method.upper(), block[stream.tell() :]
