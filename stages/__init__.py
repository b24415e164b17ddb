"""The Beam transforms. Each takes Documents, dicts or Rows, and gives the same kind."""

from docproc_browser.stages.extractors import (
    Checksum,
    ExtractCookies,
    ExtractFields,
    ExtractFlash,
    ExtractHtml,
    ExtractLinks,
    ExtractMainContent,
    ExtractMetadata,
    ExtractScriptValues,
    ExtractText,
)
from docproc_browser.stages.failures import SplitFailures
from docproc_browser.stages.no_repeat import DropRepeatedLinks
from docproc_browser.stages.transforms import Enrich, Extract, Finish, Render

__all__ = [
    "Checksum",
    "DropRepeatedLinks",
    "Enrich",
    "Extract",
    "ExtractCookies",
    "ExtractFields",
    "ExtractFlash",
    "ExtractHtml",
    "ExtractLinks",
    "ExtractMainContent",
    "ExtractMetadata",
    "ExtractScriptValues",
    "ExtractText",
    "Finish",
    "Render",
    "SplitFailures",
]
