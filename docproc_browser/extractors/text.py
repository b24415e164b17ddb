"""The title, and the text in reading order."""

from docproc_browser.config.settings import Settings
from docproc_browser.page.page import page_of, views_of
from docproc_browser.page.text import stretches
from docproc_browser.record.classify import SVG
from docproc_browser.record.guard import Guard
from docproc_browser.schemas.document_pb2 import Document


def extract_text(document: Document, settings: Settings) -> None:
    document.ClearField("text_parts")
    document.title = document.text = ""
    views = views_of(document)
    if not views:
        return
    page, snapshot = page_of(document), document.snapshot
    with Guard(document, "text")("title"):
        document.title = views[0].tree.title(svg=page.kind == SVG)
    texts = []
    start = previous = 0
    for number, text in stretches(views, drop_hidden=settings.browser.drop_hidden_text, noscript=snapshot.noscript):
        texts.append(text)
        if number:
            if number != previous:
                part = document.text_parts.add(url=views[number].url, start=start)
            part.end = start + len(text)
        start, previous = start + len(text) + 1, number
    document.text = whole = "\n".join(texts)
    if snapshot.frames:
        served = page.served.tree.without_scripting if snapshot.noscript else page.served.tree
        document.diagnostics.text_gained = max(len(whole) - len(served.text()), 0)
