"""WARC, ARC and WACZ, read through the index that replay uses."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

from docproc_browser.archives.index import ArchiveIndex, Wanted
from docproc_browser.pipelines.formats.media import may_be_document
from docproc_browser.pipelines.formats.splits import Cut
from docproc_browser.schemas import Document


@dataclass(frozen=True)
class ArchiveSplit:
    index_url: str
    file: str
    first: int
    last: int
    wanted: Wanted | None
    count: int  # of the wanted captures from `first` to `last`

    def documents(self) -> Iterator[Document]:
        with closing(ArchiveIndex(self.index_url)) as index:
            yield from index.documents(self.file, self.first, self.last, self.wanted)


def archive_splits(file: str, index_url: str, all_records: bool, cut: Cut) -> list[ArchiveSplit]:
    wanted = None if all_records else may_be_document
    with closing(ArchiveIndex(index_url)) as index:
        sizes = index.sizes(file, wanted)
    numbers, spans = list(sizes), cut.ranges(sizes.values(), len(sizes))
    return [ArchiveSplit(index_url, file, numbers[span[0]], numbers[span[-1]], wanted, len(span)) for span in spans]
