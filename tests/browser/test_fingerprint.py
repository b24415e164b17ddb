import subprocess
import sys

import pytest

from docproc_browser import Browser, Document
from docproc_browser.filters import Scope
from tests.browser.support import Tag, count_words, page, scripted, timeless, urls

DOCUMENT = Document(**page())
STORING = "interaction,text,links,checksum,snapshot"


def differences(first, second):
    return {field.name for field, value in first.ListFields() if getattr(second, field.name) != value}


def fingerprint(document=DOCUMENT, **options):
    with Browser(**{"extractors": "text,links"} | options) as browser:
        return browser.fingerprint(document)


def test_it_is_known_without_rendering():
    with Browser() as browser:
        document = Document(**scripted("p.remove()"))
        expected = browser.fingerprint(document)
        assert browser.statistics()["renderers"] == 0
        result = browser.process(document)
        assert result.fingerprint == expected == browser.fingerprint(result)


@pytest.mark.parametrize(
    ("options", "changed"),
    [
        ({"cache_size": 1, "port": 9, "token": "x", "filters": "statistics", "host_rate": 1}, set()),
        ({"interaction_max_actions": 1}, set()),  # this chain does not interact
        ({"allow_popups": False}, set()),
        ({"allow_popups": True}, {"rendering"}),
        ({"blacklist": "ads"}, {"rendering"}),
        ({"guess_links": True}, {"extraction"}),
        ({"extractors": "text"}, {"extraction"}),
        ({"filters": [Tag()]}, {"extraction"}),
        ({"extractors": "interaction,text,links"}, {"rendering", "extraction"}),
    ],
)
def test_what_each_setting_changes(options, changed):
    assert differences(fingerprint(), fingerprint(**options)) == changed


@pytest.mark.parametrize(
    ("fields", "changed"),
    [
        ({"user_fields": '{"a": 1}', "source": {"file": "x"}, "title": "Old"}, set()),
        ({"content": "<p>Other"}, {"content"}),
        ({"url": "http://other.example/"}, {"content"}),
        ({"fetch_time": "2020-01-01T00:00:00Z"}, {"content"}),
        ({"headers": [{"name": "Link", "value": "</x>"}]}, {"content"}),
    ],
)
def test_what_each_field_changes(fields, changed):
    assert differences(fingerprint(), fingerprint(Document(**page() | fields))) == changed


def test_parameters_count_however_they_are_given():
    assert fingerprint(filters=[Scope(["a"])]) == fingerprint(filters=[("scope", {"include": "a"})])
    assert fingerprint(filters=[Scope(["a"])]) != fingerprint(filters=[Scope(["b"])])
    assert fingerprint(extractors=[(count_words, {"times": 2})]) != fingerprint(extractors=[count_words])


def test_a_file_counts_by_its_text_and_not_its_name(tmp_path):
    for name, text in {"a": "1", "b": "1", "c": "2"}.items():
        (tmp_path / name).write_text(text)
    a, b, c = (fingerprint(page_preprocessor=tmp_path / name) for name in "abc")
    assert a == b != c


def test_it_is_the_same_in_another_process():
    options = {"extractors": [("tests.browser.support:count_words", {"times": 2})], "filters": ["no_repeat"]}
    code = f"from docproc_browser import *; print(Browser(**{options}).fingerprint(Document(**{page()})), end='')"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == str(fingerprint(**options))


@pytest.fixture(scope="module")
def stored():
    with Browser(extractors=STORING) as browser:
        return browser.process(scripted("p.textContent = 'Written'; p.onclick = () => location = '/clicked'"))


@pytest.mark.parametrize("extractors", [STORING, "text,links", ["interaction", "text", "links", count_words]])
def test_a_stored_snapshot_gives_what_rendering_gives(stored, extractors):
    assert urls(stored) == ["http://shop.example/clicked"]
    with Browser(extractors=extractors) as browser:
        again = browser.reextract(stored)
        assert browser.statistics()["renders"] == 0
        assert timeless(again) == timeless(browser.process(stored))


def test_a_snapshot_that_no_longer_serves_is_not_used(stored):
    with Browser(extractors="text") as browser:
        assert browser.reextract(stored | scripted("p.textContent = 'Changed'"))["text"] == "Changed"
    with Browser(extractors="text", allow_popups=True) as browser:
        browser.reextract(stored)
        assert browser.statistics()["renderers"] == 1
