import pytest

from docproc_browser import Browser


@pytest.fixture(scope="package")
def browser():
    with Browser(extractors=["text", "links", "html"]) as opened:
        yield opened
