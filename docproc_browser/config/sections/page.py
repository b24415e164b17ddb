"""Settings of the Render step."""

from dataclasses import dataclass

from docproc_browser.config.field import setting


@dataclass(frozen=True)
class PageSettings:
    max_size: int = setting(32, "MB of markup above which a page is refused", flag="--max-page-size", minimum=1)
    sheet_links: bool = setting(True, "add the addresses in archived style sheets to the links", flag="--sheet-links")
