"""How any extractor adds text and links to a record."""

from collections.abc import Iterable

from docproc_browser.config.settings import Settings
from docproc_browser.record.outcome import add_problem
from docproc_browser.schemas.document_pb2 import Document, Link
from docproc_browser.urls import Resolver

# Links that depend on budgets, heuristics or archives. They give way to any other, and the checksum leaves them out.
UNCERTAIN_ORIGINS = ("interaction", "sheet", "guess")


def add_text(document: Document, text: str, url: str = "") -> None:
    """Appends `text` on lines of its own, unless it is there. With a `url`, a text part says where it is from."""
    whole = document.text
    if url:
        present = any(part.url == url and whole[part.start : part.end] == text for part in document.text_parts)
    else:
        present = f"\n{text}\n" in f"\n{whole}\n"
    if text and not present:
        document.text = whole = f"{whole}\n{text}" if whole else text
        if url:
            document.text_parts.add(url=url, start=len(whole) - len(text), end=len(whole))


def add_links(document: Document, settings: Settings, links: Iterable[Link]) -> None:
    """Appends those links whose address is valid and new. Relative addresses resolve against the record's URL."""
    resolve = Resolver(document.url)
    known = {link.url: link for link in document.links}
    for link in links:
        url = resolve(link.url)
        held = known.get(url)
        if not url or (held is not None and (held.origin not in UNCERTAIN_ORIGINS or link.origin in UNCERTAIN_ORIGINS)):
            continue
        if held is None:
            if len(known) >= settings.extraction.max_links:
                report_too_many_links(document, settings)
                return
            held = known[url] = document.links.add()
        held.CopyFrom(link)
        held.url = url


def report_too_many_links(document: Document, settings: Settings) -> None:
    limit = settings.extraction.max_links
    add_problem(document, "too_many_links", f"only the first {limit} links are kept; --max-links raises the limit")
