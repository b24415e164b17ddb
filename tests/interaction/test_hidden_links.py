"""The pages in site/ hide links. `data-way="NAME"` says that /found/NAME must be found; nothing in /decoy/ may be."""

import mimetypes
import re
from pathlib import Path

import pytest

from docproc_browser import Browser, Document
from tests.archives.support import response, write
from tests.flash.avm1 import compiled, script
from tests.flash.swf import button, swf

SITE, ORIGIN = Path(__file__).parent / "site", "http://site.test"
PAGES = sorted(path.name for path in SITE.glob("*.html"))
WAYS = [
    (page, way)
    for page in PAGES
    for names in re.findall(r'data-way="([^"]*)"', (SITE / page).read_text())
    for way in names.split()
]
HEADERS = {
    "Link": "</found/header-link>; rel=next",
    "Refresh": "60; url=/found/header-refresh",
    "Location": "/found/header-location",
}
MOVIE = swf(script('getURL("/found/" + "flash-frame")'), button(1, compiled('getURL("/found/flash-button")')))


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    records = [
        response(f"{origin}/parts/{file.name}", file.read_bytes(), {"Content-Type": mimetypes.guess_type(file)[0]})
        for origin in (ORIGIN, "http://other.test")
        for file in (SITE / "parts").iterdir()
    ]
    return str(write(tmp_path_factory.mktemp("site"), [*records, response(f"{ORIGIN}/movie.swf", MOVIE)]))


def crawl(browser):
    headers = [{"name": name, "value": value} for name, value in HEADERS.items()]
    return {
        page: browser.process(Document(url=f"{ORIGIN}/{page}", content=(SITE / page).read_text(), headers=headers))
        for page in PAGES
    }


@pytest.fixture(scope="module")
def records(archive):
    with Browser(archives=[archive]) as browser:
        return crawl(browser)


def test_the_site_has_enough_ways():
    assert len({re.sub(r"\?.*|-\w$", "", way) for _, way in WAYS}) >= 60


@pytest.mark.parametrize(("page", "way"), WAYS)
def test_the_default_chain_finds_the_link(records, page, way):
    assert f"{ORIGIN}/found/{way}" in {link.url.removesuffix("/below/") for link in records[page].links}


@pytest.mark.parametrize("page", PAGES)
def test_no_decoy_is_reported_and_no_budget_is_reached(records, page):
    assert [link.url for link in records[page].links if "decoy" in link.url] == []
    assert not records[page].diagnostics.problems
    assert not records[page].diagnostics.script_errors


def test_interaction_only_adds_links(records, archive):
    with Browser(archives=[archive], extractors="text,links,flash,checksum") as browser:
        for page, plain in crawl(browser).items():
            full = records[page]
            assert (full.text, full.checksum, full.status) == (plain.text, plain.checksum, plain.status)
            assert [link.url for link in full.links if link.origin != "interaction"] == [
                link.url for link in plain.links
            ]


def test_every_run_gives_the_same_links(records, archive):
    with Browser(archives=[archive], browser_warm_start=False) as browser:
        for page, again in crawl(browser).items():
            assert again.links == records[page].links
