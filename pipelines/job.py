"""The shipped pipeline: create shards, then read, enrich and write each."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import apache_beam as beam

from docproc_browser.browser.browser import Browser
from docproc_browser.config.settings import Settings
from docproc_browser.extractors.registry import EXTRACTORS
from docproc_browser.pipelines.formats.splits import Split
from docproc_browser.pipelines.isolation import IsolatedBrowser
from docproc_browser.pipelines.ledger import Ledger
from docproc_browser.pipelines.sinks import Sink
from docproc_browser.pipelines.summary import Summary
from docproc_browser.schemas import Document
from docproc_browser.stages.metrics import publish
from docproc_browser.stages.worker import Line, SharedBrowser, Threads


class Shard(NamedTuple):
    name: str
    split: Split


@dataclass(frozen=True)
class Job:
    settings: Settings
    sink: Sink
    ledger: Ledger
    in_flight: int = 1
    isolated: bool = False  # whether records are processed in the workers' helper processes

    def runs_users_code(self) -> bool:
        settings = self.settings
        has_filters = bool(settings.filters) or settings.filtering.installed
        return has_filters or any(each.target not in EXTRACTORS for each in settings.extractors or ())

    def browser(self, settings: Settings) -> Browser:
        return IsolatedBrowser(settings, self.in_flight) if self.isolated else Browser(settings)

    def work(self, shard: Shard, browser: Browser, threads: Threads) -> Summary:
        """Reads, processes and writes one shard."""
        summary = Summary()

        def enrich(document: Document) -> Document:
            browser.enrich(document)
            return document

        def processed() -> Iterator[Document]:
            for document in threads.map(enrich, shard.split.documents()):
                summary.add(document)
                yield document

        self.sink.write(shard.name, shard.split, enumerate(processed()))
        return summary


class ProcessShard(beam.DoFn):
    """Reads, enriches and writes a shard.

    One DoFn, because no runner promises to keep a split's records in one bundle, and Dask would hold them all between
    steps. So content is never shuffled or held, and a shard can be done again on any runner with the same result.
    """

    def __init__(self, job: Job) -> None:
        super().__init__()
        self._job = job
        self._shared = SharedBrowser(job.settings, job.browser)

    def setup(self) -> None:
        self._browser = self._shared.acquire()
        self._documents = Threads(self._job.in_flight)
        # While one shard waits for its last documents, the next keeps the threads busy.
        self._shards = Threads(min(self._job.in_flight, 2))
        self._line: Line[Summary] = Line(self._shards, length=2)

    def process(self, shard: Shard) -> None:
        for summary in self._line.add(self._run, shard):
            publish(summary.counts)

    def finish_bundle(self) -> None:
        for summary in self._line.drain():
            publish(summary.counts)

    def teardown(self) -> None:
        self._documents.close()
        self._shards.close()
        self._shared.release()

    def _run(self, shard: Shard) -> Summary:
        summary = self._job.work(shard, self._browser, self._documents)
        self._job.ledger.finish(shard.name, summary)
        return summary
