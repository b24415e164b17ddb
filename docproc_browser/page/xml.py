"""The one parse of untrusted XML: it reads no file, uses no network and bounds what entities expand to."""

import re
from html.entities import html5
from typing import Any

from lxml import etree

_ENTITY_NAME = re.compile(r"&(\w+;)")
_XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
# HTML reads a comment in these as text.
_RAW_TEXT = [
    f"{{*}}{name}" for name in ("title", "script", "style", "textarea", "xmp", "iframe", "noscript", "noframes")
]
_PREDEFINED = {"amp;", "lt;", "gt;", "quot;", "apos;"}


class XmlError(ValueError):
    """The document is not well-formed or passes a limit. The message gives the place."""


class _HtmlEntities(etree.Resolver):
    """Answers for every external DTD: with HTML's named entities for XHTML and MathML, else with nothing."""

    def __init__(self, text: str) -> None:
        self._text = text

    def resolve(self, url: str | None, public_id: str | None, context: Any) -> Any:  # type: ignore[override]
        known = public_id is not None and ("XHTML" in public_id or "MathML" in public_id)
        names = (set(_ENTITY_NAME.findall(self._text)) & html5.keys()) - _PREDEFINED if known else ()
        declarations = "".join(
            f'<!ENTITY {name[:-1]} "{"".join(f"&#38;#{ord(character)};" for character in html5[name])}">'
            for name in names
        )
        return self.resolve_string(declarations + " ", context, base_url=None)


def parse_xml(source: str | bytes) -> etree._Element:
    """The root element. Text is taken as already decoded; bytes follow their BOM and XML declaration."""
    text = source if isinstance(source, str) else source.replace(b"\0", b"").decode("latin-1")  # only for scanning
    parser = etree.XMLParser(
        encoding="utf-8" if isinstance(source, str) else None,
        load_dtd=True,
        resolve_entities="internal",  # type: ignore[arg-type]
        no_network=True,
        strip_cdata=False,
        collect_ids=False,
    )
    parser.resolvers.add(_HtmlEntities(text))
    try:
        return etree.fromstring(source.encode(errors="replace") if isinstance(source, str) else source, parser)
    except etree.XMLSyntaxError as error:
        raise XmlError(error.msg) from None


def as_html(root: etree._Element) -> str:
    """HTML that parses to the tree of this XHTML or SVG document, whose namespaces are taken off on the way."""
    etree.strip_tags(root, etree.ProcessingInstruction)  # HTML would end one at its first ">"
    for comment in root.iter(etree.Comment):
        if (comment.text or "").startswith((">", "->")):  # and such a comment at once
            comment.text = f" {comment.text}"
    for element in list(root.iter(*_RAW_TEXT)):
        etree.strip_tags(element, etree.Comment)
    for node in root.iter():
        node.tail = node.tail  # turns CDATA sections into plain text
    for element in root.iter(etree.Element):
        element.tag = etree.QName(element).localname
        if (address := element.get(_XLINK_HREF)) is not None and element.get("href") is None:
            element.set("href", address)  # HTML would know it only by the usual prefix
        # Inside <foreignObject> or <title>, HTML would leave a <div/> open. An end tag would double a <br/>.
        element.text = element.text or (None if element.tag == "br" else "")
    etree.cleanup_namespaces(root)
    # Inside <svg> the HTML parser reads as XML does: tags close themselves and scripts are escaped.
    return etree.tostring(root, encoding="unicode", method="xml" if root.tag == "svg" else "html")
