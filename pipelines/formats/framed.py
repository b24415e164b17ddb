"""What JSON Lines and length-delimited protobuf share: records one after another in a stream that may be compressed."""

from array import array
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import IO, NamedTuple
from uuid import uuid4

from docproc_browser.pipelines.formats.compression import DATA_ERRORS, is_compressed, open_decompressed
from docproc_browser.pipelines.formats.splits import Bookmark, Cut, damaged
from docproc_browser.record.dicts import FieldNames
from docproc_browser.schemas import Document


class Frame(NamedTuple):
    offset: int  # in the decompressed stream
    line: int | None
    data: bytes
    damage: str = ""


@dataclass(frozen=True)
class Framing:
    frames: Callable[[IO[bytes], int, int], Iterator[Frame]]  # of a stream that stands at this offset and line
    parse: Callable[[bytes, FieldNames], Document]  # raises ValueError with the cause


_bookmark: Bookmark[Frame] = Bookmark()


@dataclass(frozen=True)
class FramedSplit:
    file: str
    framing: Framing
    names: FieldNames
    span: range  # of the file's records
    offset: int
    line: int
    scan: str = field(repr=False)  # tells this reading of the file from that of an earlier version of it

    @property
    def count(self) -> int:
        return len(self.span)

    def documents(self) -> Iterator[Document]:
        if is_compressed(self.file):
            frames = _bookmark.read(self.scan, self.span, lambda: enumerate(_frames(self.file, self.framing)))
        else:
            following = _frames(self.file, self.framing, self.offset, self.line)
            frames = (frame for _, frame in zip(self.span, following, strict=False))
        return map(self._document, frames)

    def _document(self, frame: Frame) -> Document:
        offset = None if frame.line else frame.offset
        try:
            if frame.damage:
                raise ValueError(frame.damage)
            document = self.framing.parse(frame.data, self.names)
        except ValueError as error:
            document = damaged(self.file, str(error), line=frame.line, offset=offset)
            if frame.data:  # so that it can be mended
                document.content_bytes = frame.data
        if not document.HasField("source"):
            document.MergeFrom(Document(source={"file": self.file, "line": frame.line, "offset": offset}))
        return document


def framed_splits(file: str, framing: Framing, names: FieldNames, cut: Cut) -> list[FramedSplit]:
    offsets, lines = array("q"), array("q")
    end = 0
    for frame in _frames(file, framing):
        offsets.append(frame.offset)
        lines.append(frame.line or 0)
        end = frame.offset + len(frame.data)
    offsets.append(end)
    scan = uuid4().hex
    spans = cut.ranges((after - start for start, after in pairwise(offsets)), len(lines))
    return [FramedSplit(file, framing, names, span, offsets[span.start], lines[span.start], scan) for span in spans]


def _frames(file: str, framing: Framing, offset: int = 0, line: int = 1) -> Iterator[Frame]:
    frame = Frame(offset, None, b"")
    with open_decompressed(file) as stream:
        if offset:
            stream.seek(offset)
        try:
            for frame in framing.frames(stream, offset, line):
                yield frame
        except DATA_ERRORS as error:
            if getattr(error, "errno", None) or not is_compressed(file):  # the storage failed, not the data
                raise
            cause = f"the compressed data is cut off or damaged from here on ({error})"
            yield Frame(frame.offset + len(frame.data), frame.line and frame.line + 1, b"", cause)
