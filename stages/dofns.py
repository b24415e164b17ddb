"""The DoFns. Each wraps one step of the core's Browser."""

from collections.abc import Iterator
from typing import Any

import apache_beam as beam
from apache_beam.utils.windowed_value import WindowedValue

from docproc_browser.browser.chain import Extractor
from docproc_browser.errors import UserError
from docproc_browser.extractors.registry import EXTRACTORS
from docproc_browser.record.dicts import FieldNames
from docproc_browser.schemas import Document, Status
from docproc_browser.stages.elements import like, to_document
from docproc_browser.stages.metrics import counts_of, publish
from docproc_browser.stages.worker import Line, SharedBrowser, Threads

_WINDOWED_VALUE = beam.DoFn.WindowedValueParam


class StepFn(beam.DoFn):
    """Applies a step to a copy of each record, `in_flight` at a time."""

    def __init__(self, shared: SharedBrowser, names: FieldNames, in_flight: int = 1) -> None:
        super().__init__()
        self.shared = shared
        self.names = names
        self._in_flight = in_flight

    def apply(self, document: Document) -> None:
        raise NotImplementedError

    def counts(self, document: Document) -> dict[str, int]:
        return counts_of(document)

    def setup(self) -> None:
        self.browser = self.shared.acquire()
        self._threads = Threads(self._in_flight)

    def start_bundle(self) -> None:
        self._line: Line[tuple[WindowedValue, Document]] = Line(self._threads)

    def process(self, record: Any, windowed: Any = _WINDOWED_VALUE) -> Iterator[Any]:
        # A result may leave during a later call, so it takes its own window and timestamp along.
        yield from map(self._leave, self._line.add(self._step, windowed))

    def finish_bundle(self) -> Iterator[Any]:
        yield from map(self._leave, self._line.drain())

    def teardown(self) -> None:
        self._threads.close()
        self.shared.release()

    def _step(self, windowed: WindowedValue) -> tuple[WindowedValue, Document]:
        document = to_document(windowed.value, self.names)
        self.apply(document)
        return windowed.with_value(like(windowed.value, document, self.names)), document

    def _leave(self, result: tuple[WindowedValue, Document]) -> WindowedValue:
        publish(self.counts(result[1]))
        return result[0]


class EnrichFn(StepFn):
    def apply(self, document: Document) -> None:
        self.browser.enrich(document)


class RenderFn(StepFn):
    def apply(self, document: Document) -> None:
        self.browser.render(document)
        document.snapshot.SetInParent()  # even an empty one tells extractors that none was dropped
        document.fingerprint.ClearField("extraction")  # which extractors follow is not known here

    def counts(self, document: Document) -> dict[str, int]:
        return {f"loaded_{Status.Name(document.status).lower()}": 1}


class ExtractFn(StepFn):
    def __init__(self, shared: SharedBrowser, names: FieldNames, extractor: Extractor) -> None:
        super().__init__(shared, names)
        self.extractor = extractor
        # Without the snapshot, these would give the served page's result as if it were the rendered one's.
        self.needs_snapshot = extractor.component.target in EXTRACTORS and extractor.name != "checksum"

    def apply(self, document: Document) -> None:
        is_page = document.status in (Status.RENDERED, Status.PARTIAL)
        if not document.status or (is_page and self.needs_snapshot and not document.HasField("snapshot")):
            raise UserError(f"the extractor {self.extractor.name} needs Render before it, or a stored snapshot")
        self.browser.extract(document, self.extractor)

    def counts(self, document: Document) -> dict[str, int]:
        return {f"extracted_{self.extractor.name}": 1}


class FinishFn(StepFn):
    def apply(self, document: Document) -> None:
        self.browser.finish(document)
