"""Regenerates the list of what Chromium has and we lack: `python -m tests.web.record_missing_apis`."""

import json
import shutil

from docproc_browser import Browser, Document
from docproc_browser.renderer.engine.missing_apis import LIST
from tests.web.site import FOLDER

URL = "https://site.test/"  # a secure context has every API
SURFACE = f"<!doctype html><script>{(FOLDER / 'api_surface.js').read_text()}</script>"


def chromium_apis():
    from playwright.sync_api import sync_playwright

    from tests.web.record_chromium import QUIET

    with sync_playwright() as driver:
        tab = driver.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET).new_page()
        tab.route("**/*", lambda route: route.fulfill(content_type="text/html", body=SURFACE))
        tab.goto(URL)
        return tab.evaluate("listApis()")


def missing_among(names, instances):
    question = f"findMissing({json.dumps({'names': names, 'instances': instances})})"
    with Browser(extractors=[("script", {"missing": question})]) as browser:
        result = browser.process(Document(url=URL, content_bytes=SURFACE.encode(), content_type="text/html"))
    assert not result.diagnostics.problems, result.diagnostics
    return json.loads(result.fields["missing"])


if __name__ == "__main__":
    apis = chromium_apis()
    recorded = {
        "instances": dict(sorted(apis["instances"].items())),
        "names": sorted(set(missing_among(**apis))),
    }
    LIST.write_text(json.dumps(recorded, indent=0) + "\n")
