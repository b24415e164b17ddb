"""Removes links from a record."""

from collections.abc import Callable

from docproc_browser.schemas import Document, Link


def keep_links(document: Document, wanted: Callable[[Link], bool]) -> None:
    kept = [link for link in document.links if wanted(link)]
    if len(kept) < len(document.links):
        document.ClearField("links")
        document.links.extend(kept)
