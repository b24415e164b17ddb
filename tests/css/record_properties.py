"""Regenerates renderer/css/properties.json from Chromium: `python -m tests.css.record_properties`."""

import json
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from docproc_browser.renderer.css.properties import TABLE
from tests.web.record_chromium import QUIET


def main():
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page()
        page.set_content("<!doctype html><body>")
        table = page.evaluate((Path(__file__).parent / "probe-properties.js").read_text())
        browser.close()
    rows = [f"{json.dumps(name)}: {json.dumps(row)}" for name, row in sorted(table.items())]
    TABLE.write_text("{\n" + ",\n".join(rows) + "\n}\n")


if __name__ == "__main__":
    main()
