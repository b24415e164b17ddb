"""Settings of the extractors."""

import re
from dataclasses import dataclass

from docproc_browser.config.field import setting

_PAIR = re.compile(r"(\*|[a-z][\w.:-]*)@([^\s@=]+)(?:=([\w-]+))?", re.IGNORECASE)


def link_attribute(pair: str) -> tuple[str, str, str]:
    """The element, attribute and kind that ELEMENT@ATTRIBUTE[=KIND] names."""
    match = _PAIR.fullmatch(pair.strip().lower())
    if not match:
        raise ValueError("write it as ELEMENT@ATTRIBUTE or ELEMENT@ATTRIBUTE=KIND, such as img@data-src=image")
    return match[1], match[2], match[3] or "anchor"


@dataclass(frozen=True)
class ExtractionSettings:
    guess_links: bool = setting(False, "add URL-like strings from scripts, comments and text", flag="--guess-links")
    link_attributes: tuple[str, ...] = setting(
        (),
        "more attributes that hold links, as ELEMENT@ATTRIBUTE[=KIND]",
        flag="--link-attribute",
        check=link_attribute,
    )
    max_links: int = setting(100_000, "links in one record", flag="--max-links", minimum=1)
