"""The Render step: loads a record's page and attaches what extractors need."""

from __future__ import annotations

from typing import TYPE_CHECKING

from docproc_browser.errors import UserError
from docproc_browser.native.lexbor.parser import MarkupLimitError
from docproc_browser.page.page import Page, page_of
from docproc_browser.protocol.job import Job
from docproc_browser.record.classify import FLASH, HTML, PAGES
from docproc_browser.record.clock import seed_of, start_time
from docproc_browser.record.guard import Guard
from docproc_browser.record.outcome import RENDER_ERROR, end
from docproc_browser.renderer.activity import is_active
from docproc_browser.renderer.fallback import is_blanked, is_wiped, noscript_counts
from docproc_browser.renderer.movies import attach_movies
from docproc_browser.renderer.sheet_links import attach_sheet_links
from docproc_browser.schemas.document_pb2 import Document, Status
from docproc_browser.urls import join

if TYPE_CHECKING:
    from docproc_browser.config.settings import Settings
    from docproc_browser.network.session import Session
    from docproc_browser.supervisor.supervisor import Engine

_STOPS = {"script_timeout", "document_timeout", "memory_limit", "cpu_backstop", "renderer_crashed", "renderer_killed"}
_AFTER_THE_SNAPSHOT = {"interaction_stopped", "field_script_failed"}


def render(
    document: Document,
    engine: Engine,
    session: Session,
    settings: Settings,
    *,
    interact: bool = False,
    scripts: tuple[tuple[str, str], ...] = (),
) -> None:
    """Sets the status, the snapshot and the diagnostics of a record that holds no earlier output."""
    page = page_of(document)
    if _refusal(document, page, settings):
        return
    session.now = start_time(document)
    if page.kind in PAGES:
        try:
            _load(document, page, engine, session, settings, interact, scripts)
        except MarkupLimitError as error:
            document.ClearField("snapshot")
            end(document, Status.UNREADABLE, error.code, str(error))
    else:
        document.status = Status.RENDERED if page.kind == FLASH and settings.flash.enabled else Status.NOT_A_PAGE
        session.report(document)


def _refusal(document: Document, page: Page, settings: Settings) -> bool:
    limit = settings.page.max_size
    if not document.WhichOneof("body"):
        end(document, Status.UNREADABLE, "no_content", "the record has neither content nor content_base64")
    elif page.damage:
        end(document, Status.UNREADABLE, page.damage.reason, page.damage.message)
    elif page.kind not in PAGES:
        return False
    elif not join(page.url, page.url):
        end(
            document,
            Status.UNREADABLE,
            "bad_url",
            f"{page.url[:200]!r} is not an absolute URL, such as https://example.org/",
        )
    elif len(page.body) > limit << 20:
        end(
            document,
            Status.UNREADABLE,
            "too_large",
            f"the page is larger than {limit} MB; --max-page-size raises the limit",
        )
    return document.status == Status.UNREADABLE


def _load(
    document: Document,
    page: Page,
    engine: Engine,
    session: Session,
    settings: Settings,
    interact: bool,
    scripts: tuple[tuple[str, str], ...],
) -> None:
    served, diagnostics, browser = page.served, document.diagnostics, settings.browser
    if page.xml_error:
        diagnostics.problems.add(code="malformed_xml", message=f"read as HTML, because: {page.xml_error}")
    document.status = Status.RENDERED
    if (
        scripts
        or browser.drop_hidden_text
        or settings.javascript.page_preprocessor
        or is_active(served.tree, interact=interact, conditional_comments=browser.type == "InternetExplorer")
    ):
        encoding, markup = page.decoded
        kind = HTML if page.xml_error else page.kind
        data = served.tree.data if kind == HTML else markup.encode(errors="replace")
        job = Job(page.url, data, encoding, kind, session.now * 1000, seed_of(page.url), interact, scripts)
        _run(document, page, engine, session, job)
    guard = Guard(document, "render", RENDER_ERROR)  # the page stands without any of the steps below
    with guard("movies"):
        attach_movies(document, session, settings, guard)
    session.report(document)

    if diagnostics.missing_dependencies and document.status == Status.RENDERED:
        document.status = Status.PARTIAL
    failed = document.status != Status.RENDERED or bool(diagnostics.script_errors)
    if document.snapshot.frames:
        with guard("comparison with the served page"):
            _keep_if_better(document, page, failed)
    with guard("<noscript>"):
        if noscript_counts(served, page.views(document), failed=failed or document.status == Status.FALLBACK):
            document.snapshot.noscript = True
    if settings.page.sheet_links:
        with guard("sheet links"):
            attach_sheet_links(document, page.views(document), session, guard)


def _run(document: Document, page: Page, engine: Engine, session: Session, job: Job) -> None:
    earlier = len(document.diagnostics.problems)
    roll_back = session.checkpoint()
    try:
        engine.run(job, session, document)
    except UserError:
        raise
    except Exception as error:
        Guard(document, "render", RENDER_ERROR).report(error, "scripts")
    if not document.snapshot.frames:
        document.ClearField("snapshot")
        roll_back()
        document.status = Status.FALLBACK
        return
    problems = document.diagnostics.problems[earlier:]  # in the order of events
    if problems and problems[0].code not in _AFTER_THE_SNAPSHOT:
        document.status = Status.PARTIAL
    try:
        page.views(document)
    except MarkupLimitError as error:
        _fall_back(document, error.code, f"in the page that scripts built, {error}")


def _keep_if_better(document: Document, page: Page, failed: bool) -> None:
    rendered = page.views(document)
    stopped = any(problem.code in _STOPS for problem in document.diagnostics.problems)
    if is_blanked(page.served, rendered):
        _fall_back(document, "blanked", "scripts left the page without text")
    elif failed and is_wiped(page.served, rendered, stopped=stopped):
        _fall_back(document, "wiped", "scripts removed the served content, and then failed or lacked a dependency")


def _fall_back(document: Document, code: str, message: str) -> None:
    del document.snapshot.frames[:]
    end(document, Status.FALLBACK, code, message)
