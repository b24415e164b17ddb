"""The text without navigation and other boilerplate, as trafilatura finds it."""

import warnings
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from docproc_browser.config.settings import Settings
from docproc_browser.errors import UserError
from docproc_browser.page.page import views_of
from docproc_browser.page.tree import HIDDEN_ATTRIBUTE
from docproc_browser.record.outcome import add_problem
from docproc_browser.schemas.document_pb2 import Document

MAX_ELEMENTS = 50_000  # trafilatura's time grows faster than the page


def check_installed() -> None:
    if not find_spec("trafilatura"):
        raise UserError("main_content needs trafilatura: pip install 'docproc-browser[main-content]'")


def extract_main_content(document: Document, settings: Settings) -> None:
    views = views_of(document)
    if not views:
        return
    # A frameset's article is in its frames.
    framed = views[1:] if views[0].tree.elements("frameset") else []
    tree = max((view.tree for view in framed), key=lambda frame: len(frame.text()), default=views[0].tree)
    if tree.size > MAX_ELEMENTS:
        add_problem(document, "extractor_limit", f"main_content: the page has more than {MAX_ELEMENTS} elements")
        return
    hidden = f"//body//*[@{HIDDEN_ATTRIBUTE}]" if settings.browser.drop_hidden_text else None
    document.main_content = _trafilatura().extract(tree.serialized(), include_comments=False, prune_xpath=hidden) or ""


def load_everything() -> None:
    """Reads now the files that trafilatura would read when it first needs them."""
    if find_spec("trafilatura"):
        _trafilatura().extract("<html><body><p>So short a text is tried in every way.</p></body></html>")


@cache
def _trafilatura() -> ModuleType:
    with warnings.catch_warnings(action="ignore"):  # about its downloader, which we do not use
        return import_module("trafilatura")
