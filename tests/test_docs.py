"""Runs the examples in the README and docs/, page by page and in order, in a folder that holds the sample crawl.

tests/examples.py says which blocks are examples.
"""

import re
from pathlib import Path

import pytest

from tests.examples import BLOCK, examples_of, run_examples

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", [page for page in PAGES if examples_of(page)], ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    run_examples(examples_of(page), tmp_path, monkeypatch)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text())
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
