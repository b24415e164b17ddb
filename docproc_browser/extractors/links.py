"""Every address that a page refers to, once, with what it is for and what produced it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from selectolax.lexbor import LexborNode

from docproc_browser.config.sections.extraction import link_attribute
from docproc_browser.config.settings import Settings
from docproc_browser.extractors.additions import report_too_many_links
from docproc_browser.extractors.references import (
    RESOURCE_KINDS,
    Reference,
    attribute_source,
    header_references,
    markup_sources,
    style_references,
)
from docproc_browser.page.page import View, page_of, views_of
from docproc_browser.page.tree import Tree, tree_within_limits
from docproc_browser.record.classify import declared_type
from docproc_browser.record.guard import Guard
from docproc_browser.schemas.document_pb2 import Document, Link
from docproc_browser.urls import Resolver


def extract_links(document: Document, settings: Settings) -> None:
    document.ClearField("links")
    views = views_of(document)
    frames = [view.url if number else "" for number, view in enumerate(views)]
    guard = Guard(document, "links")
    found = _Links(document, settings, guard)
    for number, view in enumerate(views):
        with guard(view.url):
            found.read(view, frames[number], _served(document, number, view))

    resolve = Resolver(document.url)
    with guard("headers"):
        for reference in header_references((header.name, header.value) for header in document.headers):
            found.add(resolve, reference, "header")
    if not views and declared_type(document).lower().startswith("text/css"):
        for reference in style_references(page_of(document).decoded[1]):
            found.add(resolve, reference, "markup")
    # Interaction and guesses come last, so that all else is the same with and without them.
    for seen in sorted(document.snapshot.observations, key=lambda observation: bool(observation.cause)):
        reference = Reference(seen.url, seen.kind, " ".join(seen.text.split()), method=seen.method)
        found.add(resolve, reference, "interaction" if seen.cause else "script", seen.frame, seen.cause)
    for seen in document.snapshot.sheet_links:
        found.add(str, Reference(seen.url, seen.kind), "sheet")  # resolved against its sheet already
    if settings.extraction.guess_links:
        from docproc_browser.extractors.guesses import guesses

        for view, frame in zip(views, frames, strict=True):
            with guard("guesses"):
                for address in guesses(view.tree):
                    found.add(view.resolve, Reference(address, "guess"), "guess", frame)
    if found.gained:
        document.diagnostics.links_gained = found.gained


def _served(document: Document, number: int, view: View) -> View:
    """The same document before its scripts ran."""
    if not number:
        return page_of(document).served
    return replace(view, tree=tree_within_limits(document.snapshot.frames[number].served_html) or Tree(""))


class _Links:
    def __init__(self, document: Document, settings: Settings, guard: Guard) -> None:
        self._document, self._settings, self._guard = document, settings, guard
        self._limit = settings.extraction.max_links
        self._pairs = [link_attribute(pair) for pair in settings.extraction.link_attributes]
        self._by_url: dict[str, Link] = {}
        self.gained = 0

    def read(self, view: View, frame: str, served: View) -> None:
        served_urls = None if served is view else self._urls(served, view)

        def origin_of(url: str) -> str:
            return "markup" if served_urls is None or url in served_urls else "script"

        for tree in _with_alternatives(view.tree):
            self._add_anchors(tree, view.resolve, frame, origin_of)
            for reference in self._references(tree, view.base_url):
                url = self._url(view.resolve, reference.address)
                self._add(url, reference, origin_of(url), frame)

    def _urls(self, served: View, rendered: View) -> set[str]:
        addresses: list[str] = []
        for tree in _with_alternatives(served.tree):
            addresses += self._anchors(tree)[1]
            addresses += [reference.address for reference in self._references(tree, served.base_url)]
        resolve = rendered.resolve if served.base_url == rendered.base_url else served.resolve
        addresses = list(islice(dict.fromkeys(addresses), 2 * self._limit))
        with suppress(Exception):  # all at once is quicker; one by one finds the culprit
            return set(map(resolve.__getitem__, addresses))
        return {self._url(resolve, address) for address in addresses}

    def _url(self, resolve: Callable[[str], str], address: str) -> str:
        try:
            return resolve(address)
        except Exception as error:
            self._guard.report(error, address)
            return ""

    def add(
        self, resolve: Callable[[str], str], reference: Reference, origin: str, frame: str = "", cause: str = ""
    ) -> None:
        self._add(self._url(resolve, reference.address), reference, origin, frame, cause)

    def _add(self, url: str, reference: Reference, origin: str, frame: str = "", cause: str = "") -> None:
        if not url:
            return
        _, kind, text, rel, method = reference
        resource = kind in RESOURCE_KINDS
        link = self._by_url.get(url)
        if link is None:
            if len(self._by_url) >= self._limit:
                report_too_many_links(self._document, self._settings)
                return
            link = self._document.links.add(url=url, kind=kind, origin=origin, resource=resource)
            self._by_url[url] = link
            self.gained += bool(frame) or origin in ("script", "interaction")
        elif link.resource and not resource and kind != "guess":
            link.kind, link.resource = kind, resource  # a crawler must not miss a page for its being loaded too
        else:
            return
        if text or rel or method or cause or frame:
            link.text, link.rel, link.method, link.cause, link.frame = text, rel, method, cause, frame

    def _add_anchors(self, tree: Tree, resolve: Resolver, frame: str, origin_of: Callable[[str], str]) -> None:
        """As `add`, for the many links of one kind: this loop is most of the extractor's time."""
        elements, hrefs, rels = self._anchors(tree)
        by_url, new_link = self._by_url, self._document.links.add
        for element, href, text, rel in zip(elements, hrefs, self._labels(tree, elements), rels, strict=True):
            try:
                url = resolve[href]
                if (link := by_url.get(url)) is not None:
                    if link.kind != "anchor":
                        link.kind, link.resource = "anchor", False
                    if not link.text:
                        link.text = text
                elif len(by_url) >= self._limit:
                    report_too_many_links(self._document, self._settings)
                    break
                elif url:
                    origin = origin_of(url)
                    link = by_url[url] = new_link(url=url, text=text, kind="anchor", origin=origin)
                    if rel or frame:
                        link.rel, link.frame = rel or "", frame
                    if frame or origin == "script":
                        self.gained += 1
                    if not text:
                        link.text = _stand_in(element)
            except Exception as error:
                self._guard.report(error, href)

    def _anchors(self, tree: Tree) -> tuple[list[LexborNode], list[str], list[str | None]]:
        elements, hrefs, rels = [], [], []
        for element in tree.elements("a area"):
            try:
                attributes = element.attributes
            except Exception as error:
                self._guard.report(error, _start_tag(element))
                continue
            if "href" in attributes or "xlink:href" in attributes:
                elements.append(element)
                hrefs.append(attributes.get("href") or attributes.get("xlink:href") or "")
                rels.append(attributes.get("rel"))
        return elements, hrefs, rels

    def _labels(self, tree: Tree, elements: list[LexborNode]) -> list[str]:
        with suppress(Exception):  # as in `_urls`
            return tree.labels(elements)
        labels = [""] * len(elements)
        for number, element in enumerate(elements):
            with self._guard(f"the text of {_start_tag(element)}"):
                [labels[number]] = tree.labels([element])
        return labels

    def _references(self, tree: Tree, base_url: str) -> Iterator[Reference]:
        named = (attribute_source(tree, *pair) for pair in self._pairs)
        for elements, references_of in chain(markup_sources(tree, base_url), named):
            for element in elements:
                try:
                    yield from references_of(element)
                except Exception as error:
                    self._guard.report(error, _start_tag(element))


def _with_alternatives(tree: Tree) -> list[Tree]:
    return [tree, tree.alternatives] if tree.alternatives else [tree]


def _start_tag(element: LexborNode) -> str:
    """Names an element in a problem, even if reading its attributes is what failed."""
    attributes = ""
    with suppress(Exception):
        attributes = "".join(f' {name}="{value or ""}"' for name, value in element.attributes.items())
    return f"<{element.tag}{attributes}>"


def _stand_in(anchor: LexborNode) -> str:
    """What names a link that has no text: its label, its picture's alternative text or its title."""
    attributes = anchor.attributes
    elements = (node for node in anchor.traverse() if node.is_element_node)
    alternatives = (element.attrs.get("alt") for element in islice(elements, 10))
    label = attributes.get("aria-label") or next(filter(None, alternatives), None) or attributes.get("title") or ""
    return " ".join(label[:1000].split())
