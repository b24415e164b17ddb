"""Cuts an archive into records. Damage costs only the records that it touches."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO

from warcio.recordloader import ARC2WARCHeadersParser
from warcio.statusandheaders import StatusAndHeadersParser, StatusAndHeadersParserException

from docproc_browser.archives.files import is_corruption, parts
from docproc_browser.archives.window import Window
from docproc_browser.resources.bodies import MAX_RECORD_SIZE

MAX_HEADER_SIZE = 256 << 10

_WARC_LINE = rb"WARC/[01]\.\d\d?\r?\n"
_ARC_LINE = rb"(?m:^)[a-z]{3,8}:[^\n]{1,3000} [\d.]{1,15} \d{14} [^\n]{1,900} \d+\r?\n"
# Version 2 has five more fields before the length: result code, checksum, location, offset and file name.
_ARC_2_LINE = re.compile(rb"([^\n]{1,3000}? \d{14} \S+) (?:\d+|-) \S+ \S+ (?:\d+|-) \S+( \d+\r?\n)")
_WARC_START, _ARC_START = re.compile(_WARC_LINE), re.compile(_ARC_LINE)
_ANY_START = re.compile(_WARC_LINE + b"|" + _ARC_LINE)
_NOT_PADDING = re.compile(rb"[^\r\n\0]")
_BLANK_LINE = re.compile(rb"\n\r?\n")
_LINE_END = re.compile(rb"\n")
_PEEK_SIZE = 4096
_ABSURD_LENGTH = 1 << 60
_WARC_PARSER = StatusAndHeadersParser(["WARC/"])
_ARC_PARSER = ARC2WARCHeadersParser()


@dataclass(slots=True)
class Record:
    offset: int
    fields: dict[str, str] = field(default_factory=dict)  # the WARC header, with names in lower case
    block: bytes = b""  # only its start, where it is too large
    length: int = 0
    damage: str = ""
    # Where it can be read again on its own: so many bytes at `offset`, of which the block follows the header.
    extent: int | None = None
    header_size: int = 0
    gzipped: bool = False

    @property
    def kind(self) -> str:
        return self.fields.get("warc-type", "").lower()

    def uri(self, name: str = "warc-target-uri") -> str:
        return self.fields.get(name, "").strip("<>").replace(" ", "%20")  # wget writes the brackets


def read_records(url: str) -> Iterator[Record]:
    offset = 0
    try:
        for part in parts(url):
            for record in _Scanner(Window(part)):
                offset = record.offset
                yield record
    except Exception as error:
        if not is_corruption(error):
            raise
        yield Record(offset, damage=f"nothing can be read after this record: {error}")


class _Scanner:
    def __init__(self, window: Window) -> None:
        self._window = window
        self._start = _ANY_START  # narrowed to the file's format by its first record
        self._position = 0

    def __iter__(self) -> Iterator[Record]:
        window = self._window
        while True:
            self._position = window.find(_NOT_PADDING, self._position)
            if window.peek(self._position, 1):
                window.release(self._position)
                record = self._next()
                if record.damage and window.gap and not window.peek(self._position, 1):
                    record.damage = window.gap.damage
                    window.pass_gap()
                yield record
            elif window.gap:
                yield Record(window.gap.member, damage=window.gap.damage)
                window.pass_gap()
            else:
                return

    def _next(self) -> Record:
        window = self._window
        mark = window.mark()
        record = Record(window.offset(mark), gzipped=window.gzipped)
        if not self._read_header(record):
            record.damage = "no valid WARC or ARC header is here"
            self._position = window.find(self._start, self._position + 1)
            return record
        start = self._position + record.header_size
        end = start + record.length
        if record.length > MAX_RECORD_SIZE:
            record.block = window.peek(start, MAX_HEADER_SIZE)
            window.release(end - 1)
        else:
            record.block = window.peek(start, record.length)
        complete = bool(window.peek(end - 1, 1))
        if complete and (following := self._after_separator(end, record.block)) is not None:
            record.extent = window.extent(mark, following)
            self._position = following
            return record

        window.rewind(mark)
        rest = window.peek(start, len(record.block) + _PEEK_SIZE)
        self._position = window.find(self._start, start)
        size = self._position - start
        cut_off = not complete and not window.peek(self._position, 1)
        record.damage = "the record is cut off" if cut_off else f"the record's length is not the stated {record.length}"
        # Where the stated length was a little short, every byte is there, and revisits of the record can use them.
        record.block = rest[:size].removesuffix(b"\r\n\r\n") if record.length < size <= len(rest) else b""
        return record

    def _read_header(self, record: Record) -> bool:
        is_warc = _WARC_START.match(self._window.peek(self._position, 16)) is not None
        head = self._peek_header(is_warc) if is_warc or self._start is not _WARC_START else None
        if head is None:
            return False
        second_version = None if is_warc else _ARC_2_LINE.match(head)
        as_first = second_version.expand(rb"\1\2") + head[second_version.end() :] if second_version else head
        stream = BytesIO(as_first)
        try:
            header = (_WARC_PARSER if is_warc else _ARC_PARSER).parse(stream)
            record.fields = {name.lower(): value for name, value in header.headers}
            # An ARC file's first record has two lines that warcio reads as header, and that its length includes.
            length = int(record.fields["content-length"]) - (0 if is_warc else header.total_len)
        except (StatusAndHeadersParserException, KeyError, ValueError, OverflowError):
            return False
        if not is_warc and record.kind == "warcinfo":
            length = max(0, length)
        elif not is_warc and not record.uri().partition(":")[0].isalpha():
            return False
        if not 0 <= length < _ABSURD_LENGTH:
            return False
        record.length, record.header_size = length, stream.tell() + len(head) - len(as_first)
        self._start = _WARC_START if is_warc else _ARC_START
        return True

    def _peek_header(self, is_warc: bool) -> bytes | None:
        """Bytes that begin with a whole header, or None if it does not end."""
        for size in (_PEEK_SIZE, MAX_HEADER_SIZE):
            head = self._window.peek(self._position, size)
            end = (_BLANK_LINE if is_warc else _LINE_END).search(head)
            # A header that was cut off runs on into the next record's. A URL may end as a header starts, though.
            inner = _WARC_START.search(head, 1, end.end() if end else size)
            if inner and (
                head[inner.start() - 1] not in b"/=" or head.count(b"\nWARC-Type:", 0, end and end.end()) > 1
            ):
                return None
            if end:
                return head
        return None

    def _after_separator(self, end: int, block: bytes) -> int | None:
        """Where the next record starts, or None if a record cannot end here."""
        tail = self._window.peek(end, 16)
        rest = tail.lstrip(b"\r\n")
        following = end + len(tail) - len(rest)
        if not rest or tail.startswith(b"\r\n\r\nWARC/"):
            return following
        if self._start is _ARC_START:
            return following if following > end or _ARC_START.match(self._window.peek(end, _PEEK_SIZE)) else None
        if rest.startswith(b"WARC/"):
            return following
        # Either rubbish follows a good record, or a shortened one has run on to a blank line in the next.
        return following if tail.startswith(b"\r\n\r\n") and not _WARC_START.search(block) else None
