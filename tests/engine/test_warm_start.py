"""A runtime restored from a saved heap, with a site's libraries already run, must act as a fresh one does."""

import platform

import pytest

from docproc_browser import Browser, Document
from tests.archives.support import response, write
from tests.engine.support import page
from tests.web.site import PAGES, all_pages, response_for, url_of, write_archive

pytestmark = pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="warm starts need glibc")

PADDING = f"var padding = '{'x' * 5000}';"  # short scripts are not worth sharing
PURE = {
    "counter": "var count = 0; var result = () => ++count",
    "element": "var made = document.createElement('b'); var result = () => (made.append('x'), made.outerHTML + (made.ownerDocument === document))",
    "microtask": "var value; Promise.resolve(5).then((five) => value = five); var result = () => value++",
    "random": "var drawn = Math.random(); var result = () => [drawn, Math.random()]",
    "handler": "var seen = typeof onload; addEventListener('x', Date); removeEventListener('x', Date); var result = () => seen",
    "missing-name": "var seen = typeof optional + typeof document.logo; var result = () => seen",
}
IMPURE = {
    "title": "document.title",
    "body": "document.body && document.body.children.length",
    "search": "document.querySelectorAll('meta').length",
    "id": "!!document.getElementById('optional')",
    "address": "location.href",
    "link": "Object.assign(document.createElement('a'), { href: '?x' }).href",
    "mode": "document.compatMode",
    "script": "document.currentScript.dataset.page",
    "clock": "Date.now()",
    "elapsed": "performance.now()",
    "cookie": "document.cookie",
    "timer": "(setTimeout(() => document.body.append('timer')), 0)",
    "listener": "document.addEventListener('DOMContentLoaded', () => document.body.append('ready'))",
    "observer": "new MutationObserver((records) => (seen = records.length)).observe(document, { childList: true, subtree: true })",
    "write": "document.write('written')",
    "rejection": "void Promise.reject(new Error('unhandled'))",
    "error": "missing()",
}
LIBRARIES = PURE | {name: f"var result = () => seen; var seen = {code}" for name, code in IMPURE.items()}
# What comes before the library on each page of a site: the same for long enough that it is shared, then not.
OPENINGS = [
    *["<!doctype html>"] * 7,
    "",
    "<body onload=0>",
    "<p id=optional>",
    "<img name=logo>",
    "<script>var count = 9, optional</script>",
]


@pytest.fixture(scope="module")
def browsers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("libraries")
    write_archive(folder / "site.warc")
    records = [response(f"http://{name}.test/library.js", PADDING + code) for name, code in LIBRARIES.items()]
    archives = [write(folder, records), str(folder / "site.warc")]
    extractors = ["text", "links", "html", ("script", {"checks": "window.finishChecks?.()"})]
    with (
        Browser(archives=archives, extractors=extractors) as warm,
        Browser({"browser": {"warm_start": False}}, archives=archives, extractors=extractors) as cold,
    ):
        yield warm, cold
        assert warm.statistics()["restarts"] == cold.statistics()["restarts"] == 0


def outcome(browser, document):
    result = browser.process(document)
    result.diagnostics.ClearField("elapsed_ms")
    return result


def site_pages(name, openings):
    for number, opening in enumerate(openings):
        markup = f"{opening}<title>Page {number}</title>{'<meta>' * number}<script src=library.js data-page={number}></script>"
        document = page(
            f"{markup}<p>Text<script>document.write(result(), result())</script>",
            f"http://{name}.test/{number}",
            fetch_time=f"2020-01-01T00:00:{number:02}Z",
        )
        document.headers.add(name="Set-Cookie", value=f"page={number}")
        yield document


@pytest.mark.parametrize("name", LIBRARIES)
def test_a_site_gives_the_same_results_and_shares_only_pure_libraries(browsers, name):
    warm, cold = browsers
    before = warm.statistics().get("libraries_reused", 0)
    for document in site_pages(name, OPENINGS):
        assert outcome(warm, document) == outcome(cold, document)
    assert (warm.statistics()["libraries_reused"] > before) == (name in PURE)


@pytest.mark.parametrize("name", ["missing-name", "handler"])
@pytest.mark.parametrize("opening", OPENINGS[-4:])
def test_a_page_that_differs_from_its_site_is_loaded_afresh(browsers, name, opening):
    warm, cold = browsers
    warm.close()  # its renderer has learnt to distrust this site
    *alike, different = site_pages(name, [*[""] * 6, opening])
    for document in alike:
        warm.process(document)
    assert warm.statistics()["libraries_reused"] > 0
    assert outcome(warm, different) == outcome(cold, different)


def test_every_test_page_gives_the_same_result(browsers):
    warm, cold = browsers
    for file in all_pages():
        headers, body = response_for(file.relative_to(PAGES).as_posix())
        document = Document(url=url_of(file), content_bytes=body, content_type=headers["Content-Type"])
        assert outcome(warm, document) == outcome(cold, document), file


def test_a_library_that_needs_its_page_in_order_to_end_does_not_hold_up_the_next_document(tmp_path):
    library = response("http://loop.test/library.js", f"{PADDING} while (!document.scripts[0]); var result = () => 1")
    with Browser({"javascript": {"timeout": 3_600_000}}, archives=[write(tmp_path, [library])]) as browser:
        results = [browser.process(document) for document in site_pages("loop", [""] * 6)]
    assert [problem for result in results for problem in result.diagnostics.problems] == []
