"""The top document's markup after scripts have run."""

import re

from docproc_browser.config.settings import Settings
from docproc_browser.page.page import page_of, views_of
from docproc_browser.page.tree import FRAME_ATTRIBUTE, HIDDEN_ATTRIBUTE
from docproc_browser.schemas.document_pb2 import Document

_OUR_ATTRIBUTES = re.compile(rf' (?:{FRAME_ATTRIBUTE}="\d+"|{HIDDEN_ATTRIBUTE}="")')


def extract_html(document: Document, settings: Settings) -> None:
    if document.snapshot.frames:
        document.rendered_html = _OUR_ATTRIBUTES.sub("", document.snapshot.frames[0].html)
    elif views_of(document):
        document.rendered_html = page_of(document).decoded[1]
