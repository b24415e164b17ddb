"""The built-in extractors: their names, their order and what each needs."""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

INTERACTION, SCRIPT, SNAPSHOT = "interaction", "script", "snapshot"


@dataclass(frozen=True)
class Entry:
    name: str
    path: str = ""  # MODULE:FUNCTION in this package; none for an entry that only tells Render what to do or keep
    after: tuple[str, ...] = ()  # those of these that are in a chain must come earlier
    requires: tuple[str, ...] = ()  # at least one of these must be in the chain
    default: bool = True
    checker: str = ""  # MODULE:FUNCTION that takes the parameters and raises UserError for what cannot work

    def load(self) -> Callable[..., None] | None:
        """The function. It is imported only now, so that a chain pays for no library that it does not use."""
        return _function(self.path) if self.path else None

    def check(self, parameters: dict[str, Any]) -> None:
        if self.checker:
            _function(self.checker)(**parameters)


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
        Entry("cookies", "cookies:extract_cookies"),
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
