"""What a page says of itself."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from docproc_browser.config.settings import Settings
from docproc_browser.extractors.references import header_references
from docproc_browser.page.page import View, views_of
from docproc_browser.record.classify import header_values
from docproc_browser.record.guard import Guard
from docproc_browser.record.plain import too_deep
from docproc_browser.schemas.document_pb2 import Document
from docproc_browser.urls import Resolver

_OPEN_GRAPH_URL = re.compile(r"url|(?:image|video|audio)(?::(?:url|secure_url))?")
_DIRECTIVES_WITH_VALUES = ("max-", "unavailable_after")
_DIRECTIVE = re.compile(r"unavailable_after\s*:(?:\s*[a-z]+,)?[^,]*|[\w-]+\s*+:\s*[^\s,;]*|[\w-]+")
_COMMENTED_OUT = re.compile(r"\A(?:\s|//|/\*|\*/|<!--|<!\[CDATA\[)*")


def extract_metadata(document: Document, settings: Settings) -> None:
    document.ClearField("metadata")
    views = views_of(document)
    if not views:
        return
    view, metadata, guard = views[0], document.metadata, Guard(document, "metadata")
    named: dict[str, list[str]] = {}
    with guard("<meta>"):
        named = _meta_contents(view)
    metadata.description = next(iter(named.get("description", ())), "")
    with guard("language"):
        metadata.language = _language(document, view, named)
    with guard("canonical"):
        metadata.canonical = next(filter(None, _canonical_urls(document, view)), "")
    with guard("robots"):
        robots = named.get("robots", []) + header_values(document, "x-robots-tag")
        metadata.robots.extend(dict.fromkeys(each for value in robots for each in _directives(value.lower())))
    for name, (content, *_) in named.items():
        if name.startswith("og:"):
            with guard(name):
                is_url = _OPEN_GRAPH_URL.fullmatch(name, 3)
                metadata.open_graph[name[3:]] = (is_url and view.resolve(content)) or content
    for script in view.tree.elements("script"):
        if (script.attrs.get("type") or "").strip().lower().startswith("application/ld+json"):
            with guard("json_ld"):
                metadata.json_ld.extend(_json_ld(script.text()))


def _meta_contents(view: View) -> dict[str, list[str]]:
    named: dict[str, list[str]] = {}
    for meta in view.tree.elements("meta"):
        attributes = meta.attributes
        if content := " ".join((attributes.get("content") or "").split()):
            for name in filter(None, map(attributes.get, ("name", "property", "http-equiv"))):
                named.setdefault(name.strip().lower(), []).append(content)
    return named


def _language(document: Document, view: View, named: dict[str, list[str]]) -> str:
    root = view.tree.root.attributes
    languages = [root.get("lang"), root.get("xml:lang"), *named.get("content-language", ())]
    language = next(filter(None, languages + header_values(document, "content-language")), "")
    return language.partition(",")[0].strip()


def _canonical_urls(document: Document, view: View) -> Iterator[str]:
    for link in view.tree.elements("link"):
        if "canonical" in (link.attrs.get("rel") or "").lower().split() and (href := link.attrs.get("href")):
            yield view.resolve(href)
    for reference in header_references(("link", value) for value in header_values(document, "link")):
        if "canonical" in reference.rel.lower().split():
            yield Resolver(document.url)(reference.address)


def _directives(value: str) -> Iterator[str]:
    """Those for every robot: from "somebot:" on, a header speaks to that robot alone."""
    for directive in _DIRECTIVE.findall(value[:2000]):
        name, colon, rest = directive.partition(":")
        if colon and not name.startswith(_DIRECTIVES_WITH_VALUES):
            return
        yield name.strip() + colon + rest.strip()


def _json_ld(block: str) -> Iterator[str]:
    # Lenient as search engines are: real blocks hold raw line breaks, comment marks and a closing semicolon.
    with suppress(ValueError, RecursionError):
        value = json.JSONDecoder(strict=False).raw_decode(_COMMENTED_OUT.sub("", block))[0]
        if isinstance(value, dict | list) and not too_deep(value):
            yield json.dumps(value, ensure_ascii=False, allow_nan=False).encode(errors="replace").decode()
