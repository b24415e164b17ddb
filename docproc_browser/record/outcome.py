"""Records why work on a record ended, and clears what an earlier run left in it."""

from collections.abc import Callable
from traceback import format_exception_only

from google.protobuf.message import Message

from docproc_browser.record.tracebacks import hide_credentials, log_in_full
from docproc_browser.schemas import Document, Problem, Status
from docproc_browser.urls import without_credentials

# Users' code may call sys.exit(), which must not take the worker and its other records with it.
USER_FAULTS = (Exception, SystemExit)
MAX_MESSAGE = 1000
# Our own code raised, in an extractor or in an optional part of rendering, and the rest of the record stands.
EXTRACTOR_ERROR, RENDER_ERROR = "extractor_error", "render_error"

# The codes of problems found while a record was read. They describe the input, so processing keeps them.
INPUT_PROBLEMS = frozenset({"bad_field", "damaged_input", "damaged_record", "unresolved_revisit"})

PAGES = frozenset({Status.RENDERED, Status.PARTIAL, Status.FALLBACK})
READ = PAGES | {Status.NOT_A_PAGE}

_FIRST_OUTPUT = Document.SCHEMA_VERSION_FIELD_NUMBER
_OUTPUTS = [field.name for field in Document.DESCRIPTOR.fields if field.number >= _FIRST_OUTPUT]
_EXTRACTED = [name for name in _OUTPUTS if name not in ("status", "diagnostics", "snapshot")]
# A renderer gives these, and the snapshot.
RESULT_FIELDS = [name for name in _OUTPUTS if name not in ("schema_version", "fingerprint", "cookies", "snapshot")]
_NOT_RESULTS = [field.name for field in Document.DESCRIPTOR.fields if field.name not in (*RESULT_FIELDS, "snapshot")]
EXTRACTION_PROBLEMS = (EXTRACTOR_ERROR, "extractor_limit", "too_many_links")


def end(document: Document, status: Status, code: str, message: str) -> None:
    document.status = status
    add_problem(document, code, message)


def add_problem(document: Document, code: str, message: str) -> None:
    """Says it once, however often the record is extracted."""
    # Protobuf refuses lone surrogates, which an exception's text may hold.
    problem = Problem(code=code, message=message[:MAX_MESSAGE].encode(errors="replace").decode())
    if problem not in document.diagnostics.problems:
        document.diagnostics.problems.append(problem)


def remove_problems(document: Document, is_stale: Callable[[Problem], bool]) -> None:
    problems = document.diagnostics.problems
    for stale in list(filter(is_stale, problems)):
        problems.remove(stale)


def describe(error: BaseException, url: str = "") -> str:
    """The error in one line. Its traceback is logged, with the `url` of the record that met it."""
    log_in_full(error, f"the error in {without_credentials(url)}" if url else "the error")
    return hide_credentials(format_exception_only(error)[-1].strip())


def clear_output(document: Document) -> None:
    """Leaves the input, with what its reader found wrong. A record that could not be read stays UNREADABLE."""
    if not document.status and not document.schema_version:
        return
    problems = [problem for problem in document.diagnostics.problems if problem.code in INPUT_PROBLEMS]
    unreadable = document.status == Status.UNREADABLE and (problems or not document.schema_version)
    if not unreadable:
        _clear(document, _OUTPUTS)
        document.diagnostics.problems.extend(problems)


def clear_extraction(document: Document) -> None:
    """Leaves the input and what rendering gave."""
    _clear(document, _EXTRACTED)
    _clear(document.diagnostics, ["text_gained", "links_gained", "elapsed_ms"])
    remove_problems(document, lambda problem: problem.code in EXTRACTION_PROBLEMS)


def keep_result(document: Document, *, with_snapshot: bool) -> None:
    """Leaves only what a renderer gives."""
    _clear(document, _NOT_RESULTS if with_snapshot else [*_NOT_RESULTS, "snapshot"])


def _clear(message: Message, names: list[str]) -> None:
    for name in names:
        message.ClearField(name)
