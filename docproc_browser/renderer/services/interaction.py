"""What simulated interaction asks of the native tree, the link extractor and the report."""

import re
from collections import Counter
from collections.abc import Iterator

import orjson
from selectolax.lexbor import LexborNode

from docproc_browser.extractors.references import RESOURCE_KINDS, element_references, style_references
from docproc_browser.renderer.engine.realm import Realm
from docproc_browser.renderer.parsing.native_tree import Items
from docproc_browser.renderer.services import service
from docproc_browser.urls import Resolver

_HANDLER = re.compile(r' (on[a-z]+)="')
_SAMPLES_OF_A_KIND = 2
_SAMPLES_OF_A_LIKELY_KIND = 10
_LIKELY = re.compile(r"\b(?:id|role|tabindex|data-)").search


def _elements(root: LexborNode) -> Iterator[LexborNode]:
    """A traversal also gives comments and processing instructions, which `paths_to` would describe as elements."""
    return (node for node in root.traverse() if node.is_element_node)


@service
def reveal_controls(realm: Realm, document: int, handlers: str) -> Items:
    """Fields, script URLs, inline handlers and all that scripts added.

    Reading the markup first is cheaper than a selector for each handler.
    """
    tree = realm.tab.parsers[document].tree
    markup = "".join(batch.html or "" for batch in tree.batches)
    selectors = [f"[{name}]" for name in sorted(set(_HANDLER.findall(markup)).intersection(handlers.split()))]
    selectors += [name for name in ("button", "input", "select", "textarea") if f"<{name}" in markup]
    if "cript:" in markup or "CRIPT:" in markup:
        selectors.append('[href*="script:" i]')
    added = tree.paths_to([node for fragment in tree.fragments for node in _elements(fragment)])
    return added + (tree.reveal(",".join(selectors), None) if selectors else [])


@service
def reveal_samples(realm: Realm, document: int, within: str) -> Items:
    """The first few elements of each name, class and set of attributes in these unbuilt subtrees."""
    tree = realm.tab.parsers[document].tree
    seen: Counter[tuple[str | None, ...]] = Counter()
    samples = []
    for number in within.split():
        for node in _elements(tree.nodes[int(number) - 1]):
            attributes = node.attributes
            kind = node.tag, attributes.get("class"), "#" if attributes.get("href") == "#" else "", *attributes
            count = seen[kind] = seen[kind] + 1
            if count <= _SAMPLES_OF_A_KIND or (count <= _SAMPLES_OF_A_LIKELY_KIND and _LIKELY(" ".join(attributes))):
                samples.append(node)
    return tree.paths_to(samples)


@service
def reveal_named(realm: Realm, document: int, name: str) -> Items:
    tree = realm.tab.parsers[document].tree
    named = [node for batch in tree.batches for node in batch.traverse() if node.tag == name]
    return tree.paths_to(named)


@service
def addresses(realm: Realm, tag: str, attributes: str, css: str, foreign: bool, base: str) -> list[list[str]]:
    """The URL, kind and method of each link in one element, whose attributes come as JSON."""
    resolve = Resolver(base, realm.encoding)
    references = [*element_references(tag, orjson.loads(attributes), base, foreign=foreign), *style_references(css)]
    return [[url, each.kind, each.method] for each in references if (url := resolve(each.address))]


@service
def count_observations(realm: Realm) -> int:
    return realm.tab.report.observation_count


@service
def has_found(realm: Realm, known: int, destination: str) -> bool:
    """Whether anything came after the first `known` observations.

    Following a link to its `destination` finds nothing, and neither does the request by which a page counts that.
    """
    new = realm.tab.report.observations_after(known)
    urls = (url for url, kind in new if not destination or (url != destination and kind not in RESOURCE_KINDS))
    return not all(_is_in_snapshot(realm, url) for url in urls)


def _is_in_snapshot(realm: Realm, url: str) -> bool:
    """Looks for the usual spellings in the top document. A wrong no only costs actions."""
    base, markup = realm.tab.report.top or ("", "")
    site, folder = "/".join(base.split("/", 3)[:3]), base[: base.partition("?")[0].rfind("/") + 1]
    spellings = {url.removeprefix(start) for start in ("", site, folder, base.partition("#")[0])}
    return any(f'href="{spelling}"' in markup for spelling in spellings)
