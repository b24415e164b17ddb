"""Parquet."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, repeat
from typing import IO, Any
from uuid import uuid4

import pyarrow as pa
import pyarrow.parquet as pq
from google.protobuf.descriptor import FieldDescriptor

from docproc_browser.archives.files import open_file
from docproc_browser.pipelines.formats.splits import Bookmark, Cut, Split, damaged
from docproc_browser.record.dicts import DEFAULT_NAMES, WRITTEN, FieldNames, from_dict
from docproc_browser.record.plain import is_map, is_repeated, set_plain
from docproc_browser.schemas import Document
from docproc_browser.stages.columns import SCALARS, Columns

_BATCH = 64
_ROW_GROUP_BYTES = 16 << 20
_HOLDS_DOCUMENTS = {b"docproc_browser": b"Document"}  # as against a user's table with our columns added
_TYPES = {str: pa.string(), bytes: pa.binary(), bool: pa.bool_(), float: pa.float64(), int: pa.int64()}

_Row = tuple[Any, int] | str  # a batch and an index in it, or why the row cannot be read
_rows: Bookmark[_Row] = Bookmark()
_carried_rows: Bookmark[_Row] = Bookmark()


@dataclass(frozen=True)
class ParquetSplit:
    file: str
    names: FieldNames
    span: range
    group: int  # the row group in which the span starts
    scan: str = field(repr=False)

    @property
    def count(self) -> int:
        return len(self.span)

    def documents(self) -> Iterator[Document]:
        converted, records = None, []
        for number, row in enumerate(self.rows(_rows), self.span.start + 1):
            if isinstance(row, str):
                yield damaged(self.file, row, line=number)
                continue
            batch, index = row
            if batch is not converted:
                converted, records = batch, batch.cast(pa.schema(map(_readable, batch.schema))).to_pylist()
            document = _document(records[index], self.names, batch.schema)
            if not document.HasField("source"):
                document.source.file, document.source.line = self.file, number
            yield document

    def rows(self, bookmark: Bookmark[_Row]) -> Iterator[_Row]:
        return bookmark.read((self.scan, self.group), self.span, self._read)

    def _read(self) -> Iterator[tuple[int, _Row]]:
        with open_file(self.file) as stream:
            table = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
            sizes = [table.metadata.row_group(group).num_rows for group in range(table.num_row_groups)]
            groups = (_rows_of(table, group, sizes[group]) for group in range(self.group, len(sizes)))
            yield from enumerate(chain.from_iterable(groups), sum(sizes[: self.group]))


@dataclass(frozen=True)
class _UnreadableFile:
    file: str
    cause: str
    count: int = 1

    def documents(self) -> Iterator[Document]:
        yield damaged(self.file, self.cause)


def parquet_splits(file: str, names: FieldNames, cut: Cut) -> list[Split]:
    try:
        metadata = _metadata(file)
    except pa.ArrowException as error:
        return [_UnreadableFile(file, f"not a whole Parquet file ({error})")]
    groups = [metadata.row_group(number) for number in range(metadata.num_row_groups)]
    sizes = chain.from_iterable(repeat(each.total_byte_size // (each.num_rows or 1), each.num_rows) for each in groups)
    splits: list[Split] = []
    scan, group, start = uuid4().hex, 0, 0
    for span in cut.ranges(sizes, metadata.num_rows):
        while span.start >= start + groups[group].num_rows:
            start += groups[group].num_rows
            group += 1
        splits.append(ParquetSplit(file, names, span, group, scan))
    return splits


def shared_schema(splits: Iterable[Split]) -> Any:
    """The columns of the input, where all of it is users' Parquet with the same ones; else None."""
    files = {split.file if isinstance(split, ParquetSplit) else "" for split in splits}
    if not files or "" in files:
        return None
    first, *others = (_metadata(file).schema.to_arrow_schema() for file in sorted(files))
    return first if not _holds_documents(first) and all(first.equals(other) for other in others) else None


def write(
    stream: IO[bytes],
    documents: Iterable[tuple[int, Document]],
    names: FieldNames,
    compression: str | None,
    carried: "Carried | None" = None,
) -> None:
    """Each document comes with its place in its split."""
    columns = Columns(carried.columns, names) if carried else Columns((), DEFAULT_NAMES)
    ours = [*((key, _type(each)) for key, each in columns.ours.items()), (WRITTEN, pa.list_(pa.string()))]
    theirs = [carried.schema.field(name).with_nullable(True) for name in columns.user] if carried else []
    schema = pa.schema([*theirs, *ours], metadata=None if carried else _HOLDS_DOCUMENTS)
    documents = iter(documents)
    with pq.ParquetWriter(stream, schema, compression=compression or "snappy") as writer:
        held: list[Any] = []
        while batch := list(islice(documents, _BATCH)):
            user = carried.take([place for place, _ in batch]).select(columns.user) if carried else None
            bodies = user.select(columns.bodies).to_pylist() if user and columns.bodies else repeat({})
            rows = [columns.values(document, body) for (_, document), body in zip(batch, bodies, strict=False)]
            added = pa.Table.from_pylist(rows, pa.schema(ours))
            held.append(pa.Table.from_arrays([*(user.columns if user else ()), *added.columns], schema=schema))
            if sum(table.nbytes for table in held) >= _ROW_GROUP_BYTES:
                writer.write_table(pa.concat_tables(held))
                held.clear()
        if held:
            writer.write_table(pa.concat_tables(held))


class Carried:
    """The user's columns of a split, copied to the output without passing through Python, so with their types."""

    def __init__(self, split: ParquetSplit, schema: Any, without: Iterable[str]) -> None:
        self.schema = schema
        self.columns = [name for name in schema.names if name not in set(without)]
        self._rows = enumerate(split.rows(_carried_rows))

    def take(self, places: list[int]) -> Any:
        """The rows at these places, which ascend from call to call. One that cannot be read is all nulls."""
        rows = [next(row for place, row in self._rows if place == wanted) for wanted in places]
        tables = [self._nulls() if isinstance(row, str) else pa.table(row[0].slice(row[1], 1)) for row in rows]
        return pa.concat_tables(tables, promote_options="default").combine_chunks()

    def _nulls(self) -> Any:
        return pa.table({each.name: pa.nulls(1, each.type) for each in self.schema})


def _metadata(file: str) -> Any:
    with open_file(file) as stream:
        return pq.read_metadata(stream)


def _holds_documents(schema: Any) -> bool:
    return _HOLDS_DOCUMENTS.items() <= (schema.metadata or {}).items()


def _rows_of(table: Any, group: int, size: int) -> Iterator[_Row]:
    try:
        for batch in table.iter_batches(_BATCH, [group], use_threads=False):
            size -= batch.num_rows
            yield from zip(repeat(batch), range(batch.num_rows))
    except (pa.ArrowException, OSError) as error:
        if getattr(error, "errno", None):  # the storage failed, not the data
            raise
        yield from repeat(f"row group {group} is damaged ({' '.join(str(error).split())})", size)


def _document(row: dict[str, Any], names: FieldNames, schema: Any) -> Document:
    if not _holds_documents(schema):
        return from_dict(row, names, typed=True)
    document = Document()
    for name, value in row.items():
        set_plain(document, name, value, typed=True)
    return document


def _readable(column: Any) -> Any:
    """Python's datetime cannot hold nanoseconds, so those become text."""
    kind = column.type
    if pa.types.is_struct(kind):
        return column.with_type(pa.struct(map(_readable, kind)))
    if pa.types.is_list(kind):
        return column.with_type(pa.list_(_readable(kind.value_field)))
    return column.with_type(pa.string()) if getattr(kind, "unit", None) == "ns" else column


def _type(part: FieldDescriptor) -> Any:
    if is_map(part):
        return pa.map_(pa.string(), pa.string())
    item = _TYPES[SCALARS.get(part.type, int)]
    if part.message_type:
        item = pa.struct([(each.name, _type(each)) for each in part.message_type.fields])
    return pa.list_(item) if is_repeated(part) else item
