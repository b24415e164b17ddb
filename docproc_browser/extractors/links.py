"""Every address that a page refers to, once, with what it is for and what produced it."""

from collections.abc import Callable, Iterator
from itertools import islice

from selectolax.lexbor import LexborNode

from docproc_browser.config.settings import Settings
from docproc_browser.extractors.additions import report_too_many_links
from docproc_browser.extractors.references import (
    RESOURCE_KINDS,
    Reference,
    attribute_references,
    header_references,
    markup_references,
)
from docproc_browser.extractors.settings import link_attribute
from docproc_browser.page.page import View, page_of, views_of
from docproc_browser.page.tree import Tree
from docproc_browser.page.urls import Resolver
from docproc_browser.schemas.document_pb2 import Document, Link
from docproc_browser.schemas.snapshot_pb2 import Observation

_Origin = Callable[[str], str]


def extract_links(document: Document, settings: Settings) -> None:
    document.ClearField("links")
    views, frames = views_of(document), document.snapshot.frames
    found = _Links(document, settings)
    resolve = Resolver(document.url)
    for number, view in enumerate(views):
        frame = view.url if number else ""
        if not frames:
            found.read(view, frame, lambda url: "markup")
        elif not number:
            found.read(view, frame, found.origins(page_of(document).served, view))
        elif markup := frames[number].served_html:
            found.read(view, frame, found.origins(View.of(Tree(markup), view.base_url, view.encoding), view))
        else:
            found.read(view, frame, lambda url: "script")
    for reference in header_references((header.name, header.value) for header in document.headers):
        found.add(resolve(reference.address), reference, "header")
    # What only interaction reveals comes last, so that everything else is the same with and without it.
    observations = document.snapshot.observations
    for observation in observations:
        if not observation.cause:
            found.observe(observation, resolve)
    if settings.extraction.guess_links:
        from docproc_browser.extractors.guesses import guesses

        for number, view in enumerate(views):
            for address in guesses(view.tree):
                found.add(view.resolve(address), Reference(address, "guess"), "guess", view.url if number else "")
    for observation in observations:
        if observation.cause:
            found.observe(observation, resolve)
    if found.gained:
        document.diagnostics.links_gained = found.gained


class _Links:
    def __init__(self, document: Document, settings: Settings) -> None:
        self._document, self._settings = document, settings
        self._limit = settings.extraction.max_links
        self._pairs = [link_attribute(pair) for pair in settings.extraction.link_attributes]
        self._by_url: dict[str, Link] = {}
        self.gained = 0

    def origins(self, served: View, rendered: View) -> _Origin:
        """Tells the links of the served document from those that scripts made."""
        resolve = rendered.resolve if served.base_url == rendered.base_url else served.resolve
        urls = set()
        for tree in _with_alternatives(served.tree):
            urls |= {resolve(href) for href in _anchors(tree)[1]}
            urls |= {resolve(reference.address) for reference in self._references(tree, served.base_url)}
        return lambda url: "markup" if url in urls else "script"

    def read(self, view: View, frame: str, origin_of: _Origin) -> None:
        for tree in _with_alternatives(view.tree):
            self._add_anchors(tree, view.resolve, frame, origin_of)
            for reference in self._references(tree, view.base_url):
                url = view.resolve(reference.address)
                self.add(url, reference, origin_of(url), frame)

    def observe(self, seen: Observation, resolve: Resolver) -> None:
        reference = Reference(seen.url, seen.kind, " ".join(seen.text.split()), method=seen.method)
        origin = "interaction" if seen.cause else "script"
        self.add(resolve(seen.url), reference, origin, seen.frame, seen.cause)

    def add(self, url: str, reference: Reference, origin: str, frame: str = "", cause: str = "") -> None:
        if not url:
            return None
        _, kind, text, rel, method = reference
        resource = kind in RESOURCE_KINDS
        link = self._by_url.get(url)
        if link is None:
            if len(self._by_url) >= self._limit:
                return report_too_many_links(self._document, self._settings)
            link = self._document.links.add(url=url, kind=kind, origin=origin, resource=resource)
            self._by_url[url] = link
            self.gained += bool(frame) or origin in ("script", "interaction")
        elif kind != "guess" and (link.kind == "guess" or (link.resource and not resource)):
            link.kind, link.resource = kind, resource  # a crawler must not miss a page for its being loaded too
        else:
            return None
        if text or rel or method or cause or frame:
            link.text, link.rel, link.method, link.cause, link.frame = text, rel, method, cause, frame
        return None

    def _add_anchors(self, tree: Tree, resolve: Resolver, frame: str, origin_of: _Origin) -> None:
        """As `add`, for the many links of one kind: this loop is most of the extractor's time."""
        elements, hrefs, rels = _anchors(tree)
        by_url, new_link, before = self._by_url, self._document.links.add, len(self._by_url)
        urls = list(map(resolve, hrefs))
        for element, url, text, rel in zip(elements, urls, tree.labels(elements), rels, strict=True):
            if (link := by_url.get(url)) is not None:
                if link.kind != "anchor":
                    link.kind, link.resource = "anchor", False
                if not link.text:
                    link.text = text
            elif len(by_url) >= self._limit:
                report_too_many_links(self._document, self._settings)
                break
            elif url:
                link = new_link(url=url, text=text or _stand_in(element), kind="anchor", origin=origin_of(url))
                by_url[url] = link
                if rel:
                    link.rel = rel
        for url, link in islice(by_url.items(), before, None):
            if frame:
                link.frame = frame
            self.gained += bool(frame) or origin_of(url) == "script"

    def _references(self, tree: Tree, base_url: str) -> Iterator[Reference]:
        yield from markup_references(tree, base_url)
        for tag, name, kind in self._pairs:
            for element in tree.having(name):
                if tag in ("*", (element.tag or "").lower()) and (value := element.attrs.get(name)):
                    yield from attribute_references(name, value, kind)


def _with_alternatives(tree: Tree) -> list[Tree]:
    return [tree, tree.alternatives] if tree.alternatives else [tree]


def _anchors(tree: Tree) -> tuple[list[LexborNode], list[str], list[str | None]]:
    elements, hrefs, rels = [], [], []
    for element in tree.elements("a area"):
        attributes = element.attributes
        if "href" in attributes or "xlink:href" in attributes:
            elements.append(element)
            hrefs.append(attributes.get("href") or attributes.get("xlink:href") or "")
            rels.append(attributes.get("rel"))
    return elements, hrefs, rels


def _stand_in(anchor: LexborNode) -> str:
    """What names a link that has no text: its label, its picture's alternative text or its title."""
    attributes = anchor.attributes
    alternatives = (node.attrs.get("alt") for node in islice(anchor.traverse(), 10))
    label = attributes.get("aria-label") or next(filter(None, alternatives), None) or attributes.get("title") or ""
    return " ".join(label[:1000].split())
