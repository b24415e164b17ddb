"""WARC, ARC and WACZ, read through the index that replay uses."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

from docproc_browser.archives import index
from docproc_browser.pipelines.formats.media import may_be_document
from docproc_browser.pipelines.formats.splits import MAX_SPLIT_BYTES, Cut
from docproc_browser.schemas import Document


@dataclass(frozen=True)
class ArchiveSplit:
    index_url: str
    captures: index.Split
    all_records: bool

    @property
    def count(self) -> int:
        return self.captures.count

    def documents(self) -> Iterator[Document]:
        with closing(index.ArchiveIndex(self.index_url)) as archives:
            yield from archives.documents(self.captures, None if self.all_records else _wanted)


def archive_splits(file: str, index_url: str, all_records: bool, cut: Cut) -> list[ArchiveSplit]:
    wanted = None if all_records else _wanted
    with closing(index.ArchiveIndex(index_url)) as archives:
        total = sum(split.count for split in archives.splits(file, wanted=wanted))
        splits = archives.splits(file, cut.records_a_split(total), MAX_SPLIT_BYTES, wanted)
    return [ArchiveSplit(index_url, split, all_records) for split in splits]


def _wanted(media_type: str, status: int) -> bool:
    return may_be_document(media_type)
