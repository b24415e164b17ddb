"""A page's served text beside its rendered text, around the first place where they differ."""

from typing import NamedTuple

from docproc_browser.native.lexbor.parser import MarkupLimitError
from docproc_browser.page.page import page_of
from docproc_browser.record.classify import PAGES
from docproc_browser.schemas import Document

_LINES = 10
_CONTEXT = 2
_WIDTH = 200


class Excerpt(NamedTuple):
    lines: list[tuple[str, bool]]  # each with whether the other side lacks it
    before: int  # lines left out
    after: int


class Example(NamedTuple):
    url: str
    site: str
    gained: int
    served: Excerpt
    rendered: Excerpt


def example_of(document: Document, site: str) -> Example:
    served, rendered = _lines(_served_text(document)), _lines(document.text)
    places = {line: number for number, line in reversed(list(enumerate(served)))}
    first_new = next((number for number, line in enumerate(rendered) if line not in places), 0)
    start = max(first_new - _CONTEXT, 0)
    served_start = places[rendered[start]] if start else 0
    excerpts = _excerpt(served, served_start, rendered), _excerpt(rendered, start, served)
    return Example(_shortened(document.url), site, document.diagnostics.text_gained, *excerpts)


def _served_text(document: Document) -> str:
    page = page_of(document)
    try:
        return page.served.tree.text() if page.kind in PAGES else ""
    except MarkupLimitError:
        return ""


def _lines(text: str) -> list[str]:
    """As the report shows them, so that no line is marked for a difference that cannot be seen."""
    return [" ".join(words) for line in text.splitlines() if (words := line.split())]


def _excerpt(lines: list[str], start: int, other: list[str]) -> Excerpt:
    known, shown = set(other), lines[start : start + _LINES]
    return Excerpt([(_shortened(line), line not in known) for line in shown], start, len(lines) - start - len(shown))


def _shortened(line: str) -> str:
    return line if len(line) <= _WIDTH else f"{line[:_WIDTH]}…"
