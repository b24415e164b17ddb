"""Splits: parts of an input that a worker can read on its own."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from threading import Lock
from typing import Any, Generic, Protocol, TypeVar

from docproc_browser.schemas import Document, Status

MAX_RECORD_BYTES = 128 << 20
MAX_SPLIT_RECORDS = 2000
MAX_SPLIT_BYTES = 64 << 20


class Split(Protocol):
    """Small and picklable. Every reading gives the same `count` documents in the same order."""

    @property
    def count(self) -> int: ...

    def documents(self) -> Iterator[Document]: ...


@dataclass(frozen=True)
class Cut:
    """How finely to cut one file."""

    parts: int = 1
    least: int = 8  # records, below which a split is not worth its file

    def records_a_split(self, total: int) -> int:
        return min(max(-(-total // self.parts), self.least), MAX_SPLIT_RECORDS)

    def ranges(self, sizes: Iterable[int], total: int) -> Iterator[range]:
        """Runs of the indexes of `total` records of these sizes."""
        most = self.records_a_split(total)
        start = held = 0
        for end, size in enumerate(sizes, 1):
            held += size
            if end - start >= most or held >= MAX_SPLIT_BYTES or end == total:
                yield range(start, end)
                start, held = end, 0


def damaged(file: str, cause: str, *, line: int | None = None, offset: int | None = None) -> Document:
    """The record that stands for one that could not be read."""
    document = Document(status=Status.UNREADABLE, source={"file": file, "line": line, "offset": offset})
    place = f", line {line}" if line else "" if offset is None else f", offset {offset}"
    message = f"{file}{place}: {cause}".encode(errors="backslashreplace").decode()
    document.diagnostics.problems.add(code="damaged_input", message=message)
    return document


T = TypeVar("T")


class Bookmark(Generic[T]):
    """Keeps the last reader open where it stopped.

    A compressed stream or a Parquet row group can only be read from its start. A worker takes splits in order, so by
    going on from its bookmark it reads such a file once, not once a split.
    """

    def __init__(self) -> None:
        self._lock = Lock()
        self._kept: tuple[Any, int, Iterator[tuple[int, T]]] | None = None

    def read(self, key: Any, span: range, start_reader: Callable[[], Iterator[tuple[int, T]]]) -> Iterator[T]:
        """The items numbered `span`, from a reader of numbered items that starts at or before them."""
        with self._lock:
            kept, self._kept = self._kept, None
        reader = kept[2] if kept and kept[0] == key and kept[1] <= span.start else start_reader()
        for number, item in reader:
            if number >= span.start:
                yield item
            if number + 1 >= span.stop:
                self._kept = key, span.stop, reader
                return
        raise EOFError("the input has changed since the run began")
