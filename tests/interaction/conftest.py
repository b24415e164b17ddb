import pytest

from docproc_browser import Browser


@pytest.fixture(scope="package")
def browser():
    with Browser() as opened:
        yield opened
