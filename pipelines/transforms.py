"""The source and the sink, for users' own pipelines."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from math import inf
from typing import Any
from uuid import uuid4

import apache_beam as beam
from apache_beam.transforms.window import GlobalWindows

from docproc_browser.pipelines import storage
from docproc_browser.pipelines.formats.splits import MAX_SPLIT_BYTES, Cut, Split
from docproc_browser.pipelines.inputs import Plan, Reading, find_inputs, plan
from docproc_browser.pipelines.sinks import FileSink, shard_name
from docproc_browser.record.dicts import FieldNames, to_dict
from docproc_browser.schemas import Document
from docproc_browser.stages.elements import to_document
from docproc_browser.stages.lineage import Source

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


class ReadRecords(beam.PTransform):
    """Reads files, folders and globs in any input format, as Documents or, with `as_dicts`, as JSON records.

    The inputs and `archives` are indexed when the pipeline is built, and a later Enrich or Render finds pages'
    dependencies in them. Workers on other machines need an `index_folder` that they can read.
    """

    def __init__(
        self,
        inputs: Paths,
        *,
        format: str | None = None,
        archives: Paths = (),
        index_folder: str | None = None,
        url_field: str = "url",
        content_field: str = "content",
        base_url: str | None = None,
        all_records: bool = False,
        as_dicts: bool = False,
        splits: int = 32,
    ) -> None:
        super().__init__()
        names = FieldNames(url_field, content_field)
        reading = Reading(format, names, base_url, all_records)
        self._reader = ReadSplit(as_paths(inputs), reading, Cut(splits), as_paths(archives), index_folder)
        self._splits = self._reader.prepare()
        self._names = names if as_dicts else None

    def expand(self, begin: Any) -> beam.PCollection[Any]:
        # Create spreads the splits over the workers; content is never shuffled.
        splits = begin | beam.Create(self._splits).with_output_types(Any)
        documents = splits | "Read" >> beam.ParDo(self._reader).with_output_types(Document)
        if self._names is None:
            return documents
        return documents | "AsDicts" >> beam.Map(to_dict, self._names).with_output_types(dict[Any, Any])


class ReadSplit(Source):
    def __init__(
        self, inputs: list[str], reading: Reading, cut: Cut, archives: list[str], index_folder: str | None
    ) -> None:
        super().__init__()
        self._inputs, self._reading, self._cut = inputs, reading, cut
        self._archives, self._index_folder = archives, index_folder

    def prepare(self) -> list[Split]:
        """Indexes the files, and gives the splits of the inputs."""
        splits, self._index = self._plan(())
        return splits

    def index_with(self, archives: Sequence[str]) -> str:
        return self._plan(archives).replay_index if archives else self._index

    def _plan(self, archives: Sequence[str]) -> Plan:
        dependencies = find_inputs([*self._archives, *archives], Reading())
        files = find_inputs(self._inputs, self._reading)
        return plan(files, self._reading, self._cut, dependencies, self._index_folder)

    def process(self, split: Split) -> Iterator[Document]:
        yield from split.documents()


class WriteRecords(beam.PTransform):
    """Writes Documents, dicts or Rows to `folder`, each once, and gives the files' URLs.

    Unlike Beam's file sinks it takes any fsspec URL and runs on Dask. It is for bounded input.
    """

    def __init__(
        self,
        folder: str | os.PathLike[str],
        *,
        format: str = "jsonl",
        compression: str | None = None,
        url_field: str = "url",
        content_field: str = "content",
        drop_content: bool = False,
        overwrite: bool = False,
    ) -> None:
        super().__init__()
        names = FieldNames(url_field, content_field)
        self._sink = FileSink(os.fspath(folder), format, compression, names, drop_content)
        self._overwrite = overwrite

    def expand(self, records: beam.PCollection[Any]) -> beam.PCollection[str]:
        self._sink.claim(self._overwrite)
        write = WriteBatches(partial(_write_file, self._sink), self._sink.names)
        # Only the names of bundles that the runner accepted reach the second step, so a retry doubles nothing.
        return (
            records
            | beam.WindowInto(GlobalWindows())
            | "Write" >> beam.ParDo(write).with_output_types(tuple[int, str])
            | beam.GroupByKey()
            | "Publish" >> beam.FlatMap(_publish, self._sink).with_output_types(str)
        )


class WriteBatches(beam.DoFn):
    """Holds records until they fill a batch or the bundle ends, and gives what `write` gives for them."""

    def __init__(self, write: Callable[[list[Document]], Iterable[Any]], names: FieldNames, most: float = inf) -> None:
        super().__init__()
        self._write, self._names, self._most = write, names, most

    def start_bundle(self) -> None:
        self._held: list[Document] = []
        self._size = 0

    def process(self, record: Any) -> Iterator[Any]:
        document = to_document(record, self._names)
        self._held.append(document)
        self._size += document.ByteSize() + 1024  # and what holding a message costs
        if self._size >= MAX_SPLIT_BYTES or len(self._held) >= self._most:
            yield from self._write(self._held)
            self.start_bundle()

    def finish_bundle(self) -> Iterator[Any]:
        yield from map(GlobalWindows.windowed_value, self._write(self._held) if self._held else ())


def _write_file(sink: FileSink, documents: list[Document]) -> Iterator[tuple[int, str]]:
    name = uuid4().hex
    with storage.create(f"{sink.scratch}/{name}") as stream:
        sink.encode(stream, enumerate(documents))
    yield 0, name


def _publish(group: tuple[int, Iterable[str]], sink: FileSink) -> Iterator[str]:
    published = storage.sizes_in(sink.folder)  # by an attempt that was cut short
    for number, name in enumerate(sorted(group[1])):
        target = sink.file_name(shard_name(number))
        if target not in published:
            storage.move(f"{sink.scratch}/{name}", f"{sink.folder}/{target}")
        yield f"{sink.folder}/{target}"
    sink.tidy()


def as_paths(given: Paths) -> list[str]:
    return [os.fspath(path) for path in ([given] if isinstance(given, str | os.PathLike) else given)]
