"""Regenerates the expectations: `python -m tests.web.record_chromium [PAGE...]`. Needs playwright and Chromium."""

import json
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote, urlsplit

from playwright.sync_api import sync_playwright

from tests.web.site import FOLDER, ORIGINS, all_pages, expectation_of, response_for, url_of

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def answer(route):
    parts = urlsplit(route.request.url)
    response = f"{parts.scheme}://{parts.netloc}" in ORIGINS and response_for(unquote(parts.path))
    if response:
        # Playwright lets any origin read a response that does not say otherwise.
        is_foreign = not route.request.url.startswith(route.request.headers.get("origin", ""))
        closed = {"Access-Control-Allow-Origin": "http://nobody.test"} if is_foreign else {}
        route.fulfill(headers=closed | response[0], body=response[1])
    else:
        route.abort()


@contextmanager
def chromium():
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        yield browser
        browser.close()


def observe(browser, url, answer, wait_ms=500, **options):
    """The page's checks if it has any, otherwise its text and anchors."""
    with browser.new_context(locale="en-US", timezone_id="UTC", **options) as context:
        context.route("**/*", answer)
        tab = context.new_page()
        tab.goto(url)
        tab.wait_for_timeout(wait_ms)
        checks = tab.evaluate("window.finishChecks?.()")
        return {"checks": checks} if checks else tab.evaluate((FOLDER / "survey.js").read_text())


def store(file, result):
    file.write_text(json.dumps(result, indent=1, ensure_ascii=False) + "\n")


def main(pages):
    with chromium() as browser:
        for page in pages:
            store(expectation_of(page), observe(browser, url_of(page), answer))


if __name__ == "__main__":
    main([Path(name).resolve() for name in sys.argv[1:]] or all_pages())
