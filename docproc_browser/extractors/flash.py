"""The metadata, text and links of a Flash file, or of the movies that a page embeds."""

from docproc_browser.config.settings import Settings
from docproc_browser.extractors.additions import add_links, add_text
from docproc_browser.page.page import page_of
from docproc_browser.record.classify import is_swf
from docproc_browser.record.guard import Guard
from docproc_browser.record.outcome import add_problem
from docproc_browser.schemas.document_pb2 import Document, Link, Status
from docproc_browser.schemas.flash_pb2 import Flash
from docproc_browser.schemas.snapshot_pb2 import EmbeddedMovie
from docproc_browser.urls import Resolver


def extract_flash(document: Document, settings: Settings) -> None:
    document.ClearField("flash")
    document.ClearField("movies")
    if not settings.flash.enabled or document.status == Status.UNREADABLE:
        return
    content = page_of(document).body
    if isinstance(content, bytes) and is_swf(content):
        document.flash.CopyFrom(_join(document, settings, content, None))
        document.title = document.flash.xmp.title
    guard = Guard(document, "flash")
    for embedded in (movie for movie in document.snapshot.movies if is_swf(movie.content)):
        with guard(embedded.url):
            metadata = _join(document, settings, embedded.content, embedded)
            metadata.url = embedded.url
            if metadata not in document.movies:  # one file may be placed twice, with different FlashVars
                document.movies.append(metadata)
    problems = document.diagnostics.problems
    if document.status == Status.RENDERED and any(problem.code.startswith("flash_") for problem in problems):
        document.status = Status.PARTIAL


def _join(document: Document, settings: Settings, content: bytes, embedded: EmbeddedMovie | None) -> Flash:
    from docproc_browser.flash.movie import read_movie  # most records hold no movie

    mark, flash_vars = (embedded.url, embedded.flash_vars) if embedded else ("", "")
    movie = read_movie(content, settings.flash, mark or document.url, flash_vars)
    if settings.flash.text:
        add_text(document, "\n".join(movie.lines), mark)
    if settings.flash.links:
        resolve = Resolver(embedded.base_url if embedded else document.url)
        # The record holds an address once, and a crawler must not miss a page for its being loaded too.
        links = [
            Link(
                url=url,
                text=target.text,
                kind="navigation" if target.navigates else "request",
                resource=not target.navigates,
                origin="flash",
                method=target.method,
                frame=mark,
            )
            for target in sorted(movie.links, key=lambda target: not target.navigates)
            if (url := resolve(target.url))
        ]
        add_links(document, settings, links)
    for code, message in movie.problems:
        add_problem(document, code, f"{mark}: {message}" if mark else message)
    return movie.metadata
