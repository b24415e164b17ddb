from docproc_browser.browser.browser import Browser
from docproc_browser.schemas import Document

URL = "http://shop.example/a/page.html"


def record(body, url=URL, content_type="text/html", headers=(), **fields):
    fields["content" if isinstance(body, str) else "content_bytes"] = body
    headers = [{"name": name, "value": value} for name, value in headers]
    return Document(url=url, content_type=content_type, headers=headers, **fields)


def process(page, **options):
    """The whole way through, for a record or for the body of one."""
    with Browser(**{"extractors": "text,links,checksum", **options}) as browser:
        return browser.process(page if isinstance(page, Document) else record(page))


def problems(document):
    return [problem.code for problem in document.diagnostics.problems]
