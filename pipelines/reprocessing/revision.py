"""Decides for one record whether to leave it, extract it again or render it again, and which result stands."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from docproc_browser.browser.browser import Browser
from docproc_browser.browser.fingerprint import covers
from docproc_browser.pipelines.reprocessing.changes import Change
from docproc_browser.pipelines.reprocessing.quality import met_chance, shortcoming
from docproc_browser.record.dicts import DEFAULT_NAMES, OUTPUTS, FieldNames, from_dict, input_part
from docproc_browser.record.outcome import INPUT_PROBLEMS
from docproc_browser.schemas import Document, Fingerprint, Status

# Takes a record, which may hold a result, and the same record with the result that its destination holds.
Revise = Callable[[Document, Document | None], Change]


@dataclass(frozen=True)
class Policy:
    retry: tuple[str, ...] = ()  # statuses, and "kept"
    force: bool = False
    names: FieldNames = DEFAULT_NAMES
    keeps_fetched: bool = True  # whether the destination stores a body that was fetched


class _Result(NamedTuple):
    document: Document
    wanted: Fingerprint


class Reviser:
    def __init__(self, browser: Browser, policy: Policy) -> None:
        self._browser = browser
        self._policy = policy

    def revise(self, document: Document, stored: Document | None = None) -> Change:
        """Changes neither argument."""
        given = [each for each in (stored, document) if each is not None and each.schema_version]
        results = [_Result(each, self._browser.fingerprint(each)) for each in given]
        earlier, wanted = results[0] if results else (None, self._browser.fingerprint(document))
        if current := next((each.document for each in results if self._is_current(*each)), None):
            if stored is None or current is stored:
                return Change(current, stored_stands=current is stored)
            return _settle(Change(current), stored, wanted)
        for each in results:
            if self._rendering_stands(*each) and (again := self._reextract(each.document)):
                return _settle(Change(again, "reextracted"), earlier, wanted)
        change = _settle(self._render(document, wanted), earlier, wanted)
        if change.outcome == "kept" and change.document.fingerprint.extraction != wanted.extraction:
            self._extract_kept(change, wanted)
        return change

    def _is_current(self, earlier: Document, wanted: Fingerprint) -> bool:
        stored = earlier.fingerprint
        if stored.declined == _digest(wanted):
            return not self._is_asked_for(earlier) and "kept" not in self._policy.retry
        return self._rendering_stands(earlier, wanted) and _input_and_chain(stored) == _input_and_chain(wanted)

    def _rendering_stands(self, earlier: Document, wanted: Fingerprint) -> bool:
        """Whether nothing but other content or settings calls for rendering again."""
        stored = earlier.fingerprint
        same_means = stored.engine == wanted.engine and covers(stored.archives, wanted.archives)
        return same_means and not met_chance(earlier) and not self._is_asked_for(earlier)

    def _is_asked_for(self, earlier: Document) -> bool:
        return self._policy.force or Status.Name(earlier.status).lower() in self._policy.retry

    def _reextract(self, earlier: Document) -> Document | None:
        document = deepcopy(earlier)
        return document if earlier.HasField("body") and self._browser.extract_snapshot(document) else None

    def _extract_kept(self, change: Change, wanted: Fingerprint) -> None:
        """The page that was kept still gets the present extractors, where its snapshot allows."""
        kept = change.document
        if (again := self._reextract(kept)) and not shortcoming(again, kept, wanted):
            if kept.fingerprint.declined:
                again.fingerprint.declined = kept.fingerprint.declined
            change.document = again
            change.reason += "; the stored snapshot was extracted again"

    def _render(self, record: Document, wanted: Fingerprint) -> Change:
        document = deepcopy(record)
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
    document = deepcopy(page)
    for name in OUTPUTS:
        document.ClearField(name)
    document.MergeFrom(result)
    return document


def _settle(change: Change, earlier: Document | None, wanted: Fingerprint) -> Change:
    change.compare(earlier)
    if earlier is not None and (reason := shortcoming(change.document, earlier, wanted)):
        attempt, change.document = change.document, deepcopy(earlier)
        change.document.fingerprint.ClearField("declined")
        if not met_chance(attempt):
            change.document.fingerprint.declined = _digest(wanted)
        change.outcome, change.reason = "kept", reason
    return change


def _input_and_chain(fingerprint: Fingerprint) -> tuple[str, ...]:
    return fingerprint.content, fingerprint.rendering, fingerprint.extraction


def _digest(fingerprint: Fingerprint) -> str:
    parts = *_input_and_chain(fingerprint), fingerprint.engine, fingerprint.archives
    return sha256(ascii(parts).encode()).hexdigest()[:32]
