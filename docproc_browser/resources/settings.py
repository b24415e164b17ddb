"""Settings for finding a page's dependencies."""

from dataclasses import dataclass

from docproc_browser.config.field import setting


@dataclass(frozen=True)
class ResourceSettings:
    archives: tuple[str, ...] = setting((), "archives in which pages find their dependencies", flag="--archive")
    blacklist: tuple[str, ...] = setting((), "regular expressions for URLs never to fetch", flag="--blacklist")
