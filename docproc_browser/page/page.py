"""The parsed page that the Render step and a chain of extractors share.

Fused Beam transforms each get their own copy of a record, one after the other on one thread. So each thread keeps
the last page that it parsed, and knows it again by its content.
"""

import threading
from dataclasses import dataclass
from functools import cached_property

from w3lib.encoding import html_body_declared_encoding, http_content_type_encoding

from docproc_browser.page.tree import Tree
from docproc_browser.record.classify import HTML, PAGES, classify, declared_type, header_values
from docproc_browser.resources.decoding import decode
from docproc_browser.resources.messages import BodyError
from docproc_browser.schemas.document_pb2 import Document, Status
from docproc_browser.urls import Resolver, join

_last = threading.local()


@dataclass(frozen=True)
class View:
    """One document of a page: the top one, a frame or a pop-up."""

    tree: Tree
    url: str
    base_url: str
    encoding: str

    @cached_property
    def resolve(self) -> Resolver:
        return Resolver(self.base_url, self.encoding)

    @classmethod
    def of(cls, tree: Tree, url: str, encoding: str) -> "View":
        """A document whose base is still to be found in its markup."""
        hrefs = (base.attrs["href"] or "" for base in tree.elements("base") if "href" in base.attrs)
        base_url = join(url, next(hrefs, "") or url)
        return cls(
            tree, url, url if not base_url or base_url.startswith(("data:", "javascript:")) else base_url, encoding
        )


class Page:
    def __init__(self, url: str, content_type: str, body: str | bytes, coding: str) -> None:
        self.identity = url, content_type, body, coding
        self.url = join(url, url) or url
        self.body = body
        self.damage: BodyError | None = None
        if coding and isinstance(body, bytes):
            self._decompress(body, coding)
        self.kind = classify(self.body, content_type, url)
        self.xml_error = ""
        self._frames: list[bytes] = []
        self._views: list[View] = []

    def _decompress(self, body: bytes, coding: str) -> None:
        """Some crawlers store a body as it came over the wire."""
        from docproc_browser.resources.bodies import MAX_RECORD_SIZE, decode_body

        try:
            self.body = decode_body((("Content-Encoding", coding),), body, MAX_RECORD_SIZE)[1]
        except BodyError as error:
            self.damage = error

    @cached_property
    def decoded(self) -> tuple[str, str]:
        """The encoding and the markup."""
        (url, content_type, *_), body = self.identity, self.body
        if isinstance(body, bytes):
            return decode(body, content_type, url)
        # Text needs no decoding, but its encoding still decides how queries and external scripts are read.
        encoding = http_content_type_encoding(content_type) or html_body_declared_encoding(body[:4096])
        return encoding or "utf-8", body.removeprefix("\ufeff")

    @cached_property
    def served(self) -> View:
        """The document as served. Raises MarkupLimitError."""
        encoding, markup = self.decoded
        if self.kind != HTML:
            from docproc_browser.page.xml import XmlError, as_html, parse_xml

            try:
                markup = as_html(parse_xml(markup))
            except XmlError as error:
                self.xml_error = str(error)
        return View.of(Tree(markup), self.url, encoding)

    def views(self, document: Document) -> list[View]:
        """The documents that make up the result, the top one first. Raises MarkupLimitError."""
        frames = document.snapshot.frames
        identity = [frame.SerializeToString() for frame in frames]  # a plain copy, unlike decoding their text
        if identity != self._frames:
            # Only the parser flattens. What scripts nested deeper keeps its order, and its links their texts.
            self._views = [
                View(Tree(frame.html, flatten=False), frame.url, frame.base_url or frame.url, frame.encoding or "utf-8")
                for frame in frames
            ]
            self._frames = identity
        return self._views or [self.served]


def page_of(document: Document) -> Page:
    body = document.content if document.HasField("content") else document.content_bytes
    identity = document.url, declared_type(document), body, ",".join(header_values(document, "content-encoding"))
    page: Page | None = getattr(_last, "page", None)
    if page is None or page.identity != identity:
        page = _last.page = None  # frees the old trees first, so that the new ones reuse their memory
        page = _last.page = Page(*identity)
    return page


def views_of(document: Document) -> list[View]:
    """What extractors read: the top document, then frames and pop-ups. Empty where the record holds no page."""
    if document.status in (Status.NOT_A_PAGE, Status.UNREADABLE):
        return []
    page = page_of(document)
    return page.views(document) if page.kind in PAGES or document.snapshot.frames else []
