"""What 0.1.0's manual shows still works."""

import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

from docproc_browser.config.files import load_text
from tests.examples import examples_of, run_examples
from tests.server import test_manual as service_manual

FOLDER = Path(__file__).parent / "0.1.0/manual"
PAGES = sorted(FOLDER.glob("*.md"))
TEXT = "".join(page.read_text() for page in PAGES)

# What CHANGELOG.md names as changed on purpose. By page: the text in 0.1.0's output, and the text now.
CHANGED_OUTPUT = {
    # A script that overruns is stopped and the page goes on.
    "security.md": [("fallback Served script_timeout", "partial Served script_timeout")],
    # Extractors run in a renderer, so one starts although nothing is rendered.
    "configuration.md": [("renderers: 0", "renderers: 1")],
}
# These look like names in the package, but are fields of an index.
NOT_PYTHON = {"docproc_browser.status", "docproc_browser.text"}


def names_shown():
    imports = re.findall(r"from (docproc_browser[\w.]*) import ([\w, ]+)", TEXT)
    imported = {f"{module}.{name.strip()}" for module, names in imports for name in names.split(",")}
    return sorted(imported.union(re.findall(r"\bdocproc_browser(?:\.\w+)+", TEXT)) - NOT_PYTHON)


@pytest.mark.parametrize("page", [page for page in PAGES if examples_of(page)], ids=lambda page: page.name)
def test_examples_run_unchanged(page, tmp_path, monkeypatch):
    examples = examples_of(page)
    for old, new in CHANGED_OUTPUT.get(page.name, []):
        assert any(old in expected for _, _, expected in examples)
        examples = [(language, code, expected.replace(old, new)) for language, code, expected in examples]
    run_examples(examples, tmp_path, monkeypatch)


def test_calls_to_the_service_work_unchanged(tmp_path, monkeypatch):
    monkeypatch.setattr(service_manual, "PAGE", FOLDER / "service.md")
    service_manual.test_curl_and_the_stock_client_work_as_shown(tmp_path)


@pytest.mark.parametrize("name", names_shown())
def test_names_can_be_imported(name):
    assert resolve_name(name)


@pytest.mark.parametrize("name", sorted(set(re.findall(r"package:docproc_browser/[\w/.-]+", TEXT))))
def test_shipped_files_can_be_read(name):
    assert load_text(name)
