"""Keeps records and links within a set of URLs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from docproc_browser.filters.base import Filter
from docproc_browser.filters.links import keep_links
from docproc_browser.schemas import Document


@dataclass
class Scope(Filter):
    """A URL is in scope if a pattern of `include` is found in it (or there are none) and none of `exclude` is."""

    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    records: bool = True  # stop records that are out of scope
    links: bool = True  # drop links that are out of scope

    name = "scope"
    weight = 100

    def __post_init__(self) -> None:
        self._include, self._exclude = _compile(self.include), _compile(self.exclude)
        if not self._include and not self._exclude:
            raise ValueError("give at least one pattern as include or exclude")

    def polled(self, document: Document) -> Document | None:
        return document if not self.records or self._holds(document.url) else None

    def before_extractor(self, document: Document, name: str) -> Document:
        # The checksum is to cover only the links that stay.
        return self.extracted(document) if name == "checksum" else document

    def extracted(self, document: Document) -> Document:
        if self.links:
            keep_links(document, lambda link: self._holds(link.url))
        return document

    def _holds(self, url: str) -> bool:
        included = not self._include or any(pattern.search(url) for pattern in self._include)
        return included and not any(pattern.search(url) for pattern in self._exclude)


def _compile(patterns: Sequence[str]) -> list[re.Pattern[str]]:
    return [re.compile(pattern) for pattern in ([patterns] if isinstance(patterns, str) else patterns)]
