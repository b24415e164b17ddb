"""Named fields, by CSS selector or XPath."""

import json
import math
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import Any

from lxml import etree
from selectolax.lexbor import SelectolaxError

from docproc_browser.config.settings import Settings
from docproc_browser.errors import UserError
from docproc_browser.page.page import views_of
from docproc_browser.page.tree import Tree
from docproc_browser.record.guard import Guard
from docproc_browser.record.outcome import add_problem
from docproc_browser.schemas.document_pb2 import Document

MAX_VALUES = 10_000
MAX_CHARACTERS = 8_000_000  # nested matches repeat each other's text

_XPATH = re.compile(r"xpath:|(?=\.?/|\(|[a-z-]+\()")
_CSS = re.compile(r"(?:css:)?(.*?)(?:::attr\(\s*([^\s)]+)\s*\)|::text)?", re.DOTALL)


def check_queries(**queries: object) -> None:
    if not queries:
        raise UserError('fields needs a name and a selector, such as price=".price"')
    tree = Tree("")
    for name, query in queries.items():
        if not isinstance(query, str):
            raise UserError(f"fields: {name} needs a CSS selector or an XPath, not {query!r}")
        try:
            _evaluate(query, tree, partial(_for_xpath, tree), lambda: None)
        except (SelectolaxError, etree.XPathError):
            language = "XPath 1.0" if _XPATH.match(query.strip()) else "CSS selector"
            raise UserError(f"fields: {name}: {query!r} is not a valid {language}") from None


def extract_fields(document: Document, settings: Settings, /, **queries: str) -> None:
    views = views_of(document)
    if not views:
        return
    tree = views[0].tree
    root = cache(partial(_for_xpath, tree))
    guard = Guard(document, "fields")
    for name, query in queries.items():
        message = f"fields: {name} is cut at {MAX_VALUES} values or {MAX_CHARACTERS} characters"
        guard.forget(name)
        document.fields[name] = "null"
        with guard(name):
            value = _evaluate(query, tree, root, partial(add_problem, document, "extractor_limit", message))
            document.fields[name] = json.dumps(value, ensure_ascii=False)


def _evaluate(query: str, tree: Tree, root: Callable[[], Any], on_limit: Callable[[], None]) -> Any:
    query = query.strip()
    if prefix := _XPATH.match(query):
        result = root().xpath(query[prefix.end() :], smart_strings=False)
        if isinstance(result, float):
            return None if not math.isfinite(result) else int(result) if result.is_integer() else result
        return list(_limited(map(_node_text, result), on_limit)) if isinstance(result, list) else result
    parts = _CSS.fullmatch(query)
    assert parts
    selector, attribute = parts.groups()
    # lexbor gives an element once for each selector of a list that it matches.
    elements = {element.mem_id: element for element in tree.html.css(selector)}.values()
    if attribute:
        values = (element.attrs[attribute] or "" for element in elements if attribute in element.attrs)
        return list(_limited(values, on_limit))
    return list(_limited(map(tree.text_of, elements), on_limit))


def _for_xpath(tree: Tree) -> etree._Element:
    """With the tags that a browser implies, so that paths copied from its tools match."""
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    return etree.fromstring(tree.serialized().encode(), parser)


def _node_text(node: Any) -> str:
    if etree.iselement(node):
        node = node.xpath("string()") if isinstance(node.tag, str) else node.text or ""  # a comment has no name
    return " ".join(str(node).split())


def _limited(values: Iterable[str], on_limit: Callable[[], None]) -> Iterator[str]:
    characters = 0
    for count, value in enumerate(values, 1):
        characters += len(value)
        if count > MAX_VALUES or characters > MAX_CHARACTERS:
            on_limit()
            return
        yield value
