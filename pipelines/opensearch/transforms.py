"""An index as the source and the sink of users' own pipelines."""

import logging
from collections.abc import Iterator
from functools import partial
from typing import Any

import apache_beam as beam
from apache_beam.transforms.window import GlobalWindows

from docproc_browser.pipelines.formats.splits import Cut
from docproc_browser.pipelines.inputs import Reading
from docproc_browser.pipelines.opensearch.address import Address
from docproc_browser.pipelines.opensearch.reading import BATCH, select
from docproc_browser.pipelines.opensearch.writing import IndexWriter
from docproc_browser.pipelines.reprocessing.changes import NOT_WRITTEN, describe
from docproc_browser.pipelines.reprocessing.revision import adopt
from docproc_browser.pipelines.transforms import Paths, ReadSplit, WriteBatches, as_paths
from docproc_browser.record.dicts import FieldNames
from docproc_browser.schemas import Document

log = logging.getLogger(__name__)


class ReadIndex(beam.PTransform):
    """Reads an index's documents in slices. A later Enrich or Render finds pages' dependencies in `archives`."""

    def __init__(
        self,
        address: str,
        *,
        query: str | None = None,
        archives: Paths = (),
        index_folder: str | None = None,
        url_field: str = "url",
        content_field: str = "content",
        splits: int = 32,
    ) -> None:
        super().__init__()
        self._slices = select(Address.parse(address), query).slices(FieldNames(url_field, content_field), Cut(splits))
        self._reader = ReadSplit([], Reading(), Cut(), as_paths(archives), index_folder)
        self._reader.prepare()

    def expand(self, begin: Any) -> beam.PCollection[Document]:
        slices = begin | beam.Create(self._slices).with_output_types(Any)
        return slices | "Read" >> beam.ParDo(self._reader).with_output_types(Document)


class WriteIndex(beam.PTransform):
    """Writes processed Documents, dicts or Rows as `reprocess` does, and gives a dict for each that tells its fate."""

    def __init__(
        self,
        address: str,
        *,
        id_field: str | None = None,
        url_field: str = "url",
        content_field: str = "content",
        drop_content: bool = False,
        overwrite: bool = False,
    ) -> None:
        super().__init__()
        names = FieldNames(url_field, content_field)
        self._writer = IndexWriter(
            Address.parse(address), names, id_field=id_field, overwrite=overwrite, drop_content=drop_content
        )

    def expand(self, records: beam.PCollection[Any]) -> beam.PCollection[Any]:
        batches = WriteBatches(partial(_write, self._writer.prepare()), self._writer.names, BATCH)
        write = beam.ParDo(batches).with_output_types(dict[str, Any])
        return records | beam.WindowInto(GlobalWindows()) | "Write" >> write


def _write(writer: IndexWriter, documents: list[Document]) -> Iterator[dict[str, Any]]:
    for change in writer.add(documents, adopt):
        if change.outcome in NOT_WRITTEN:
            log.warning("%s: %s", change.outcome, describe(change.entry()))
        yield change.entry()
