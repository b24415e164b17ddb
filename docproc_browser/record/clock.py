"""The time at which a page's clock starts."""

from contextlib import suppress
from datetime import UTC, datetime

from docproc_browser.record.classify import header_values
from docproc_browser.record.coercion import read_time
from docproc_browser.schemas.document_pb2 import Document

DEFAULT_TIME = datetime(2025, 1, 1, 12, tzinfo=UTC)


def start_time(document: Document) -> float:
    """In Unix seconds. Without a fetch time, the server's Date is the next best."""
    if document.fetch_time.strip():
        try:
            return _seconds(document.fetch_time)
        except ValueError as error:
            document.diagnostics.problems.add(code="bad_fetch_time", message=f"fetch_time was ignored: {error}")
    for date in header_values(document, "date"):
        with suppress(ValueError):
            return _seconds(date)
    return DEFAULT_TIME.timestamp()


def _seconds(written: str) -> float:
    return datetime.fromisoformat(read_time(written)).timestamp()
