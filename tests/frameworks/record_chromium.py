"""Regenerates expected/: `python -m tests.frameworks.record_chromium [APP...]`. Needs playwright and Chromium."""

import sys

from tests.frameworks.site import HYDRATING, ORIGIN, PAGES, expectation_of, responses_of
from tests.web.record_chromium import chromium, observe, store


def record(browser, app):
    responses = responses_of(app)
    queries = set()  # a crawl would hold these URLs as they were asked for

    def answer(route):
        url, _, query = route.request.url.partition("?")
        if url not in responses:
            route.fulfill(status=404)
            return
        if query:
            queries.add(route.request.url)
        headers, body = responses[url]
        route.fulfill(headers=headers, body=body)

    result = {"pages": {page: observe(browser, ORIGIN + page, answer, wait_ms=2000) for page in PAGES[app]}}
    if app in HYDRATING:
        result["served"] = observe(browser, f"{ORIGIN}/", answer, java_script_enabled=False)
    return result | {"queries": sorted(queries)}


if __name__ == "__main__":
    with chromium() as opened:
        for name in sys.argv[1:] or PAGES:
            store(expectation_of(name), record(opened, name))
