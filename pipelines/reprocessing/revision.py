"""Decides for one record whether to leave it, extract it again or render it again, and which result stands."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256

from docproc_browser.browser import Browser
from docproc_browser.chain import Chain
from docproc_browser.config.options import make_settings
from docproc_browser.fingerprint import settings_fingerprint, snapshot_serves
from docproc_browser.pipelines.reprocessing.changes import Change
from docproc_browser.pipelines.reprocessing.quality import shortcoming
from docproc_browser.records import DEFAULT_NAMES, INPUT_PROBLEMS, OUTPUTS, FieldNames, from_dict, input_part
from docproc_browser.schemas import Document, Fingerprint, Status

# Takes a record, which may hold a result, and the same record with the result that its destination holds.
Revise = Callable[[Document, Document | None], Change]


@dataclass(frozen=True)
class Policy:
    retry: tuple[str, ...] = ()  # statuses, and "kept"
    force: bool = False
    names: FieldNames = DEFAULT_NAMES
    keeps_fetched: bool = True  # whether the destination stores a body that was fetched


class Reviser:
    def __init__(self, browser: Browser, policy: Policy) -> None:
        self._browser = browser
        self._policy = policy
        chain = Chain(make_settings(browser.settings, archives=()))
        self._without_archives = _settings_part(settings_fingerprint(chain, *browser.open().renderer.identity()))

    def revise(self, document: Document, stored: Document | None = None) -> Change:
        """Changes neither argument."""
        wanted = self._browser.fingerprint(document)
        results = [each for each in (stored, document) if each is not None and each.schema_version]
        if current := next((each for each in results if self._is_current(each, wanted)), None):
            if stored is None or current is stored:
                return Change(current, stored_stands=current is stored)
            return _settle(Change(current), stored, wanted)
        earlier = results[0] if results else None
        for each in results:
            if change := self._reextract(each, wanted):
                return _settle(change, earlier, wanted)
        return _settle(self._render(document, wanted), earlier, wanted)

    def _is_current(self, earlier: Document, wanted: Fingerprint) -> bool:
        declined = earlier.fingerprint.declined == _digest(wanted)
        if self._must_render(earlier) or (declined and "kept" in self._policy.retry):
            return False
        return declined or _digest(self._fingerprint(earlier, wanted)) == _digest(wanted)

    def _must_render(self, earlier: Document) -> bool:
        return self._policy.force or Status.Name(earlier.status).lower() in self._policy.retry

    def _fingerprint(self, earlier: Document, wanted: Fingerprint) -> Fingerprint:
        """A page that lacked nothing is no different for archives that are named now, such as its own crawl."""
        fingerprint = Fingerprint()
        fingerprint.CopyFrom(earlier.fingerprint)
        if earlier.status != Status.FALLBACK and not earlier.diagnostics.missing_dependencies:
            fingerprint.rendering = fingerprint.rendering.replace(self._without_archives, _settings_part(wanted))
        return fingerprint

    def _reextract(self, earlier: Document, wanted: Fingerprint) -> Change | None:
        fingerprint = self._fingerprint(earlier, wanted)
        usable = earlier.HasField("snapshot") and earlier.HasField("body") and snapshot_serves(fingerprint, wanted)
        if not usable or self._must_render(earlier):
            return None
        document = _copy(earlier)
        document.fingerprint.CopyFrom(fingerprint)
        return Change(self._browser.reextract(document), "reextracted")

    def _render(self, record: Document, wanted: Fingerprint) -> Change:
        document = _copy(record)
        had_faults = any(problem.code in INPUT_PROBLEMS for problem in record.diagnostics.problems)
        if record.schema_version and had_faults and record.fingerprint.content != wanted.content:
            # The record was edited, so what was wrong with it may have been mended.
            document = from_dict(input_part(record, self._policy.names), self._policy.names)
            document.source.CopyFrom(record.source)
        self._browser.enrich(document)
        if not self._policy.keeps_fetched:
            document.fingerprint.content = wanted.content
        return Change(document, "rendered")


def adopt(document: Document, stored: Document | None) -> Change:
    """The revision of a record that has been processed already."""
    return _settle(Change(document), stored, document.fingerprint)


def with_result(page: Document, result: Document) -> Document:
    """The input of `page` with `result`, which holds only output."""
    document = _copy(page)
    for name in OUTPUTS:
        document.ClearField(name)
    document.MergeFrom(result)
    return document


def _settle(change: Change, earlier: Document | None, wanted: Fingerprint) -> Change:
    change.compare(earlier)
    if earlier is not None and (reason := shortcoming(change.document, earlier, wanted)):
        change.document = _copy(earlier)
        change.document.fingerprint.declined = _digest(wanted)
        change.outcome, change.reason = "kept", reason
    return change


def _copy(document: Document) -> Document:
    copy = Document()
    copy.CopyFrom(document)
    return copy


def _settings_part(fingerprint: Fingerprint) -> str:
    return fingerprint.rendering.partition("+")[0]


def _digest(fingerprint: Fingerprint) -> str:
    parts = fingerprint.content, fingerprint.rendering, fingerprint.extraction, fingerprint.engine
    return sha256(ascii(parts).encode()).hexdigest()[:32]
