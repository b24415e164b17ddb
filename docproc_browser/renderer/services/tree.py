"""HTML parsing, and the nodes that are still native. `document` is the number that `open` gave."""

import re
from typing import Any

from selectolax.lexbor import LexborNode

from docproc_browser.native.lexbor import whole_markup
from docproc_browser.native.lexbor.nodes import is_quirks
from docproc_browser.native.quickjs.binding import HostError
from docproc_browser.renderer.engine.realm import Realm
from docproc_browser.renderer.parsing.active_elements import IN_FRAGMENTS
from docproc_browser.renderer.parsing.conditional_comments import resolve_conditional_comments
from docproc_browser.renderer.parsing.html_parser import HtmlParser
from docproc_browser.renderer.parsing.native_tree import EVERYTHING, Items, NativeTree
from docproc_browser.renderer.services import service
from docproc_browser.renderer.services.frames import own_source

MAX_PARSERS = 2000
MAX_FRAGMENT_BYTES = 4 << 20  # a native fragment lasts as long as the page, so those past this are built at once

_LEAST_FRAGMENT_BYTES = 64 << 10  # what lexbor's document for it takes anyway
_CUSTOM_ELEMENT = re.compile(rb"<[a-z][^\s/>-]{0,64}+(?:-|[^\s/>])|[\s\"'/]is\s*=", re.IGNORECASE)

# Only these contexts change how a fragment parses.
_CONTEXTS = frozenset(
    "html head frameset table caption colgroup tbody thead tfoot tr td th select template "  # noqa: SIM905
    "title textarea style script xmp iframe noembed noframes noscript plaintext".split()
)


@service
def open(realm: Realm, source: int | None) -> int:
    parsers = realm.tab.parsers
    if len(parsers) >= MAX_PARSERS:
        raise HostError("RangeError", "too many documents")
    markup = None if source is None else own_source(realm, source).markup
    if markup and realm.tab.page_settings["explorer"]:
        markup = resolve_conditional_comments(markup)
    parsers.append(HtmlParser(markup))
    return len(parsers) - 1


@service
def write(realm: Realm, document: int, level: int, text: str) -> None:
    realm.tab.keep_markup(text)
    realm.tab.parsers[document].write(level, _as_seen(realm, text))


@service
def finish(realm: Realm, document: int) -> None:
    realm.tab.parsers[document].finish()


@service
def advance(realm: Realm, document: int, level: int, text: str, also_active: str) -> list[Any]:
    write(realm, document, level, text)
    return realm.tab.parsers[document].advance(level, also_active)


@service
def children(realm: Realm, document: int, node: int, deep: bool) -> Items:
    return realm.tab.parsers[document].tree.children(node, EVERYTHING if deep else ())


@service
def reveal(realm: Realm, document: int, selector: str, within: str | None) -> Items:
    subtrees = None if within is None else [int(number) for number in within.split()]
    return realm.tab.parsers[document].tree.reveal(selector, subtrees)


@service
def reveal_id(realm: Realm, document: int, name: str) -> Items:
    return realm.tab.parsers[document].tree.reveal_id(name)


@service
def text(realm: Realm, document: int, node: int) -> str:
    return realm.tab.parsers[document].tree.nodes[node - 1].text()


@service
def markup(realm: Realm, document: int, node: int) -> str:
    return realm.tab.parsers[document].tree.nodes[node - 1].inner_html or ""


@service
def parse_fragment(realm: Realm, markup: str, context: str, namespace: str) -> Items:
    holder = _parse_fragment(realm, markup, context, namespace)
    return NativeTree(lasts=False).describe(holder.iter(include_text=True), EVERYTHING) if holder else []


@service
def add_fragment(realm: Realm, markup: str, context: str, namespace: str, document: int) -> Items | None:
    """As `parse_fragment`, but what no script reaches stays in the document's native tree. None where it cannot."""
    tree, data = realm.tab.parsers[document].tree, markup.encode()
    realm.tab.fragment_bytes += max(len(data), _LEAST_FRAGMENT_BYTES)
    if realm.tab.fragment_bytes > MAX_FRAGMENT_BYTES or realm.tab.interacting or _CUSTOM_ELEMENT.search(data):
        return None
    holder = _parse_fragment(realm, markup, context, namespace)
    return tree.add_fragment(holder, IN_FRAGMENTS.below(holder, data)) if holder else []


@service
def parse_document(_realm: Realm, markup: str) -> tuple[Items, bool]:
    """A document that runs no scripts, and whether it is in quirks mode."""
    document = whole_markup.parse_document(markup.encode())
    return NativeTree(lasts=False).describe(document.iter(include_text=True), EVERYTHING), is_quirks(document)


def _parse_fragment(realm: Realm, markup: str, context: str, namespace: str) -> LexborNode | None:
    tag = namespace if namespace != "html" else context if context in _CONTEXTS else "div"
    return whole_markup.parse_fragment(_as_seen(realm, markup).encode(), tag, namespace)


def _as_seen(realm: Realm, markup: str) -> str:
    """A script's markup as this type of browser reads it."""
    return resolve_conditional_comments(markup.encode()).decode() if realm.tab.page_settings["explorer"] else markup
