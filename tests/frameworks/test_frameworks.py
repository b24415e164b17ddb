"""Applications built with the big frameworks come out as they did in Chromium."""

import json

import pytest

from docproc_browser import Browser, Document
from tests.frameworks.build import OLDEST_NODE, can_build
from tests.frameworks.site import HYDRATING, ORIGIN, PAGES, expectation_of, responses_of
from tests.prerequisites import lacking
from tests.web.site import assert_matches_survey, write_responses


@pytest.fixture(scope="module", autouse=True)
def _needs_node():
    if not can_build():
        reason = f"npm and Node.js {'.'.join(map(str, OLDEST_NODE))} or later are not on PATH or in .tools/node/bin"
        lacking(reason)


def crawl(app):
    expected = json.loads(expectation_of(app).read_text())
    responses = responses_of(app)
    return expected, responses | {url: responses[url.partition("?")[0]] for url in expected["queries"]}


def render(folder, responses, urls):
    archive = folder / "crawl.warc"
    write_responses(archive, responses)
    with Browser(archives=[str(archive)], extractors=["text", "links"]) as browser:
        return [browser.process(Document(url=url, content_bytes=responses[url][1])) for url in urls]


@pytest.mark.parametrize("app", PAGES)
def test_application_matches_chromium(app, tmp_path):
    expected, responses = crawl(app)
    pages = PAGES[app] * 4  # a site's later pages start from a saved heap
    for page, result in zip(pages, render(tmp_path, responses, [ORIGIN + page for page in pages]), strict=True):
        assert_matches_survey(result, expected["pages"][page])
        assert not result.diagnostics.script_errors


@pytest.mark.parametrize("app", HYDRATING)
def test_served_content_outlives_any_missing_chunk(app, tmp_path):
    expected, responses = crawl(app)
    served = expected["served"]
    # For each chunk, a copy of the site that lacks it, on a port of its own.
    chunks = [url for url in responses if url.endswith(".js")]
    lacking = {f"{ORIGIN}:{port}": chunk for port, chunk in enumerate(chunks, 8000)}
    copies = {
        url.replace(ORIGIN, origin): response
        for origin, chunk in lacking.items()
        for url, response in responses.items()
        if url != chunk
    }

    results = render(tmp_path, copies, [f"{origin}/" for origin in lacking])

    for (origin, chunk), result in zip(lacking.items(), results, strict=True):
        assert "".join(served["text"].split()) in "".join(result.text.split()), chunk
        assert {link.url.replace(origin, ORIGIN) for link in result.links} >= set(served["links"]), chunk
    assert any(problem.code == "wiped" for result in results for problem in result.diagnostics.problems)
