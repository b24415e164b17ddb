"""Gives document records what a browser would have seen."""

from importlib import import_module
from typing import TYPE_CHECKING

from docproc_browser.version import VERSION as __version__

if TYPE_CHECKING:
    from docproc_browser.browser.browser import Browser
    from docproc_browser.config.settings import Settings
    from docproc_browser.schemas import Document, Status

__all__ = ["Browser", "Document", "Settings", "Status", "__version__"]

# Imported on first use: renderer processes and `--help` need none of them.
_HOMES = {"Browser": "browser.browser", "Settings": "config.settings", "Document": "schemas", "Status": "schemas"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
