"""Filters change or stop a record between steps, and around each fetch, parse and extractor."""

from docproc_browser.filters.base import Filter, stopped_by
from docproc_browser.filters.no_repeat import NoRepeat
from docproc_browser.filters.request_headers import RequestHeaders
from docproc_browser.filters.scope import Scope
from docproc_browser.filters.statistics import Statistics

__all__ = ["Filter", "NoRepeat", "RequestHeaders", "Scope", "Statistics", "stopped_by"]
