"""The job that revises each shard's records, and notes what became of them."""

import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from docproc_browser.browser.browser import Browser
from docproc_browser.pipelines import storage
from docproc_browser.pipelines.job import Job, Shard
from docproc_browser.pipelines.ledger import Ledger
from docproc_browser.pipelines.reprocessing.changes import NOT_WRITTEN, Change, describe
from docproc_browser.pipelines.reprocessing.revision import Policy, Reviser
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


def tell_changes(ledger: Ledger, file: str | None) -> int:
    """Prints each record that the index did not take, and gives their number."""
    if file:
        with storage.create(file) as stream:
            stream.writelines(change_lines(ledger))
    refused = 0
    for entry in map(json.loads, change_lines(ledger)):
        if entry["outcome"] in NOT_WRITTEN:
            print(f"{entry['outcome']}: {describe(entry)}", file=sys.stderr)
            refused += 1
    return refused


def change_lines(ledger: Ledger) -> Iterator[bytes]:
    """Those of all shards, in the input's order."""
    for name, size in sorted(storage.sizes_in(ledger.folder).items()):
        if name.endswith(_SUFFIX) and size:
            yield from storage.read_bytes(f"{ledger.folder}/{name}").splitlines(keepends=True)
