"""Each page must come out as it did in Chromium: its checks if it has any, otherwise its text and anchors."""

import json

import pytest

from docproc_browser import Browser, Document
from tests.web.site import PAGES, all_pages, assert_matches_survey, expectation_of, response_for, url_of, write_archive

NEWER_LANGUAGE = {"apis/language.html", "modules/modules.html", "old-pages/refused-syntax.html"}


@pytest.fixture(scope="module", params=["quickjs-ng", "dukpy"])
def browser(request, tmp_path_factory):
    archive = tmp_path_factory.mktemp("site") / "site.warc"
    write_archive(archive)
    extractors = ["text", "links", ("script", {"checks": "window.finishChecks?.()"})]
    javascript = {"engine": request.param, "timeout": 20_000}  # some pages make thousands of checks in one script
    with Browser(archives=[str(archive)], extractors=extractors, javascript=javascript) as opened:
        yield opened


@pytest.mark.parametrize("page", all_pages(), ids=lambda page: page.relative_to(PAGES).as_posix())
def test_page_matches_chromium(browser, page, request):
    if browser.settings.javascript.engine == "dukpy" and page.relative_to(PAGES).as_posix() in NEWER_LANGUAGE:
        request.applymarker(pytest.mark.xfail(strict=True, reason="the older engine lacks this part of the language"))
    expected = json.loads(expectation_of(page).read_text())
    headers, body = response_for(page.relative_to(PAGES).as_posix())
    document = Document(url=url_of(page), content_bytes=body)
    for name, value in headers.items():
        document.headers.add(name=name, value=value)

    result = browser.process(document)

    if "checks" in expected:
        checks = json.loads(result.fields.get("checks", "null")) or {}
        differences = {
            name: (checks.get(name), value) for name, value in expected["checks"].items() if checks.get(name) != value
        }
        assert not differences, f"(ours, Chromium's): {json.dumps(differences, indent=1)}\n{result.diagnostics}"
    else:
        assert_matches_survey(result, expected)
