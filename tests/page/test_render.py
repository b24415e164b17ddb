"""Render's own decisions. The engine is stood in for, so that each way of failing can be had at once."""

import pytest

from docproc_browser.config.options import make_settings
from docproc_browser.extractors.links import extract_links
from docproc_browser.extractors.text import extract_text
from docproc_browser.page import tree
from docproc_browser.protocol.channel import Channel
from docproc_browser.protocol.job import Job
from docproc_browser.renderer.dependencies import Dependencies
from docproc_browser.renderer.render import render
from docproc_browser.schemas import Document, Status
from tests.page.support import URL, problems, process, record

SCRIPT = "<script>run()</script>"
CLOCK = "<script>document.write(new Date().toISOString())</script>"
ARTICLE = "<h1>Oak table</h1><p>Solid wood, oiled by hand.<p><a href=buy>Buy it for 300 euros</a>"
ERROR_SCREEN = "<h2>Application error: a client-side exception has occurred (see the browser console for more).</h2>"


class Engine:
    def __init__(self, html="<p>rendered", problem=None, error=False):
        self.html, self.problem, self.error, self.jobs = html, problem, error, []

    def run(self, source, job, dependencies, document):
        self.jobs.append(job)
        if self.html is not None:
            document.snapshot.frames.add(url=source.url, base_url=source.url, html=self.html)
            document.snapshot.observations.add(url="http://shop.example/next", kind="navigation")
        if self.problem:
            document.diagnostics.problems.add(code=self.problem)
            document.status = Status.PARTIAL
        if self.error:
            document.diagnostics.script_errors.add(message="TypeError")


def rendered(page, engine, interact=False, scripts=(), **options):
    document, settings = record(page), make_settings(**options)
    render(document, Job(interact=interact, scripts=scripts), settings, engine, Dependencies(Channel(bytes, len), {}))
    for extract in (extract_text, extract_links):
        document = Document.FromString(document.SerializeToString())  # as between two Beam transforms
        extract(document, settings)
    return document


def job_for(page, **options):
    rendered(page, engine := Engine(), **options)
    return engine.jobs[0] if engine.jobs else None


@pytest.mark.parametrize(
    ("markup", "options"),
    [
        (SCRIPT, {}),
        ("<script type=' MODULE ' src=a.js></script>", {}),
        ("<script language=JavaScript1.2>a</script>", {}),
        ("<script type language=vbscript>a</script>", {}),
        ("<svg><script>a</script></svg>", {}),
        ("<BODY onLoad = go()>", {}),
        ("<img src=x onerror=go()>", {}),
        ("<iframe srcdoc=hi></iframe>", {}),
        ("<frameset><frame src=a></frameset>", {}),
        ("<div><template shadowrootmode=open>a</template></div>", {}),
        ("<!--[if IE]><p>a<![endif]-->", {"browser": {"type": "InternetExplorer"}}),
        ("<p onclick=go()>", {"interact": True}),
        ("<a href=' JavaScript:go()'>", {"interact": True}),
        ("<form><select name=a></select></form>", {"interact": True}),
        ("<p>", {"drop_hidden_text": True}),
        ("<p>", {"scripts": (("total", "1"),)}),
    ],
)
def test_what_needs_the_engine(markup, options):
    assert job_for(markup, **options)


def test_a_page_preprocessor_needs_the_engine(tmp_path):
    (tmp_path / "page.js").write_text("")
    assert job_for("<p>", javascript={"page_preprocessor": str(tmp_path / "page.js")})


@pytest.mark.parametrize(
    "markup",
    [
        "<script type=application/ld+json>{}</script>",
        "<script language=VBScript>a</script>",
        "<!-- <script>a</script> --><template><script>a</script></template>",
        "<!--[if IE]><script>a</script><![endif]-->",
        "<a href=javascript:go() onclick=go()>a</a><form></form>",
    ],
)
def test_what_does_not(markup):
    assert not job_for(markup)


@pytest.mark.parametrize(
    "spelling",
    [
        "2024-03-01T12:00:00Z",
        "2024-03-01 13:00:00+01:00",
        "20240301120000",
        "1709294400000",
        "Fri, 01 Mar 2024 12:00:00 GMT",
    ],
)
def test_the_clock_starts_at_the_fetch_time(spelling):
    assert process(record(CLOCK, fetch_time=spelling)).text == "2024-03-01T12:00:00.000Z"


def test_without_one_it_starts_at_the_date_header_or_a_fixed_time():
    assert process(record(CLOCK, headers=[("DATE", "Thu, 01 Jan 1970 00:01:00 GMT")])).text.startswith(
        "1970-01-01T00:01"
    )
    result = process(record(CLOCK, fetch_time="03/04/24"))
    assert (result.status, problems(result), result.text[:13]) == (Status.RENDERED, ["bad_fetch_time"], "2025-01-01T12")


def test_the_seed_follows_the_address():
    draw = "<script>document.write(Math.random())</script>"
    assert process(draw).text == process(f"<meta>{draw}").text != process(record(draw, URL + "?2")).text


@pytest.mark.parametrize(
    ("engine", "code"),
    [
        (Engine(None, "renderer_killed"), "renderer_killed"),
        (Engine("<p>half", "script_timeout"), "script_timeout wiped"),
        (Engine("<p>half", "memory_limit"), "memory_limit wiped"),
        (Engine("<div></div>"), "blanked"),
        (Engine(ERROR_SCREEN, error=True), "wiped"),
        (Engine("<h1>Oak table</h1>", error=True), "wiped"),
        (Engine("<p " + " ".join(f"a{number}" for number in range(20_000)) + ">"), "markup_limit"),
    ],
)
def test_scripts_cannot_make_a_record_worse(engine, code):
    result = rendered(ARTICLE + SCRIPT, engine)
    assert (result.status, problems(result)) == (Status.FALLBACK, code.split())
    assert result.text == "Oak table\nSolid wood, oiled by hand.\nBuy it for 300 euros"
    assert result.links[0].url == "http://shop.example/a/buy"


@pytest.mark.parametrize(
    ("served", "engine", "text"),
    [
        ("<p>Loading, please wait while we fetch the catalogue for you", Engine("<p>Empty", error=True), "Empty"),
        ("<p>Loading<p>0%", Engine("<p>Done", error=True), "Done"),
        ("<p>Loading", Engine("<img src=chart.png>"), ""),
        (ARTICLE, Engine("<p>Sold out"), "Sold out"),
    ],
)
def test_scripts_may_replace_content(served, engine, text):
    result = rendered(served + SCRIPT, engine)
    assert (result.status, result.text) == (Status.RENDERED, text)


def test_other_limits_keep_the_rendered_page():
    result = rendered(SCRIPT, Engine(problem="limit_reached"))
    assert (result.status, result.text) == (Status.PARTIAL, "rendered")


def test_a_page_that_clears_itself_and_leaves_keeps_its_navigation():
    assert [link.kind for link in rendered("<p>Moved" + SCRIPT, Engine("")).links] == ["navigation"]


NOSCRIPT = "<h1>The corner shop</h1><noscript><p>Catalogue</noscript>"


@pytest.mark.parametrize(
    ("engine", "text"),
    [
        (Engine(NOSCRIPT, error=True), "The corner shop\nCatalogue"),
        (Engine(None, "renderer_crashed"), "The corner shop\nCatalogue"),
        (Engine(NOSCRIPT + "<p>Tea", error=True), "The corner shop\nTea"),
        (Engine(NOSCRIPT), "The corner shop"),
    ],
)
def test_noscript_counts_where_scripts_gave_nothing(engine, text):
    assert rendered(NOSCRIPT + SCRIPT, engine).text == text


def test_noscript_counts_where_it_holds_most_of_the_page():
    assert process("<h1>Shop</h1><noscript><p>All our products</p></noscript>").text == "Shop\nAll our products"


def test_gains_and_origins():
    result = rendered("<a href=old>Old</a>" + SCRIPT, Engine("<a href=./old>Old</a> <a href=new>New</a>"))
    assert [link.origin for link in result.links] == ["markup", "script", "script"]
    assert (result.diagnostics.text_gained, result.diagnostics.links_gained) == (4, 2)


def test_copies_of_a_record_share_one_parse_of_each_document(monkeypatch):
    parsed, parse = [], tree.parse_html
    monkeypatch.setattr(tree, "parse_html", lambda markup, **options: parsed.append(markup) or parse(markup, **options))
    rendered("<p>once" + SCRIPT, Engine("<p>snapshot"))
    assert parsed == [b"<p>once" + SCRIPT.encode(), b"<p>snapshot"]


def test_the_same_page_with_another_snapshot_is_parsed_anew():
    assert [rendered(SCRIPT, Engine(text)).text for text in ("one", "two")] == ["one", "two"]


@pytest.mark.parametrize(
    ("document", "status", "codes"),
    [
        (record(b"\x89PNG", content_type="image/png"), Status.NOT_A_PAGE, []),
        (record("<p>a", url="page.html"), Status.UNREADABLE, ["bad_url"]),
        (record(""), Status.RENDERED, []),
    ],
)
def test_records_without_a_page(document, status, codes):
    result = process(document)
    assert (result.status, problems(result), result.text) == (status, codes, "")


@pytest.mark.parametrize(
    "document",
    [
        record("<meta charset=iso-8859-1><p>Crème".encode("latin-1")),
        record("<p>Crème".encode("utf-16"), content_type=""),
        record("\ufeff<p>Crème\r\n"),
        record(
            "<p>Crème".encode("mac-roman"), content_type="", headers=[("content-TYPE", "text/html;charset=macintosh")]
        ),
    ],
)
def test_encodings(document):
    assert process(document).text == "Crème"
