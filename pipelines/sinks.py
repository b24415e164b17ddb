"""Where a run's records go."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import IO, Any

from docproc_browser.config.names import unknown
from docproc_browser.errors import UserError
from docproc_browser.pipelines import storage
from docproc_browser.pipelines.formats import jsonl, protobuf
from docproc_browser.pipelines.formats.compression import SUFFIXES, compressing
from docproc_browser.pipelines.formats.splits import Split
from docproc_browser.record.dicts import DEFAULT_NAMES, FieldNames
from docproc_browser.schemas import Document
from docproc_browser.stages.failures import FAILURES, status_of

Placed = tuple[int, Document]  # with its place in its split, from 0

_EXTENSIONS = {"jsonl": ".jsonl", "parquet": ".parquet", "protobuf": ".pb"}
_RECORD_FILE = re.compile(r".*\.(jsonl|parquet|pb)(\.gz|\.zst)?")
_OUR_FILE = re.compile(r"part-\d{5,}\.(jsonl|parquet|pb)(\.gz|\.zst)?")


@dataclass(frozen=True)
class Sink:
    """Stores nothing, as for a dry run or an index. A sink's repr names all that shapes the output."""

    def claim(self, overwrite: bool) -> None:
        """Before a new run: refuses a destination that holds other output or, with `overwrite`, clears it."""

    def for_splits(self, splits: Sequence[Split]) -> "Sink":
        """The sink that workers get, once the input is known."""
        return self

    def write(self, shard: str, split: Split, documents: Iterable[Placed]) -> None:
        """Takes all the documents. Writing a shard again must leave what writing it once does."""
        deque(documents, maxlen=0)

    def holds(self, shards: set[str]) -> set[str]:
        """Which of these written shards are still there."""
        return shards

    def tidy(self) -> None:
        """After a run: removes what only writing needed."""


@dataclass(frozen=True)
class FileSink(Sink):
    """A file a shard, which appears whole or not at all."""

    folder: str = field(repr=False)
    format: str = "jsonl"
    compression: str | None = None
    names: FieldNames = DEFAULT_NAMES
    drop_content: bool = False
    dead_letter: "FileSink | None" = None  # takes the unreadable and failed records
    user_schema: Any = field(default=None, repr=False)  # of Parquet input, whose columns Parquet output keeps

    def __post_init__(self) -> None:
        if self.format not in _EXTENSIONS:
            raise UserError(unknown("output format", self.format, _EXTENSIONS))
        if self.compression not in (None, *SUFFIXES):
            raise UserError(unknown("compression", str(self.compression), SUFFIXES))
        object.__setattr__(self, "folder", storage.absolute(self.folder))

    @property
    def scratch(self) -> str:
        return f"{self.folder}/{storage.BOOKKEEPING}/unfinished"

    def file_name(self, shard: str) -> str:
        compressed = SUFFIXES[self.compression] if self.compression and self.format != "parquet" else ""
        return shard + _EXTENSIONS[self.format] + compressed

    def claim(self, overwrite: bool) -> None:
        if self.dead_letter:
            self.dead_letter.claim(overwrite)
        filesystem, path = storage.locate(self.folder)
        if filesystem.isfile(path):
            raise UserError(f"{self.folder} is a file; the output is a folder")
        present = sorted(filter(_RECORD_FILE.fullmatch, storage.sizes_in(self.folder)))
        for name in present:
            if not _OUR_FILE.fullmatch(name):
                raise UserError(f"{self.folder} holds {name}, which the output would be mixed with; use another folder")
        if present and not overwrite:
            raise UserError(f"{self.folder} holds the output of another run; overwrite it, or use another folder")
        # The bookkeeping goes first, so that it never vouches for what is gone.
        for name in (storage.BOOKKEEPING, *present):
            storage.remove(f"{self.folder}/{name}")

    def for_splits(self, splits: Sequence[Split]) -> "FileSink":
        if self.format != "parquet":
            return self
        from docproc_browser.pipelines.formats.parquet import shared_schema

        return replace(self, user_schema=shared_schema(splits))

    def write(self, shard: str, split: Split, documents: Iterable[Placed]) -> None:
        failures: list[Placed] = []
        with storage.create_atomically(f"{self.folder}/{self.file_name(shard)}", self.scratch) as stream:
            self.encode(stream, _set_aside(documents, failures) if self.dead_letter else documents, split)
        if self.dead_letter and failures:
            replace(self.dead_letter, user_schema=self.user_schema).write(shard, split, failures)

    def holds(self, shards: set[str]) -> set[str]:
        present = storage.sizes_in(self.folder)
        return {shard for shard in shards if self.file_name(shard) in present}

    def tidy(self) -> None:
        if self.dead_letter:
            self.dead_letter.tidy()
        storage.remove(self.scratch)
        if not storage.sizes_in(bookkeeping := f"{self.folder}/{storage.BOOKKEEPING}"):
            storage.remove(bookkeeping)

    def encode(self, stream: IO[bytes], documents: Iterable[Placed], split: Split | None = None) -> None:
        if self.drop_content:
            documents = map(_without_content, documents)
        if self.format == "parquet":
            from docproc_browser.pipelines.formats import parquet

            carried = None
            if self.user_schema is not None and isinstance(split, parquet.ParquetSplit):
                dropped = (self.names.content, "content_base64", "content_bytes") if self.drop_content else ()
                carried = parquet.Carried(split, self.user_schema, dropped)
            parquet.write(stream, documents, self.names, self.compression, carried)
            return
        encode = jsonl.encode if self.format == "jsonl" else protobuf.encode
        with compressing(stream, self.compression) as output:
            for _, document in documents:
                output.write(encode(document, self.names))


def shard_name(number: int) -> str:
    return f"part-{number:05}"


def _set_aside(documents: Iterable[Placed], failures: list[Placed]) -> Iterator[Placed]:
    for placed in documents:
        if status_of(placed[1]) in FAILURES:
            failures.append(placed)
        else:
            yield placed


def _without_content(placed: Placed) -> Placed:
    placed[1].ClearField("body")
    return placed
