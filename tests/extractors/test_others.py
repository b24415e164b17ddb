import json

import pytest

from docproc_browser.browser.browser import Browser
from docproc_browser.config.options import make_settings
from docproc_browser.errors import UserError
from docproc_browser.extractors import main_content
from docproc_browser.extractors.additions import add_links, add_text
from docproc_browser.extractors.registry import EXTRACTORS
from docproc_browser.schemas import Link, Metadata
from tests.faults import in_renderers, setting
from tests.page.support import problems, process, record

PRODUCT = """<h1>Oak <b>table</b></h1><table><tr><td class=price>300<td class=price>280</table>
    <div id=about><p>Solid<p>Oiled</div><a href=buy>Buy</a><i></i>"""


def test_metadata():
    markup = """<html lang=de-CH><meta NAME=Description content=" Ein\n Tisch"><link rel=Canonical href=/tisch>
        <meta name=robots content="NOINDEX, max-snippet: 20"><meta property=og:image content=a.png>
        <meta property=og:image content=b.png><meta property=og:title content=Tisch>
        <script type=application/ld+json>//<![CDATA[\n{"name": "a\nb"};//]]></script>
        <script type=application/ld+json>{broken</script><script type=application/ld+json>[NaN]</script>"""
    headers = [("X-Robots-Tag", "noarchive, noindex"), ("X-Robots-Tag", "otherbot: nofollow, none")]
    assert process(record(markup, headers=headers), extractors="metadata").metadata == Metadata(
        description="Ein Tisch",
        language="de-CH",
        canonical="http://shop.example/tisch",
        robots=["noindex", "max-snippet:20", "noarchive"],
        open_graph={"image": "http://shop.example/a/a.png", "title": "Tisch"},
        json_ld=['{"name": "a\\nb"}'],
    )


def test_metadata_from_headers_alone():
    page = record("<p>", headers=[("Content-Language", "fr, en"), ("Link", "</c>; rel=canonical")])
    assert process(page, extractors="metadata").metadata == Metadata(language="fr", canonical="http://shop.example/c")


@pytest.mark.parametrize("depth", [300, 100_000])
def test_deep_json_ld_is_left_out(depth):
    markup = f"<script type=application/ld+json>{'[' * depth}{']' * depth}</script>"
    result = process(markup, extractors="metadata")
    assert (list(result.metadata.json_ld), problems(result)) == ([], [])


@pytest.mark.parametrize(
    ("query", "value"),
    [
        ("h1", ["Oak table"]),
        (".price, td", ["300", "280"]),
        ("#about", ["Solid\nOiled"]),
        ("a::attr(href)", ["buy"]),
        ("i:empty", [""]),
        (".absent", []),
        ("//table/tbody/tr/td[2]", ["280"]),
        ("//a/@href", ["buy"]),
        ("//h1/text()", ["Oak"]),
        ("sum(//td)", 580),
        ("number(//h1)", None),
        ("xpath:body/h1 = 'Oak table'", True),
    ],
)
def test_fields(query, value):
    result = process(PRODUCT, extractors=["text", ("fields", {"document": query})])
    assert json.loads(result.fields["document"]) == value


def test_a_field_is_cut_at_the_limit(monkeypatch):
    in_renderers(monkeypatch.setattr, setting("extractors.fields:MAX_VALUES", 1))
    result = process(PRODUCT, extractors=[("fields", {"price": "td"})])
    assert (result.fields["price"], problems(result)) == ('["300"]', ["extractor_limit"])


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (("fields", {"a": "p["}), "not a valid CSS selector"),
        (("fields", {"a": "//p["}), "not a valid XPath"),
        (("fields", {"a": 3}), "needs a CSS selector"),
        ("fields", "needs a name"),
        ("script", "needs a field"),
        (("script", {"a": ""}), "needs JavaScript"),
    ],
)
def test_mistakes_are_refused_when_the_chain_is_built(entry, message):
    with pytest.raises(UserError, match=message):
        Browser(extractors=[entry])


def test_main_content_leaves_out_navigation():
    story = "The oak for this table grew for ninety years on a slope above the river. " * 6
    markup = f"<nav><a href=/>Home</a></nav><article><p>{story}</p></article><footer>Imprint</footer>"
    assert process(markup, extractors="text,main_content").main_content == story.strip()


def test_main_content_names_its_extra(monkeypatch):
    monkeypatch.setattr(main_content, "find_spec", lambda name: None)
    with pytest.raises(UserError, match=r"docproc-browser\[main-content\]"):
        Browser(extractors="main_content")


def test_cookies_and_html():
    result = process(record("<p>a", headers=[("Set-Cookie", "id=7; HttpOnly")]), extractors="text,cookies,html")
    assert [(cookie.name, cookie.value, cookie.http_only) for cookie in result.cookies] == [("id", "7", True)]
    assert result.rendered_html == "<p>a"


def test_additions_do_not_repeat():
    document = process("<a href=a>Page</a>")
    document.links.add(url="http://shop.example/a/b", origin="interaction")
    for _ in range(2):
        add_text(document, "Movie", "http://shop.example/m.swf")
        add_text(document, "Note")
        add_links(document, make_settings(), [Link(url=url, origin="flash") for url in ("a", "b", "c", "javascript:")])
    assert document.text == "Page\nMovie\nNote"
    assert [(part.start, part.end) for part in document.text_parts] == [(5, 10)]
    assert [(link.url[-1], link.origin) for link in document.links] == [("a", "markup"), ("b", "flash"), ("c", "flash")]


def test_processing_or_extracting_again_changes_nothing():
    chain = [name for name in EXTRACTORS if name not in ("fields", "script")] + [("fields", {"price": "td"})]
    page = record(PRODUCT + "<meta name=robots content=none>", headers=[("Set-Cookie", "a=1")], fetch_time="soon")
    with Browser(extractors=chain) as browser:
        results = [first := browser.process(page), browser.process(first), browser.reextract(first)]
        results.append(again := browser.process(page))
        for extractor in browser.chain.extractors:
            browser.extract(again, extractor)
    for result in results:
        result.diagnostics.ClearField("elapsed_ms")
    assert all(result == first for result in results)
