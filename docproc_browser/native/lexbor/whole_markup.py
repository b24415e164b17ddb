"""Parses the markup that a script gives all at once, as to innerHTML or DOMParser. No markup is an error."""

from functools import cache

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode, SelectolaxError

from docproc_browser.native.lexbor import api as lexbor
from docproc_browser.native.lexbor.nesting import NestingGuard, stays_shallow


def parse_document(data: bytes) -> LexborNode:
    """The node of a document that runs no scripts."""
    document = lexbor.empty_document(scripting=False)[1]
    with lexbor.temporary_parser(scripting=False) as parser:
        guard = NestingGuard(parser)
        if lexbor.begin(parser, document.mem_id) or guard.feed(data, 0, len(data)) or guard.end():
            raise MemoryError
    return document


def parse_fragment(data: bytes, tag: str, namespace: str) -> LexborNode | None:
    """A node that acts as the parent of the new ones, if there are any."""
    if not stays_shallow(data.count(b"<")):
        return _parse_guarded(data, tag)
    try:  # this takes half the time to set up
        return LexborHTMLParser(
            data,
            options=LexborDocumentOptions.WO_EVENTS,
            is_fragment=True,
            fragment_tag=tag,
            fragment_namespace=namespace,
            scripting=True,
        ).root
    except SelectolaxError:
        raise MemoryError from None


def _parse_guarded(data: bytes, context: str) -> LexborNode | None:
    document = lexbor.empty_document(scripting=True)[1]
    with lexbor.temporary_parser(scripting=True) as parser:
        guard = NestingGuard(parser, feed=lexbor.feed_fragment)
        failed = lexbor.begin_fragment(parser, document.mem_id, *_ids_of(context)) or guard.feed(data, 0, len(data))
        if failed or not (root := guard.end(lexbor.end_fragment)):
            raise MemoryError
    lexbor.append(document.mem_id, root)
    return document.first_child


@cache
def _ids_of(context: str) -> tuple[int, int]:
    """lexbor's numbers for the name and the namespace of "svg", "math" or an HTML element."""
    html = LexborHTMLParser("<svg></svg><math>")
    element = html.css_first(context) or html.create_node(context)
    return element.tag_id, lexbor.namespace_of(element.mem_id)
