"""Finds what a page's external style sheets refer to, as far as the archives hold them."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from docproc_browser import urls
from docproc_browser.extractors.css import css_references
from docproc_browser.resources.decoding import decode
from docproc_browser.resources.messages import FetchError, Request, Response, essence
from docproc_browser.urls import Resolver

if TYPE_CHECKING:
    from docproc_browser.network.session import Session
    from docproc_browser.page.page import View
    from docproc_browser.record.guard import Guard
    from docproc_browser.schemas.document_pb2 import Document

MAX_SHEETS = 100
MAX_LINKS = 10_000

# A site's pages share their sheets, so each is read once for as long as the cache holds it.
_read: WeakKeyDictionary[Response, dict[str, str]] = WeakKeyDictionary()


def attach_sheet_links(document: Document, views: list[View], session: Session, guard: Guard) -> None:
    """Fills `snapshot.sheet_links`. The page is whole without them, so no sheet is downloaded or counts as missing."""
    waiting = deque((url, view) for view in views for url in _sheets_of(view))
    asked: set[str] = set()
    kinds: dict[str, str] = {}
    while waiting and len(asked) < MAX_SHEETS and len(kinds) < MAX_LINKS:
        url, view = waiting.popleft()
        if url and url not in asked:
            asked.add(url)
            with guard(url):
                found = _references(url, view, session)
                kinds |= found
                waiting.extend((address, view) for address, kind in found.items() if kind == "style")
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


def _references(url: str, view: View, session: Session) -> dict[str, str]:
    """The kind of each address in one sheet."""
    page = urls.parse(view.url)
    try:
        sheet = session.fetch(Request(url, "style", origin=page.origin if page else "null", simulated=True))
    except FetchError:
        return {}
    if (found := _read.get(sheet)) is None:
        content_type, resolve = sheet.header("content-type"), Resolver(sheet.url)
        is_css = sheet.status < 300 and essence(content_type) != "text/html"
        references = css_references(decode(sheet.body, content_type, sheet.url)[1]) if is_css else ()
        found = _read[sheet] = {link: kind for address, kind in references if (link := resolve(address))}
    return found
