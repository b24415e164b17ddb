"""Takes one record through the filters, the renderer and the extractors."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import groupby, takewhile
from threading import Lock
from time import perf_counter
from typing import Any, Self, TypeVar

from docproc_browser.browser.chain import Chain, Extractor
from docproc_browser.browser.fingerprint import Fingerprinter
from docproc_browser.browser.loader import Loader
from docproc_browser.config.options import make_settings
from docproc_browser.config.settings import Settings
from docproc_browser.extractors.registry import applies
from docproc_browser.filters.base import stopped_by
from docproc_browser.protocol.job import Steps
from docproc_browser.record.dicts import from_dict, to_dict
from docproc_browser.record.outcome import PAGES, READ, USER_FAULTS, clear_extraction, clear_output, describe, end
from docproc_browser.schemas import Document, Fingerprint, Status
from docproc_browser.version import SCHEMA_VERSION

Record = TypeVar("Record", Document, dict[str, Any])

log = logging.getLogger(__name__)


class Browser:
    """Gives records what a browser would have seen. Thread-safe; renderers start when a page first needs one.

    `options` are those of `make_settings`. With `engines=[...]`, pages are rendered by those services.
    A bad record never raises: its status and diagnostics say what happened.
    """

    def __init__(self, settings: Settings | Mapping[str, Any] | None = None, **options: Any) -> None:
        self.settings = make_settings(settings, **options)
        self.chain = Chain(self.settings)
        self._filters = self.chain.filters
        # With no filter to call between them, our extractors at the chain's head run along with rendering.
        is_direct = not self._filters.members and not self.settings.client.engines
        head = list(takewhile(lambda each: is_direct and each.built_in, self.chain.extractors))
        self._fused = _steps(head)
        self._unfused = [each for each in self.chain.extractors if each not in head or not _steps([each])]
        self._needs_snapshot = self.chain.keeps_snapshot or len(head) < len(self.chain.extractors)
        self._loader: Loader | None = None
        self._stops: Counter[str] = Counter()
        self._lock = Lock()
        log.info("%s", self.chain)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def process(self, document: Record) -> Record:
        """A processed copy of a Document or a dict."""
        copy = _copy(document)
        self.enrich(copy)
        return _like(document, copy)

    def reextract(self, document: Record) -> Record:
        """As `process`, but an earlier output whose snapshot still serves is extracted again without a script run."""
        copy = _copy(document)
        if self.can_reextract(copy):
            self.extract_snapshot(copy)
        else:
            self.enrich(copy)
        return _like(document, copy)

    def can_reextract(self, document: Document) -> bool:
        return self._snapshot_serves(document) and not self._fingerprinter.names_new_archives(document)

    def extract_snapshot(self, document: Document) -> bool:
        """Extracts an earlier output again, in place. False, with nothing done, if its snapshot does not serve.

        The result still names the code and the archives that made the snapshot, so it does not pass for a fresh one.
        """
        if not self._snapshot_serves(document):
            return False
        self._reuse_snapshot(document)
        self._extract_and_finish(document, self.chain.extractors)
        return True

    def fingerprint(self, document: Document) -> Fingerprint:
        """What `process` would give this record as its fingerprint, without rendering it.

        `archives` is set only for a record that holds a result which lacked something.
        """
        return self._fingerprinter.of(document)

    def enrich(self, document: Document, proxy: str | None = None) -> None:
        """All steps, in place. This record's downloads go through `proxy`, if one is given."""
        self._render(document, proxy, self._fused)
        self._extract_and_finish(document, self._unfused)

    def render(self, document: Document, proxy: str | None = None) -> None:
        """The first step, in place: obtains the content and loads the page. Earlier output is dropped."""
        self._render(document, proxy, ())

    def _render(self, document: Document, proxy: str | None, extractors: Steps) -> None:
        loader = self.open()
        started = perf_counter()
        clear_output(document)
        if not document.status:
            loader.load(document, proxy, extractors, self._needs_snapshot)
            self._count_stop(document)
        self._stamp(document, self.fingerprint(document))
        document.diagnostics.elapsed_ms = (perf_counter() - started) * 1000

    def extract(self, document: Document, extractor: Extractor) -> None:
        """One extractor, in place, with the filters around it."""
        started = perf_counter()
        self._extract(document, extractor)
        document.diagnostics.elapsed_ms += (perf_counter() - started) * 1000

    def finish(self, document: Document) -> None:
        """The last step, in place: calls the `extracted` filters, and drops the snapshot unless the chain keeps it."""
        if document.status in READ and not self._filters.call("extracted", document):
            self._count_stop(document)
        if self.chain.keeps_snapshot and document.status in PAGES:
            document.snapshot.SetInParent()
        else:
            document.ClearField("snapshot")

    def open(self) -> Loader:
        """Opens the archives and the renderer, which otherwise happens with the first record."""
        with self._lock:
            if self._loader is None:
                self._loader = Loader(self.chain)
            return self._loader

    def statistics(self) -> dict[str, Any]:
        """The counts of the renderers and the dependency cache, and under "stops" those of stops by filter name."""
        with self._lock:
            return {**(self._loader.statistics() if self._loader else {}), "stops": dict(self._stops)}

    def close(self) -> None:
        with self._lock:
            loader, self._loader = self._loader, None
            vars(self).pop("_fingerprinter", None)  # it holds the loader's archives
        if loader:
            loader.close()
        self._filters.close()

    @cached_property
    def _fingerprinter(self) -> Fingerprinter:
        loader = self.open()
        return Fingerprinter(self.chain, loader.renderer.identity(), loader.resources)

    def _stamp(self, document: Document, fingerprint: Fingerprint) -> None:
        document.schema_version = SCHEMA_VERSION
        document.fingerprint.CopyFrom(fingerprint)

    def _snapshot_serves(self, document: Document) -> bool:
        stored = document.status in PAGES and document.HasField("snapshot")
        return stored and self._fingerprinter.snapshot_serves(document)

    def _reuse_snapshot(self, document: Document) -> None:
        fingerprint, stored = self.fingerprint(document), document.fingerprint
        fingerprint.engine = stored.engine
        fingerprint.ClearField("archives")
        if stored.archives:
            fingerprint.archives = stored.archives
        clear_extraction(document)
        snapshot = document.snapshot
        if not self.chain.interact:
            unprompted = [observation for observation in snapshot.observations if not observation.cause]
            snapshot.ClearField("observations")
            snapshot.observations.extend(unprompted)
        for name in set(snapshot.script_values) - {name for name, _ in self.chain.scripts}:
            del snapshot.script_values[name]
        self._stamp(document, fingerprint)

    def _extract_and_finish(self, document: Document, extractors: Iterable[Extractor]) -> None:
        started = perf_counter()
        for is_batch, group in groupby(extractors, lambda each: bool(each.built_in) and not self._filters.members):
            if is_batch:
                self._run_built_in(document, list(group))
            else:
                for extractor in group:
                    self._extract(document, extractor)
        self.finish(document)
        document.diagnostics.elapsed_ms += (perf_counter() - started) * 1000

    def _extract(self, document: Document, extractor: Extractor) -> None:
        if not applies(extractor.name, document):
            return
        if self._filters.call("before_extractor", document, extractor.name):
            if extractor.function is None:
                self._run_built_in(document, [extractor])
            else:
                try:
                    result = extractor.function(document, self.settings, **extractor.parameters)
                    if result is not None and result is not document:
                        kind = type(result).__name__
                        raise TypeError(f"an extractor changes the document in place, but it returned a {kind}")
                except USER_FAULTS as error:
                    cause = describe(error, document.url)
                    end(document, Status.FAILED, "extractor_failed", f"{extractor.name} failed: {cause}")
                    return
            if self._filters.call("after_extractor", document, extractor.name):
                return
        self._count_stop(document)

    def _run_built_in(self, document: Document, extractors: list[Extractor]) -> None:
        if steps := tuple(step for step in _steps(extractors) if applies(step[0], document)):
            self.open().supervisor.extract(document, steps)
        for each in extractors:
            if each.built_in and not each.built_in.in_renderer:
                each.built_in.run(document, self.settings, each.parameters)

    def _count_stop(self, document: Document) -> None:
        if document.status == Status.FILTERED:
            with self._lock:
                self._stops[stopped_by(document)] += 1


def _steps(extractors: Iterable[Extractor]) -> Steps:
    """Those that a renderer runs."""
    wanted = (each for each in extractors if each.built_in and each.built_in.path and each.built_in.in_renderer)
    return tuple((each.name, each.parameters) for each in wanted)


def _copy(record: Document | Mapping[str, Any]) -> Document:
    if isinstance(record, Mapping):
        return from_dict(record)
    if not isinstance(record, Document):
        raise TypeError(f"a record is a Document or a dict, not a {type(record).__name__}")
    copy = Document()
    copy.CopyFrom(record)
    return copy


def _like(record: Record, result: Document) -> Record:
    return result if isinstance(record, Document) else to_dict(result, original=record)
