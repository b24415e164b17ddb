import copy
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docproc_browser import Browser, Document, Status
from docproc_browser.errors import UserError
from docproc_browser.version import SCHEMA_VERSION
from tests.browser.support import URL, count_words, install, page, problems, scripted, timeless, urls, write_archive

WRITES = "p.textContent = 'Written'"


@pytest.fixture(scope="module")
def browser():
    with Browser() as browser:
        yield browser


def test_a_dict_gives_a_dict_and_is_left_alone(browser):
    record = page(mine={"nested": [1, None]})
    before = copy.deepcopy(record)
    result = browser.process(record)
    assert record == before
    assert result.items() >= before.items()
    assert (result["status"], result["title"], result["text"]) == ("rendered", "Shop", "Served link")
    assert urls(result) == ["http://shop.example/a"]
    assert result["schema_version"] == SCHEMA_VERSION
    assert result["diagnostics"]["elapsed_ms"] > 0
    assert "snapshot" not in result


def test_a_document_gives_a_document_and_is_left_alone(browser):
    document = Document(**scripted(WRITES))
    result = browser.process(document)
    assert document == Document(**scripted(WRITES))
    assert (result.status, result.text, result.HasField("snapshot")) == (Status.RENDERED, "Written", False)


def test_processing_an_output_again_gives_the_same_output(browser):
    first = browser.process(scripted(f"{WRITES}; fetch('/gone'); broken()", http_status="soon"))
    assert "bad_field" in problems(first)
    assert timeless(browser.process(first)) == timeless(first)


def test_the_steps_give_what_process_gives(browser):
    document = Document(**scripted(WRITES))
    whole = browser.process(document)
    browser.render(document)
    for extractor in browser.chain.extractors:
        browser.extract(document, extractor)
    browser.finish(document)
    whole.diagnostics.elapsed_ms = document.diagnostics.elapsed_ms
    assert document == whole


def test_threads_share_a_browser(browser):
    with ThreadPoolExecutor(2) as pool:
        results = pool.map(browser.process, [scripted(f"p.textContent = {number}") for number in range(8)])
        assert [result["text"] for result in results] == list("01234567")


def test_a_record_that_its_reader_could_not_read_stays_so(browser):
    first = browser.process({"content": "<p>No address"})
    assert (first["status"], list(problems(first))) == ("unreadable", ["bad_field"])
    assert timeless(browser.process(first)) == timeless(first)


_VALUES = st.none() | st.integers() | st.text() | st.binary() | st.lists(st.text(), max_size=2) | st.just(URL)
_KEYS = st.sampled_from(["url", "content", "content_base64", "content_type", "headers", "fetch_time", "status"])


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.dictionaries(_KEYS, _VALUES))
def test_any_record_gives_one_with_a_status(browser, record):
    result = browser.process(record)
    assert result["docproc_status" if "status" in record else "status"] in ("rendered", "not_a_page", "unreadable")


def test_a_record_with_only_a_url_is_fetched(tmp_path):
    moved = ("301 Moved", [("Location", "/new/"), ("Set-Cookie", "hop=1; Path=/")], "")
    archive = write_archive(tmp_path / "a.warc", {URL: moved, "http://shop.example/new/": "<a href=x>Here</a>"})
    with Browser(archives=[archive]) as browser:
        result = browser.process({"url": URL})
        absent = browser.process({"url": "http://shop.example/absent"})
    assert (result["url"], result["requested_url"]) == ("http://shop.example/new/", URL)
    assert (result["text"], urls(result)) == ("Here", ["http://shop.example/new/x"])
    assert [cookie["name"] for cookie in result["cookies"]] == ["hop"]
    assert result["fetch_time"] == "2020-01-02T03:04:05Z"
    assert absent["status"] == "unreadable"
    assert "--network" in problems(absent)["fetch_failed"]


@pytest.mark.parametrize("name", [count_words, "tests.browser.support:count_words", "words"])
def test_a_users_extractor_by_callable_path_or_entry_point(name, tmp_path, monkeypatch):
    install(tmp_path, monkeypatch, "docproc_browser.extractors", words="tests.browser.support:count_words")
    assert Browser(extractors=["text", (name, {"times": "3"})]).process(page())["fields"] == {"words": 6}


@pytest.mark.parametrize("fault", [lambda: 1 / 0, lambda: sys.exit("\ud800")])
def test_an_extractor_that_raises_fails_its_record_alone(fault):
    def fragile(document, settings):
        if "bad" in document.url:
            fault()

    browser = Browser(extractors=["text", fragile, "links"])
    bad, good = browser.process(page(url="http://bad.example/")), browser.process(page())
    assert (bad["status"], bad["text"], good["status"]) == ("failed", "Served link", "rendered")
    assert "fragile failed: " in problems(bad)["extractor_failed"]


@pytest.mark.parametrize(
    ("extractors", "message"),
    [
        ("checksum,text,links", "checksum.* after text"),
        ("text,text", "twice"),
        ("", "no extractor"),
        ("txt", "nearest valid one is 'text'"),
        ("no.such:module", "cannot import the extractor"),
        ("tests.browser.support:URL", "not a function"),
        ([(count_words, {"time": 2})], "nearest valid one is 'times'"),
        ([lambda document: None], "too many positional"),
    ],
)
def test_a_wrong_chain_is_refused_when_it_is_built(extractors, message):
    with pytest.raises(UserError, match=message):
        Browser(extractors=extractors)


def test_a_users_extractor_may_say_what_it_needs():
    def summary(document, settings):
        document.main_content = document.text[:3]

    summary.requires = ["text"]
    with pytest.raises(UserError, match=r"summary.* after text"):
        Browser(extractors=[summary, "text"])
    assert Browser(extractors=["text", summary]).process(page())["main_content"] == "Ser"
