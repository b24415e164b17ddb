"""The built-in extractors: their names, their order and what each needs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name
from typing import Any

from docproc_browser.config.component import Component
from docproc_browser.config.plugins import parameters_for
from docproc_browser.config.settings import Settings
from docproc_browser.errors import UserError
from docproc_browser.record.guard import Guard
from docproc_browser.record.outcome import PAGES, READ
from docproc_browser.schemas import Document

INTERACTION, SCRIPT, SNAPSHOT = "interaction", "script", "snapshot"


@dataclass(frozen=True)
class Entry:
    name: str
    path: str = ""  # MODULE:FUNCTION in this package; none for an entry that only tells Render what to do or keep
    after: tuple[str, ...] = ()  # those of these that are in a chain must come earlier
    requires: tuple[str, ...] = ()  # at least one of these must be in the chain
    default: bool = True
    checker: str = ""  # MODULE:FUNCTION that takes the parameters and raises UserError for what cannot work
    in_renderer: bool = True

    def check(self, component: Component) -> dict[str, Any]:
        """Its parameters. The extractor itself is not imported, because the worker is not to load a parser."""
        checker: Callable[..., None] = _function(self.checker) if self.checker else lambda: None
        parameters = parameters_for(checker, component)
        try:
            checker(**parameters)
        except UserError as error:
            raise component.error(str(error)) from None
        return parameters

    def run(self, document: Document, settings: Settings, parameters: Mapping[str, Any]) -> None:
        """An error becomes a problem of the record."""
        if self.path and applies(self.name, document):
            guard = Guard(document, self.name)
            if not parameters:  # with them it may stand in a chain twice, and the errors may be its twin's
                guard.forget()
            with guard():
                _function(self.path)(document, settings, **parameters)


def applies(name: str, document: Document) -> bool:
    """What is no page may still have links in its headers, as a redirect does."""
    return document.status in (READ if name == "links" else PAGES)


@cache
def _function(path: str) -> Callable[..., None]:
    function: Callable[..., None] = resolve_name(f"{__package__}.{path}")
    return function


EXTRACTORS = {
    entry.name: entry
    for entry in (
        Entry("text", "text:extract_text"),
        Entry(INTERACTION, requires=("links",)),
        Entry("links", "links:extract_links"),
        Entry("flash", "flash:extract_flash", after=("text", "links")),
        Entry("cookies", "cookies:extract_cookies", in_renderer=False),
        Entry("metadata", "metadata:extract_metadata"),
        Entry("html", "html:extract_html", default=False),
        Entry(
            "main_content",
            "main_content:extract_main_content",
            default=False,
            checker="main_content:check_installed",
        ),
        Entry("fields", "fields:extract_fields", default=False, checker="fields:check_queries"),
        Entry(SCRIPT, "script:extract_script_values", default=False, checker="script:page_scripts"),
        Entry("checksum", "checksum:extract_checksum", ("text", "links", "flash"), ("text", "links", "flash")),
        Entry(SNAPSHOT, default=False),
    )
}
DEFAULT_CHAIN = tuple(name for name, entry in EXTRACTORS.items() if entry.default)
