"""What kind of document a record holds (https://mimesniff.spec.whatwg.org/)."""

import re

from docproc_browser.schemas.document_pb2 import Document

HTML, XHTML, SVG, FLASH = "text/html", "application/xhtml+xml", "image/svg+xml", "application/x-shockwave-flash"
PAGES = (HTML, XHTML, SVG)

_UNKNOWN = {"unknown/unknown", "application/unknown", "*/*"}
_ESSENCE = re.compile(r"""[\s"']*([\w.+*-]+/[\w.+*-]+)""")
_SNIFFED_LENGTH = 2048
_BINARY_SIGNATURES = (b"%PDF-", b"\x89PNG", b"GIF87a", b"GIF89a", b"\xff\xd8\xff", b"PK\x03\x04", b"\x1f\x8b\x08")
_SWF_START = re.compile(rb"[FCZ]WS.{0,4}[\x00-\x08\x0b\x0c\x0e-\x1f]", re.DOTALL)
_BINARY_BYTE = re.compile(rb"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_XML_ROOT = re.compile(rb"<(?:[\w.-]+:)?([a-zA-Z][\w.-]*)([^>]*)")
_XML_COMMENT = re.compile(rb"<!--.*?(?:-->|$)", re.DOTALL)
_TAG = re.compile(rb"<(?:!doctype html|!--|/?[a-z][a-z\d-]*[\s/>])", re.IGNORECASE)
_HTML_START = re.compile(
    rb"<(?:!doctype html|html|(?:head|script|iframe|h1|div|font|table|a|style|title|b|body|br|p)[ >])", re.IGNORECASE
)
_DATA_FILE = re.compile(r"[^?#]*\.(?:m?js|json|css|txt|csv|xml|rss|atom)(?:[?#]|$)", re.IGNORECASE)


def header_values(document: Document, name: str) -> list[str]:
    """The values of the headers with this lower-case name."""
    return [header.value for header in document.headers if header.name.lower() == name]


def declared_type(document: Document) -> str:
    """The content type as given, with its parameters. Of several headers, browsers take the last."""
    return document.content_type or "".join(header_values(document, "content-type")[-1:])


def classify(body: str | bytes, content_type: str, url: str) -> str:
    """One of PAGES, FLASH, or "" for anything else."""
    head = body[:_SNIFFED_LENGTH]
    if isinstance(head, str):
        head = head.encode()
    elif is_swf(head):
        return FLASH
    if head.startswith(_BINARY_SIGNATURES):
        return ""
    declared = _ESSENCE.match(content_type)
    essence = declared[1].lower() if declared else ""
    if essence in PAGES:
        return essence
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        head = head.decode("utf-16", "replace").encode()
    if essence in ("text/xml", "application/xml"):
        return _by_xml_root(head)
    return _sniffed(head.removeprefix(b"\xef\xbb\xbf").lstrip(), url) if not essence or essence in _UNKNOWN else ""


def is_swf(data: bytes | memoryview) -> bool:
    """Whether the bytes start as a Flash file does. Text that starts with the same letters does not count."""
    # The version and the length of any movie under 150 MB hold a control character.
    return len(data) >= 8 and bool(_SWF_START.match(data))


def _by_xml_root(head: bytes) -> str:
    root = _XML_ROOT.search(_XML_COMMENT.sub(b"", head))
    if root and root[1] == b"svg":
        return SVG
    return XHTML if root and root[1] == b"html" and b"/1999/xhtml" in root[2] else ""


def _sniffed(head: bytes, url: str) -> str:
    """More generous than the standard: records that hold only a fragment of a page are common."""
    if head.startswith(b"<?xml"):
        return _by_xml_root(head) or (HTML if b"<html" in head.lower() else "")
    if _HTML_START.match(head):
        return HTML
    if _BINARY_BYTE.search(head) or head.startswith((b"{", b"[")) or _DATA_FILE.match(url):
        return ""
    if head.startswith((b"<rss", b"<feed", b"<urlset")):
        return ""
    if head.startswith(b"<svg") and head.rstrip().endswith(b"</svg>"):
        return SVG
    return HTML if _TAG.search(head) else ""
