"""What a filter may define."""

from docproc_browser.resources.messages import Request, Response
from docproc_browser.schemas import Document

STOP_CODE = "filtered"
STOP_MARK = ": stopped the record at "


class Filter:
    """Override the hooks that you need; the others cost nothing. Hooks may be called from several threads.

    Each returns its first argument, changed or not. None stops work on the record, except where a hook says otherwise.
    """

    weight = 500  # lighter filters come first

    def polled(self, document: Document) -> Document | None:
        """The record was taken."""
        return document

    def fetched(self, document: Document) -> Document | None:
        """Its content is there."""
        return document

    def parsed(self, document: Document) -> Document | None:
        """It was loaded, and has its status and snapshot."""
        return document

    def extracted(self, document: Document) -> Document | None:
        """Every extractor has run."""
        return document

    def before_fetch(self, request: Request, document: Document) -> Request | Response | None:
        """Return a response to answer the request, or None to refuse it."""
        return request

    def after_fetch(self, response: Response, request: Request, document: Document) -> Response | None:
        """Return None to withhold the response from the page."""
        return response

    def before_parse(self, document: Document) -> Document | None:
        return document

    def after_parse(self, document: Document) -> Document | None:
        return document

    def before_extractor(self, document: Document, name: str) -> Document | None:
        """Return None to skip this extractor for this record."""
        return document

    def after_extractor(self, document: Document, name: str) -> Document | None:
        return document


HOOKS = tuple(name for name, member in vars(Filter).items() if callable(member))


def stopped_by(document: Document) -> str:
    """The name of the filter that stopped work on this record, or ""."""
    stops = (problem.message for problem in document.diagnostics.problems if problem.code == STOP_CODE)
    return next(stops, "").partition(STOP_MARK)[0]
