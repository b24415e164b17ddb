"""What Chromium cannot answer: settings, limits, and where this browser departs from it on purpose."""

import io
import json

import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from docproc_browser import Browser, Document

FILES = {
    "/site.css": ("200 OK", ".menu .closed { display: none }"),
    "/loop.css": ("200 OK", '@import "loop.css"; p { order: 4 }'),
    "/refused.css": ("404 Not Found", "p { order: 1 }"),
}


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    path = tmp_path_factory.mktemp("css") / "site.warc"
    with path.open("wb") as out:
        writer = WARCWriter(out, gzip=False)
        for name, (status, text) in FILES.items():
            head = StatusAndHeaders(status, [("Content-Type", "text/css")], protocol="HTTP/1.1")
            body = io.BytesIO(text.encode())
            url = f"http://site.test{name}"
            writer.write_record(writer.create_warc_record(url, "response", body, len(text), http_headers=head))
    return str(path)


@pytest.fixture(scope="module")
def browser(archive):
    with Browser(archives=[archive], extractors=["text", ("script", {"result": "window.result"})]) as opened:
        yield opened


@pytest.fixture(scope="module")
def dropping_browser(archive):
    with Browser(archives=[archive], extractors=["text"], drop_hidden_text=True) as opened:
        yield opened


def load(browser, markup):
    content = f"<!doctype html><body>{markup}".encode()
    return browser.process(Document(url="http://site.test/", content_bytes=content, content_type="text/html"))


def result_of(browser, markup):
    document = load(browser, markup)
    assert not document.diagnostics.script_errors
    return json.loads(document.fields["result"])


HIDING = """<link rel=stylesheet href=site.css><style>.ghost { visibility: hidden } .back { visibility: visible }</style>
<div><div class=menu><ul><li class=closed><b>sheet</b><li>one</ul></div></div>
<section><p><span style="display: none">inline</span> <span hidden>attribute</span> two</section>
<p hidden style="display: block">three</p><p class=ghost><i>invisible</i></p><p class=ghost><i class=back>four</i></p>
<details><summary>five</summary><p>answer</p></details><details open><p>six</p></details>"""


@pytest.mark.parametrize("script", ["", "<script>0</script>"])
def test_hidden_text_is_dropped_only_on_request(browser, dropping_browser, script):
    assert load(dropping_browser, HIDING + script).text.split() == ["one", "two", "three", "four", "five", "six"]
    assert {"sheet", "inline", "attribute", "invisible", "answer"} < set(load(browser, HIDING + script).text.split())


@pytest.mark.parametrize(("href", "event"), [("site.css", "load"), ("uncrawled.css", "load"), ("refused.css", "error")])
def test_only_a_refused_sheet_is_an_error(browser, href, event):
    handlers = 'onload="result = event.type" onerror="result = event.type"'
    assert result_of(browser, f"<link rel=stylesheet href={href} {handlers}>") == event


def test_a_sheet_is_requested_only_when_a_script_asks(browser):
    link = "<link rel=stylesheet href=uncrawled.css>"
    assert not load(browser, link + "<script>document.body.style.top = 0</script>").diagnostics.missing_dependencies
    assert load(browser, link + "<script>document.body.offsetTop</script>").diagnostics.missing_dependencies


def test_circular_imports_end(browser):
    markup = "<link rel=stylesheet href=loop.css><p id=p></p><script>result = getComputedStyle(p).order</script>"
    assert result_of(browser, markup) == "4"


def test_variables_that_double_stay_small(browser):
    doubling = "".join(f"--v{level + 1}: var(--v{level}) var(--v{level});" for level in range(40))
    markup = f"""<p id=p style="--v0: x; {doubling} order: var(--v40, 3)"></p>
    <script>result = getComputedStyle(p).order</script>"""
    assert result_of(browser, markup) == "3"


def test_too_much_css_is_reported(browser):
    markup = """<script>for (let i = 0; i < 11; i++) setTimeout(() => {
      document.head.appendChild(document.createElement("style")).append(" ".repeat(2e6 + i));
      result = getComputedStyle(document.body).display;
    })</script>"""
    document = load(browser, markup)
    assert json.loads(document.fields["result"]) == "block"
    assert [problem.code for problem in document.diagnostics.problems] == ["limit_reached"]


FEED = """<script>
result = 0;
const observer = new IntersectionObserver(([entry]) => entry.isIntersecting && ++result < PAGES && more());
const more = () => observer.observe(document.body.appendChild(document.createElement("p")));
more();
</script>"""


@pytest.mark.parametrize(("pages", "loaded", "problems"), [("5", 5, []), ("Infinity", 30, ["limit_reached"])])
def test_a_feed_loads_up_to_the_limit(browser, pages, loaded, problems):
    document = load(browser, FEED.replace("PAGES", pages))
    assert json.loads(document.fields["result"]) == loaded
    assert [problem.code for problem in document.diagnostics.problems] == problems


def test_an_element_comes_into_view_once_it_is_inserted(browser):
    markup = """<script>result = []; const late = document.createElement("p");
    new IntersectionObserver(([entry]) => result.push(entry.isIntersecting)).observe(late);
    setTimeout(() => document.body.append(late), 100)</script>"""
    assert result_of(browser, markup) == [False, True]


def test_an_observer_that_keeps_resizing_stops(browser):
    markup = """<p id=p></p><script>result = 0;
    new ResizeObserver(() => (p.style.width = `${++result}px`)).observe(p)</script>"""
    assert result_of(browser, markup) == 12


def test_deep_trees_are_measured_without_recursion(browser):
    markup = """<script>let node = document.body;
    for (let i = 0; i < 3000; i++) node = node.appendChild(document.createElement("div"));
    node.append("x"); result = [node.offsetWidth, getComputedStyle(node).color, document.body.innerText]</script>"""
    assert result_of(browser, markup) == [1280, "rgb(0, 0, 0)", "x"]
