"""The Render step: loads a record's page and attaches what extractors need."""

from docproc_browser.config.settings import Settings
from docproc_browser.native.lexbor.parser import MarkupLimitError
from docproc_browser.page.page import Page, page_of
from docproc_browser.page.tree import release_large_tree
from docproc_browser.protocol.job import STOPS, Job
from docproc_browser.record.classify import FLASH, HTML, PAGES
from docproc_browser.record.guard import Guard
from docproc_browser.record.outcome import RENDER_ERROR, add_problem, end
from docproc_browser.renderer import preload
from docproc_browser.renderer.activity import is_active
from docproc_browser.renderer.dependencies import Dependencies
from docproc_browser.renderer.engine.engine import Engine
from docproc_browser.renderer.engine.source import Source
from docproc_browser.renderer.fallback import is_blanked, is_wiped, noscript_counts
from docproc_browser.renderer.movies import attach_movies
from docproc_browser.renderer.sheet_links import attach_sheet_links
from docproc_browser.schemas.document_pb2 import Document, Status
from docproc_browser.urls import join, origin_of


def render(document: Document, job: Job, settings: Settings, engine: Engine, dependencies: Dependencies) -> None:
    """Sets the status, the snapshot and the diagnostics of a record that holds no earlier output."""
    page = page_of(document)
    if _refusal(document, page, settings):
        return
    if page.kind not in PAGES:
        document.status = Status.RENDERED if page.kind == FLASH and settings.flash.enabled else Status.NOT_A_PAGE
        return
    try:
        needs_engine = _needs_engine(page, job, settings)
    except MarkupLimitError as error:
        end(document, Status.UNREADABLE, error.code, str(error))
        return
    if page.xml_error:
        add_problem(document, "malformed_xml", f"read as HTML, because: {page.xml_error}")
    document.status = Status.FALLBACK if job.falls_back else Status.RENDERED
    if needs_engine and not job.falls_back:
        _run_scripts(document, page, job, engine, dependencies)
    _finish(document, page, settings, dependencies)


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


def _needs_engine(page: Page, job: Job, settings: Settings) -> bool:
    tree, browser = page.served.tree, settings.browser
    is_asked_for = job.scripts or browser.drop_hidden_text or settings.javascript.page_preprocessor
    is_explorer = browser.type == "InternetExplorer"
    return bool(is_asked_for) or is_active(tree, interact=job.interact, conditional_comments=is_explorer)


def _run_scripts(document: Document, page: Page, job: Job, engine: Engine, dependencies: Dependencies) -> None:
    encoding, markup = page.decoded
    kind = HTML if page.xml_error else page.kind
    data = page.served.tree.data if kind == HTML else markup.encode(errors="replace")
    dependencies.expect(preload.in_document(page.served, frames=not dependencies.live))
    release_large_tree()
    engine.run(Source(page.url, origin_of(page.url), kind, encoding, data), job, dependencies, document)
    if dependencies.limit_reached:  # the list of missing dependencies may have been full by then
        add_problem(document, "limit_reached", dependencies.limit_reached)
    if not document.snapshot.frames:
        document.ClearField("snapshot")
        dependencies.roll_back()
        document.status = Status.FALLBACK
        return
    if job.halt_at or job.skipped or dependencies.limit_reached:
        document.status = Status.PARTIAL
    try:
        page.views(document)
    except MarkupLimitError as error:
        _fall_back(document, error.code, f"in the page that scripts built, {error}")


def _finish(document: Document, page: Page, settings: Settings, dependencies: Dependencies) -> None:
    guard = Guard(document, "render", RENDER_ERROR)  # the page stands without any of these steps
    with guard("movies"):
        attach_movies(document, dependencies, settings, guard)
    if dependencies.lacks_any and document.status == Status.RENDERED:
        document.status = Status.PARTIAL
    failed = document.status != Status.RENDERED or bool(document.diagnostics.script_errors)
    if document.snapshot.frames:
        with guard("comparison with the served page"):
            _keep_if_better(document, page, failed)
    with guard("<noscript>"):
        if noscript_counts(page.served, page.views(document), failed=failed or document.status == Status.FALLBACK):
            document.snapshot.noscript = True
    if settings.page.sheet_links:
        with guard("sheet links"):
            attach_sheet_links(document, page.views(document), dependencies, guard)


def _keep_if_better(document: Document, page: Page, failed: bool) -> None:
    rendered = page.views(document)
    stopped = any(problem.code in STOPS for problem in document.diagnostics.problems)
    if is_blanked(page.served, rendered):
        _fall_back(document, "blanked", "scripts left the page without text")
    elif failed and is_wiped(page.served, rendered, stopped=stopped):
        _fall_back(document, "wiped", "scripts removed the served content, and then failed or lacked a dependency")


def _fall_back(document: Document, code: str, message: str) -> None:
    del document.snapshot.frames[:]
    end(document, Status.FALLBACK, code, message)
