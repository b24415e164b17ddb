"""Ends work on one record, and says why in the record."""

import logging

from docproc_browser.schemas import Document, Status

# Users' code may call sys.exit(), which must not take the worker and its other records with it.
USER_FAULTS = (Exception, SystemExit)
MAX_MESSAGE = 1000

log = logging.getLogger(__name__)


def end(document: Document, status: Status, code: str, message: str) -> None:
    document.status = status
    # Protobuf refuses lone surrogates, which an exception's text may hold.
    document.diagnostics.problems.add(code=code, message=message[:MAX_MESSAGE].encode(errors="replace").decode())


def describe(error: BaseException) -> str:
    """The error in one line. Its traceback goes to the debug log."""
    from traceback import format_exception_only

    log.debug("%s raised", type(error).__name__, exc_info=error)
    return format_exception_only(error)[-1].strip()
