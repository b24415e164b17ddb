"""The cookie jar after loading."""

from docproc_browser.config.settings import Settings
from docproc_browser.schemas.document_pb2 import Document


def extract_cookies(document: Document, settings: Settings) -> None:
    document.ClearField("cookies")
    document.cookies.extend(document.snapshot.cookies)
