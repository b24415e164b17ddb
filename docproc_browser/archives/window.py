"""An archive's bytes, gzipped or not, as one stream that knows where its gzip members lie and outlasts damage.

warcio's own reader stops at the first damaged member, refuses whole-file gzip and has no limit on a line's length.
"""

import re
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from docproc_browser.archives.files import Part
from docproc_browser.resources.bodies import GZIP_MAGIC, GZIP_WBITS

_READ_SIZE = 1 << 15
_INFLATE_SIZE = 1 << 18
_LONGEST_MATCH = 4096


class Piece(NamedTuple):
    data: bytes
    member: int  # the offset of the gzip member that it came from
    member_end: int | None = None  # set on a member's last piece
    damage: str = ""  # why bytes are missing after it


class Mark(NamedTuple):
    """A position, with what it takes to come back to it."""

    position: int
    member: int
    member_position: int


class Window:
    """Positions count inflated bytes. A gap reads as the end of the stream until `pass_gap` is called."""

    def __init__(self, part: Part) -> None:
        self._part = part
        self.gzipped = self._looks_gzipped()
        self.gap: Piece | None = None
        self._restart(Mark(0, part.start, 0))

    def peek(self, position: int, size: int) -> bytes:
        while self._base + len(self._buffer) < position + size and self._fill():
            pass
        start = position - self._base
        with memoryview(self._buffer) as view:
            return bytes(view[start : start + size])

    def release(self, position: int) -> None:
        """Forgets all that is before the position, reading up to it if need be."""
        while True:
            count = min(position - self._base, len(self._buffer))
            del self._buffer[:count]
            self._base += count
            while len(self._members) > 1 and self._members[1][0] <= self._base:
                self._member_ends.pop(self._members.pop(0)[1], None)
            if self._base >= position or not self._fill():
                return

    def find(self, pattern: re.Pattern[bytes], position: int) -> int:
        """Moves on to the pattern's next match, or to the end."""
        while True:
            self.release(position)
            if match := pattern.search(self._buffer):
                return self._base + match.start()
            position = self._base + max(0, len(self._buffer) - _LONGEST_MATCH)
            if not self._fill():
                return self._base + len(self._buffer)

    def mark(self) -> Mark:
        """The first position that has not been released."""
        return Mark(self._base, self._members[0][1], self._members[0][0])

    def rewind(self, mark: Mark) -> None:
        if mark.position < self._base:
            self._restart(mark if self.gzipped else Mark(0, self._part.start + mark.position, mark.position))
            self.release(mark.position)

    def offset(self, mark: Mark) -> int:
        """Where a person would look in the file. Within one gzip member, inflated bytes are counted."""
        return mark.member + mark.position - mark.member_position

    def extent(self, mark: Mark, end: int) -> int | None:
        """How many bytes of the file hold just the stretch from the mark to `end`, if it can be read alone."""
        if not self._part.in_place:
            return None
        if not self.gzipped:
            return end - mark.position
        position, offset = self._member_ends.get(mark.member, (None, 0))
        return offset - mark.member if mark.position == mark.member_position and position == end else None

    def pass_gap(self) -> None:
        self.release(self._base + len(self._buffer))
        self.gap = None

    def _restart(self, mark: Mark) -> None:
        self._pieces = self._inflate(mark.member) if self.gzipped else self._copy(mark.member)
        self._buffer = bytearray()
        self._base = mark.member_position
        self._members = [(mark.member_position, mark.member)]
        self._member_ends: dict[int, tuple[int, int]] = {}
        self.gap = None

    def _fill(self) -> bool:
        piece = None if self.gap else next(self._pieces, None)
        if piece is None:
            return False
        position = self._base + len(self._buffer)
        if piece.member != self._members[-1][1]:
            if self._members[-1][0] == position:
                self._members.pop()
            self._members.append((position, piece.member))
        self._buffer += piece.data
        if piece.member_end is not None:
            self._member_ends[piece.member] = (position + len(piece.data), piece.member_end)
        if piece.damage:
            self.gap = piece
        return True

    def _read(self, offset: int) -> bytes:
        stream, end = self._part.stream, self._part.end
        stream.seek(offset)
        return stream.read(_READ_SIZE if end is None else max(0, min(_READ_SIZE, end - offset)))

    def _looks_gzipped(self) -> bool:
        """Also true where the first member's header is damaged."""
        head = self._read(self._part.start)
        return head.startswith(GZIP_MAGIC) or (GZIP_MAGIC in head and b"WARC/" not in head and b"filedesc:" not in head)

    def _copy(self, start: int) -> Iterator[Piece]:
        offset = start
        while data := self._read(offset):
            yield Piece(data, start)
            offset += len(data)

    def _inflate(self, member: int) -> Iterator[Piece]:
        pending = b""
        while pending := pending or self._read(member):
            inflater = zlib.decompressobj(GZIP_WBITS)
            offset = member + len(pending)
            held = b""  # the newest bytes wait, so that a record is never complete before its checksum is right
            try:
                while True:
                    data = inflater.decompress(pending, _INFLATE_SIZE)
                    held += data
                    if len(held) > _INFLATE_SIZE:
                        yield Piece(held[:-_LONGEST_MATCH], member)
                        held = held[-_LONGEST_MATCH:]
                    if inflater.eof:
                        break
                    pending = inflater.unconsumed_tail
                    if not pending and len(data) < _INFLATE_SIZE:
                        pending = self._read(offset)
                        offset += len(pending)
                        if not pending:
                            raise EOFError
            except (zlib.error, EOFError) as error:
                following = self._next_member(member + 1)
                if isinstance(error, EOFError) and following is None:
                    yield Piece(held, member, damage="the file is cut off")
                elif self._read(member).strip(b"\0\r\n"):  # padding is no damage
                    yield Piece(b"", member, damage="the gzip data is corrupt")
                if following is None:
                    return
                member, pending = following, b""
            else:
                pending = inflater.unused_data
                yield Piece(held, member, offset - len(pending))
                member = offset - len(pending)

    def _next_member(self, offset: int) -> int | None:
        while len(data := self._read(offset)) >= len(GZIP_MAGIC):
            found = data.find(GZIP_MAGIC)
            if found < 0:
                offset += len(data) - len(GZIP_MAGIC) + 1
            elif _starts_record(self._read(offset + found)):
                return offset + found
            else:
                offset += found + 1
        return None


def _starts_record(data: bytes) -> bool:
    """Tells a member from a chance match of the magic number."""
    try:
        return zlib.decompressobj(GZIP_WBITS).decompress(data, 8).startswith((b"WARC/", b"http", b"dns:", b"filedesc"))
    except zlib.error:
        return False
