"""The job that revises each shard's records, and notes what became of them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from docproc_browser.browser.browser import Browser
from docproc_browser.pipelines import storage
from docproc_browser.pipelines.formats.splits import Split
from docproc_browser.pipelines.job import Job, Shard
from docproc_browser.pipelines.ledger import Ledger
from docproc_browser.pipelines.reprocessing.changes import NOT_WRITTEN, Change
from docproc_browser.pipelines.reprocessing.revision import Policy, Reviser
from docproc_browser.pipelines.sinks import Placed
from docproc_browser.pipelines.summary import Summary
from docproc_browser.schemas import Document
from docproc_browser.stages.worker import Threads

if TYPE_CHECKING:
    from docproc_browser.pipelines.opensearch.writing import IndexWriter

_SUFFIX = ".changes"


@dataclass(frozen=True)
class RevisingJob(Job):
    policy: Policy = field(default_factory=Policy)
    index: "IndexWriter | None" = None

    def work(self, shard: Shard, browser: Browser, threads: Threads) -> Summary:
        revise = Reviser(browser, self.policy).revise
        summary, lines = Summary(), bytearray()

        def noted(changes: Iterable[Change]) -> Iterator[Document]:
            for change in changes:
                summary.counts.update(change.counts())
                lines.extend(change.line())
                if change.outcome not in NOT_WRITTEN:
                    summary.add(change.document)
                yield change.document

        if self.index:
            changes = self.index.update(shard.split, revise, threads.map)
        else:
            changes = threads.map(revise, shard.split.documents())
        try:
            self.sink.write(shard.name, shard.split, enumerate(noted(changes)))
        finally:  # an index has taken or refused part of the shard even so
            self.ledger.write(shard.name + _SUFFIX, bytes(lines))
        return summary


@dataclass(frozen=True)
class NoFiles:
    """The sink of a dry run, and of a job that writes to an index."""

    def claim(self, overwrite: bool) -> None:
        pass

    def for_splits(self, splits: Sequence[Split]) -> "NoFiles":
        return self

    def write(self, shard: str, split: Split, documents: Iterable[Placed]) -> None:
        for _ in documents:
            pass

    def holds(self, shards: set[str]) -> set[str]:
        return shards

    def tidy(self) -> None:
        pass


def change_lines(ledger: Ledger) -> Iterator[bytes]:
    """Those of all shards, in the input's order."""
    for name, size in sorted(storage.sizes_in(ledger.folder).items()):
        if name.endswith(_SUFFIX) and size:
            yield from storage.read_bytes(f"{ledger.folder}/{name}").splitlines(keepends=True)
