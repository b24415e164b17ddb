"""XML documents and XSLT.

A parsed document is a flat list in tree order, which web/xml/parsing.js builds:

- "text"
- [qualified name, namespace, attributes, the namespaces of those that have one]: an element, whose children follow
  up to a 0
- ["#comment" | "#cdata-section", data], ["#instruction", target, data] or ["#doctype", name, public id, system id]
"""

import re
from typing import Any

import orjson
from lxml import etree

from docproc_browser.page.xml import XmlError, parse_xml
from docproc_browser.renderer.engine.realm import Realm
from docproc_browser.renderer.services import service
from docproc_browser.renderer.services.frames import own_source

_XML_NS = "http://www.w3.org/XML/1998/namespace"
_XMLNS_NS = "http://www.w3.org/2000/xmlns/"
_XSL = "{http://www.w3.org/1999/XSL/Transform}"
# lxml joins a CDATA section with the text around it, so each is put between two of these instructions.
_CDATA_START, _CDATA_END = "docproc-cdata", "docproc-cdata-end"
_LITERAL = re.compile(r"<!--.*?(?:-->|\Z)|<\?.*?(?:\?>|\Z)|(<!\[CDATA\[).*?(?:\]\]>|\Z)", re.DOTALL)
_NO_ACCESS = etree.XSLTAccessControl.DENY_ALL  # type: ignore[attr-defined]
# These read the real clock and unseeded random numbers. Chromium has neither.
_UNREPEATABLE_EXTENSIONS = re.compile(r"http://exslt\.org/(?=dates-and-times|math)")
_HTML_START = re.compile(r"\s*(?:<!DOCTYPE[^>]*>\s*)?<html\b", re.IGNORECASE)


@service
def parse(_realm: Realm, text: str) -> list[Any] | str:
    """The description, or why the document is not well-formed."""
    if "<![CDATA[" in text:
        text = _LITERAL.sub(
            lambda found: f"<?{_CDATA_START}?>{found[0]}<?{_CDATA_END}?>" if found[1] else found[0], text
        )
    try:
        root = parse_xml(text)
    except XmlError as error:
        return str(error)
    items: list[Any] = []
    about: Any = root.getroottree().docinfo
    if about.internalDTD is not None:
        items.append(("#doctype", about.internalDTD.name, about.public_id or "", about.system_url or ""))
    for node in (*reversed(list(root.itersiblings(preceding=True))), root, *root.itersiblings()):
        _describe(node, {}, items)
    return items


@service
def parse_source(realm: Realm, source: int) -> list[Any] | str:
    return parse(realm, own_source(realm, source).markup.decode())


@service
def transform(
    _realm: Realm, stylesheet: str, source: str, parameters: str, prefers_html: bool
) -> tuple[str, str] | None:
    """The output method and the output, or None if the transformation fails. `parameters` is a JSON object."""
    values: dict[str, Any] = {name: etree.XSLT.strparam(value) for name, value in orjson.loads(parameters).items()}
    try:
        sheet = parse_xml(_UNREPEATABLE_EXTENSIONS.sub("urn:unsupported:", stylesheet))
        method = next(filter(None, (element.get("method") for element in sheet.iterfind(f"{_XSL}output"))), None)
        if method is None and prefers_html and sheet.tag.startswith(_XSL):
            method = "html"
            etree.SubElement(sheet, f"{_XSL}output", method=method, indent="no")
        run = etree.XSLT(sheet, regexp=False, access_control=_NO_ACCESS)
        output = str(run(parse_xml(source), **values))
    except (ValueError, TypeError, etree.LxmlError):
        return None
    return method or ("html" if _HTML_START.match(output) else "xml"), output


def _describe(node: Any, outer_namespaces: dict[str | None, str], items: list[Any]) -> None:
    """The parser limits the depth to 256."""
    if node.tag is etree.Comment:
        items.append(("#comment", node.text or ""))
    elif node.tag is not etree.ProcessingInstruction:
        namespaces = node.nsmap
        items.append(_describe_element(node, namespaces, outer_namespaces))
        if node.text:
            items.append(node.text)
        for child in node:
            _describe(child, namespaces, items)
        items.append(0)
    elif node.target == _CDATA_START:
        items.append(("#cdata-section", node.tail or ""))
        return
    elif node.target != _CDATA_END:
        items.append(("#instruction", node.target, node.text or ""))
    if node.tail:
        items.append(node.tail)


def _describe_element(element: Any, namespaces: dict[str | None, str], outer: dict[str | None, str]) -> tuple[Any, ...]:
    attributes = {
        f"xmlns:{prefix}" if prefix else "xmlns": uri for prefix, uri in namespaces.items() if outer.get(prefix) != uri
    }
    attribute_namespaces = dict.fromkeys(attributes, _XMLNS_NS)
    for name, value in element.items():
        if name[0] == "{":
            uri, _, local = name[1:].rpartition("}")
            prefixes = (prefix for prefix, known in namespaces.items() if prefix and known == uri)
            name = f"{'xml' if uri == _XML_NS else next(prefixes)}:{local}"
            attribute_namespaces[name] = uri
        attributes[name] = value
    namespace, _, local = element.tag.rpartition("}")
    qualified = f"{element.prefix}:{local}" if element.prefix else local
    return qualified, namespace[1:] or None, attributes, attribute_namespaces or None
