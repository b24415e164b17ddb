"""Settings of the filter chain."""

from dataclasses import dataclass

from docproc_browser.config.field import setting


@dataclass(frozen=True)
class FilterSettings:
    installed: bool = setting(
        False,
        "also run every filter that an installed package offers by entry point",
        xml="filters/installed",
        flag="--installed-filters",
        neutral=True,  # the filters that it finds are fingerprinted themselves
    )
