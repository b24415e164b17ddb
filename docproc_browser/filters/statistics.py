"""Counts what passes each step, and logs it."""

import logging
from collections import Counter
from dataclasses import dataclass
from threading import Lock
from time import monotonic

from docproc_browser.filters.base import Filter
from docproc_browser.resources.messages import Request, Response
from docproc_browser.schemas import Document

log = logging.getLogger(__name__)


@dataclass
class Statistics(Filter):
    """Logs this worker's counts every `interval` seconds, and when its browser closes."""

    interval: float = 60.0

    name = "statistics"
    weight = 900
    neutral = True

    def __post_init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._lock = Lock()
        self._started = self._logged = monotonic()

    def __reduce__(self) -> tuple[type["Statistics"], tuple[float]]:
        return type(self), (self.interval,)

    def counts(self) -> dict[str, int]:
        with self._lock:
            return dict(self._counts)

    def polled(self, document: Document) -> Document:
        self._count(polled=1)
        return document

    def fetched(self, document: Document) -> Document:
        self._count(fetched=1)
        return document

    def parsed(self, document: Document) -> Document:
        self._count(parsed=1)
        return document

    def extracted(self, document: Document) -> Document:
        self._count(extracted=1, links=len(document.links), characters=len(document.text))
        if monotonic() - self._logged >= self.interval:
            self._log()
        return document

    def before_fetch(self, request: Request, document: Document) -> Request:
        self._count(requests=1)
        return request

    def after_fetch(self, response: Response, request: Request, document: Document) -> Response:
        self._count(responses=1, response_bytes=len(response.body))
        return response

    def close(self) -> None:
        if self._counts:
            self._log()

    def _count(self, **amounts: int) -> None:
        with self._lock:
            self._counts.update(amounts)

    def _log(self) -> None:
        self._logged = monotonic()
        counts = ", ".join(f"{name} {count}" for name, count in self.counts().items())
        log.info("after %.1f s: %s", self._logged - self._started, counts)
