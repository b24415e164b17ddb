"""A checksum that changes only when the text or the set of links does."""

from hashlib import sha256

from docproc_browser.config.settings import Settings
from docproc_browser.extractors.additions import UNCERTAIN_ORIGINS
from docproc_browser.schemas.document_pb2 import Document


def extract_checksum(document: Document, settings: Settings) -> None:
    urls = sorted(link.url for link in document.links if link.origin not in UNCERTAIN_ORIGINS)
    document.checksum = sha256("\0".join([document.text, *urls]).encode()).hexdigest()
