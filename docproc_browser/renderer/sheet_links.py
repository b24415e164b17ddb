"""Finds what a page's external style sheets refer to, as far as the archives hold them."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from docproc_browser import urls
from docproc_browser.extractors.css import css_references
from docproc_browser.lru import SizedCache
from docproc_browser.resources.decoding import decode
from docproc_browser.resources.messages import Request
from docproc_browser.urls import Resolver

if TYPE_CHECKING:
    from docproc_browser.page.page import View
    from docproc_browser.record.guard import Guard
    from docproc_browser.renderer.dependencies import Dependencies, Reply
    from docproc_browser.schemas.document_pb2 import Document

MAX_SHEETS = 100
MAX_LINKS = 10_000

_read = SizedCache[dict[str, str]](200_000)  # a site's pages share their sheets


def attach_sheet_links(document: Document, views: list[View], dependencies: Dependencies, guard: Guard) -> None:
    """Fills `snapshot.sheet_links`. The page is whole without them, so no sheet is downloaded or counts as missing."""
    waiting = deque((url, view) for view in views for url in _sheets_of(view))
    if not waiting:
        return
    dependencies.expect(_request(url, view) for url, view in islice(waiting, MAX_SHEETS) if url)
    dependencies.checkpoint()
    asked: set[str] = set()
    kinds: dict[str, str] = {}
    while waiting and len(asked) < MAX_SHEETS and len(kinds) < MAX_LINKS:
        url, view = waiting.popleft()
        if url and url not in asked:
            asked.add(url)
            with guard(url):
                found = _references(dependencies.fetch(_request(url, view)))
                kinds |= found
                waiting.extend((address, view) for address, kind in found.items() if kind == "style")
    dependencies.roll_back()  # the cookies that these requests brought
    for url, kind in list(kinds.items())[:MAX_LINKS]:
        document.snapshot.sheet_links.add(url=url, kind=kind)


def _sheets_of(view: View) -> Iterator[str]:
    for link in view.tree.elements("link"):
        attributes = link.attributes
        if "stylesheet" in (attributes.get("rel") or "").lower().split() and (href := attributes.get("href")):
            yield view.resolve(href)
    for style in view.tree.elements("style"):
        if "@import" in (css := style.text()).lower():
            yield from (view.resolve(address) for address, kind in css_references(css) if kind == "style")


def _request(url: str, view: View) -> Request:
    return Request(url, "style", origin=urls.origin_of(view.url), simulated=True)


def _references(sheet: Reply | None) -> dict[str, str]:
    """The kind of each address in one sheet."""
    if sheet is None or sheet.status >= 300 or sheet.essence == "text/html":
        return {}
    key = sheet.digest, sheet.url, sheet.content_type
    if (found := _read.get(key)) is None:
        resolve, css = Resolver(sheet.url), decode(sheet.body, sheet.content_type, sheet.url)[1]
        found = {link: kind for address, kind in css_references(css) if (link := resolve(address))}
        _read.put(key, found, 10 + sum(map(len, found)) // 100 + len(found))
    return found
