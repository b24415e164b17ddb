"""Faults are put into our own code, to see that each costs only the link, field or step that it is in."""

import subprocess
import sys

import pytest

from docproc_browser import Browser
from docproc_browser.extractors.registry import EXTRACTORS
from docproc_browser.record.guard import MAX_ERRORS
from docproc_browser.stages import Checksum, Enrich, ExtractLinks, ExtractText, Finish, Render
from tests.archives.support import response, write
from tests.browser.support import timeless
from tests.extractors.odd_markup import FILES
from tests.faults import breaking, in_renderers
from tests.pipelines.support import CHECKOUT, read_output, write_lines
from tests.stages.support import through

SITE = "http://shop.example"
PAGE = {
    "url": f"{SITE}/",
    "headers": [{"name": "Link", "value": "</header>; rel=next"}],
    "content": """<html lang=en><title>Tea</title><meta name=description content=Green><link rel=canonical href=/tea>
        <meta name=robots content=noindex><meta property=og:title content=Sencha><meta property=og:image content=/og>
        <link rel=stylesheet href=/other.css><link rel=stylesheet href=/s.css>
        <script type=application/ld+json>["one"]</script><script type=application/ld+json>["two"]</script>
        <h1>Tea</h1><a href=/first>First</a> <a href=/second>Second</a> <a href=/logo><img alt=Logo></a>
        <a href=/last>Last</a><img src=/one.png><img src=/two.png><embed src=/other.swf><embed src=/m.swf>
        <script>open("/pop" + "up")</script>""",
}
CHAIN = [
    (name, {"fields": {"heading": "h1", "title": "title"}, "script": {"sum": "1 + 1"}}.get(name, {}))
    for name in EXTRACTORS
]
CAUSE = "RuntimeError: a fault"
RESOLVE = "urls:Resolver.__missing__"


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    files = FILES | {"/other.css": ("text/css", b"p { cursor: url(other.png) }"), "/other.swf": FILES["/m.swf"]}
    responses = [response(SITE + path, body, {"Content-Type": kind}) for path, (kind, body) in files.items()]
    return str(write(tmp_path_factory.mktemp("guard"), responses))


@pytest.fixture(scope="module")
def browser(archive):
    with Browser(extractors=CHAIN, archives=[archive]) as browser:
        yield browser


def with_faults(monkeypatch, *faults, page=PAGE, **options):
    with monkeypatch.context() as patches, Browser(**options) as browser:
        in_renderers(patches.setattr, "".join(faults))
        return browser.process(page)


def problems(record):
    return [(problem["code"], problem["message"]) for problem in record["diagnostics"].get("problems", [])]


def parts(record):
    """Each link, link text, field and so on by itself."""
    found = {name: record.get(name) for name in ("status", "title", "text", "rendered_html", "main_content")}
    for link in record.get("links", []):
        path = link["url"].removeprefix(SITE)
        found |= {path: link["kind"]} | ({f"text of {path}": link["text"]} if link.get("text") else {})
    found |= {f"movie {movie['url'].removeprefix(SITE)}": True for movie in record.get("movies", [])}
    return found | record.get("metadata", {}) | {f"field {name}": value for name, value in record["fields"].items()}


@pytest.mark.parametrize(
    ("path", "trigger", "place", "lost"),
    [
        (RESOLVE, "/second", "links: /second", {"/second", "text of /second"}),
        (RESOLVE, "/one.png", "links: /one.png", {"/one.png"}),
        (RESOLVE, "/header", "links: /header", {"/header"}),
        (RESOLVE, "/popup", f"links: {SITE}/popup", {"/popup"}),
        ("page.tree:Tree.labels", "/second", 'links: the text of <a href="/second">', {"text of /second"}),
        ("extractors.links:_stand_in", "/logo", "links: /logo", {"text of /logo"}),
        ("extractors.references:attribute_references", "/one.png", 'links: <img src="/one.png">', {"/one.png"}),
        ("extractors.links:header_references", "", "links: headers", {"/header"}),
        ("page.tree:Tree.title", "", "text: title", {"title"}),
        ("extractors.text:stretches", "", "text", {"text"}),
        ("extractors.metadata:_meta_contents", "", "metadata: <meta>", {"description", "robots", "open_graph"}),
        ("extractors.metadata:_language", "", "metadata: language", {"language"}),
        ("extractors.metadata:_canonical_urls", "", "metadata: canonical", {"canonical"}),
        ("extractors.metadata:_directives", "", "metadata: robots", {"robots"}),
        ("extractors.fields:_evaluate", "h1", "fields: heading", {"field heading"}),
        ("extractors.main_content:_trafilatura", "", "main_content", {"main_content"}),
        ("flash.movie:read_movie", "/other.swf", f"flash: {SITE}/other.swf", {"movie /other.swf", "text"}),
    ],
)
def test_a_fault_in_an_extractor_costs_only_its_part(browser, monkeypatch, path, trigger, place, lost):
    whole = browser.process(PAGE)
    record = with_faults(monkeypatch, breaking(path, trigger), settings=browser.settings)
    assert problems(record) == [("extractor_error", f"{place}: {CAUSE}")]
    assert {name for name, value in parts(whole).items() if parts(record).get(name) != value} == lost
    assert record["checksum"]
    assert timeless(browser.reextract(record)) == timeless(whole)


def test_one_block_or_property_of_metadata_leaves_the_others(browser, monkeypatch):
    faults = breaking("extractors.metadata:_json_ld", "one"), breaking(RESOLVE, "/og")
    record = with_faults(monkeypatch, *faults, settings=browser.settings)
    assert (record["metadata"]["json_ld"], record["metadata"]["open_graph"]) == ([["two"]], {"title": "Sencha"})
    assert {f"metadata: json_ld: {CAUSE}", f"metadata: og:image: {CAUSE}"} < {told for _, told in problems(record)}


@pytest.mark.parametrize(
    ("path", "trigger", "place", "lost"),
    [
        ("renderer.render:attach_sheet_links", "", "sheet links", {"/other.png", "/sheet.png"}),
        ("renderer.sheet_links:decode", "/other.css", f"{SITE}/other.css", {"/other.png"}),
        ("renderer.movies:_placed_in", "", "movies", {"movie /other.swf", "movie /m.swf", "/cups.html", "text"}),
        ("renderer.render:is_blanked", "", "comparison with the served page", set()),
        ("renderer.render:noscript_counts", "", "<noscript>", set()),
    ],
)
def test_a_fault_in_an_optional_step_of_rendering_leaves_the_page(browser, monkeypatch, path, trigger, place, lost):
    whole = browser.process(PAGE)
    record = with_faults(monkeypatch, breaking(path, trigger), settings=browser.settings)
    assert problems(record) == [("render_error", f"render: {place}: {CAUSE}")]
    assert {name for name, value in parts(whole).items() if parts(record).get(name) != value} == lost
    assert problems(browser.reextract(record)) == problems(record)  # the snapshot still lacks it
    assert not problems(browser.process(record))


def test_a_fault_in_every_link_gives_few_problems(monkeypatch):
    markup = "".join(f"<a href=/bad{number}>x</a>" for number in range(500)) + "<a href=/good>x</a>"
    record = with_faults(monkeypatch, breaking(RESOLVE, "/bad"), page={"url": SITE, "content": markup})
    assert [link["url"] for link in record["links"]] == [f"{SITE}/good"]
    assert problems(record)[MAX_ERRORS:] == [("extractor_error", "links: further errors are not listed")]


def test_extracting_again_clears_the_notice_of_a_limit():
    page = {"url": SITE, "content": "<a href=a>a</a><a href=b>b</a>"}
    cut = Browser(extractors="links,snapshot", max_links=1).process(page)
    roomy = Browser(extractors="links,snapshot")
    assert [code for code, _ in problems(cut)] == ["too_many_links"]
    assert not problems(roomy.reextract(cut))


PLAIN = {"url": SITE, "content": "<p>Tea <a href=/bad>bad</a> <a href=/good>good</a>"}


def assert_only_the_bad_link_is_lost(record):
    assert (record["status"], record["text"]) == ("rendered", "Tea bad good")
    assert [link["url"].rpartition("/")[2] for link in record["links"]] == ["good"]
    assert problems(record) == [("extractor_error", f"links: /bad: {CAUSE}")]


@pytest.mark.parametrize(
    "transform", [Enrich, lambda: Render() | ExtractText() | ExtractLinks() | Checksum() | Finish()]
)
def test_it_holds_in_beam(monkeypatch, transform):
    in_renderers(monkeypatch.setattr, breaking(RESOLVE, "/bad"))
    [record] = through(transform(), [PLAIN | {"url": f"{SITE}/beam"}])
    assert_only_the_bad_link_is_lost(record)


def test_a_transform_that_is_run_again_clears_its_own_problem(monkeypatch):
    stored = with_faults(monkeypatch, breaking(RESOLVE, "/bad"), page=PLAIN, extractors="text,links,snapshot")
    assert_only_the_bad_link_is_lost(through(ExtractText(), [stored])[0])
    [record] = through(ExtractLinks(), [stored])
    assert (len(record["links"]), problems(record)) == (2, [])


def fragile(document, settings):
    if document.url.endswith("/user"):
        raise ValueError(f"cannot use {document.url}")


_WITH_FAULTS = f"""
import sys
from docproc_browser.pipelines.cli import main
from tests.faults import breaking, in_renderers
in_renderers(setattr, breaking({RESOLVE!r}, "/bad") + breaking("page.page:classify", "/internal"))
sys.exit(main())
"""


@pytest.mark.parametrize(("workers", "verbose"), [(1, True), (2, True), (2, False)])
def test_the_command_shows_tracebacks_when_verbose(tmp_path, workers, verbose):
    site = "http://ann:secret@shop.example"
    pages = [PLAIN | {"url": f"{site}/link"}]
    pages += [{"url": f"{site}/{name}", "content": "<p>Tea"} for name in ("user", "internal")]
    command = [sys.executable, "-c", _WITH_FAULTS, "run", write_lines(tmp_path / "in.jsonl", pages), "--quiet"]
    command += ["-o", tmp_path / "out", "--shards=3", f"--workers={workers}", *["--verbose"] * verbose]
    command += ["--extractors", "text,links,tests.extractors.test_guard:fragile"]
    ended = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True, check=True)

    link, *others = read_output(tmp_path / "out")
    assert_only_the_bad_link_is_lost(link)
    assert [(each["status"], problems(each)[0][0]) for each in others] == [
        ("failed", "extractor_failed"),
        ("unreadable", "renderer_crashed"),
    ]
    assert len(list((tmp_path / "out").glob("*.jsonl"))) > 1  # or there would be one worker
    assert "secret" not in ended.stderr + str(problems(others[0]))
    for name, function in (("link", "_add_anchors"), ("user", "fragile"), ("internal", "page_of")):
        title = f"the error in {SITE}/{name}, in full:\nTraceback (most recent call last):"
        assert (f", in {function}\n" in ended.stderr.partition(title)[2].partition("docproc-browser: ")[0]) == verbose
