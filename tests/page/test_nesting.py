"""Nesting past the limit. The pages named deep-* in tests/web/pages/parsing hold it to Chromium's answers."""

import json
import random
import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from docproc_browser import Browser
from docproc_browser.native.lexbor import api as lexbor
from docproc_browser.native.lexbor import parser
from docproc_browser.native.lexbor.nesting import MAX_DEPTH, MAX_EXTRA_DEPTH, NestingGuard
from docproc_browser.native.lexbor.parser import parse_html
from docproc_browser.native.lexbor.whole_markup import parse_fragment
from docproc_browser.renderer.parsing.native_tree import EVERYTHING, NativeTree
from docproc_browser.schemas import Status
from tests.page.support import problems, process, record

UNCLOSED = ["<div>", "<font size=2>", "<font size={}>", "<b>", "<span>", "<li><ul>", "<table><tr><td>", "<x-{}>"]
SCRIPT = "<script>document.title = 'ran'</script>"
DEEP = "<div>" * 1000
NAMES = "div span b a p li ul table tr td caption select option svg g foreignObject math mi template form nobr button"


@pytest.fixture(scope="module")
def browser():
    with Browser(extractors="text,links") as opened:
        yield opened


def entries(unit, count):
    return "".join(f"{unit.format(number)} e{number} <a href={number}>m{number}</a> " for number in range(count))


def quoted(markup):
    return json.dumps(markup).replace("</", "<\\/")


def depth_of(html):
    depths = {}
    for node in html.root.traverse():
        depths[node.mem_id] = depths.get(node.parent.mem_id, 0) + 1
    return max(depths.values())


def tag_soup(seed):
    """Runs of start tags, end tags and words, which go far past the limit and come back."""
    chance, parts = random.Random(seed), ["<span>" * 480]
    for _ in range(30):
        unit = "".join(
            chance.choice(["<{}>", "<{}>", "</{}>"]).format(name) for name in chance.sample(NAMES.split(), 2)
        )
        parts += [unit * chance.choice([1, 1, 3, 200]), f" w{len(parts)} ", chance.choice(["", "<br>", "<!---->"])]
    return "".join(parts)


def parsed_in_pieces(markup, size):
    html, document = lexbor.empty_document(scripting=True)
    data, longest = markup.encode(), 0
    with lexbor.temporary_parser(scripting=True) as native:
        guard = NestingGuard(native)
        lexbor.begin(native, document.mem_id)
        for start in range(0, len(data), size):
            assert not guard.feed(data, start, min(start + size, len(data)))
            longest = max(longest, lexbor.open_elements(native).length, lexbor.active_formatting(native).length)
        guard.end()
    return html.html, longest


WAYS = {
    "served": lambda markup: markup,
    "between scripts": lambda markup: SCRIPT + markup.replace(" e700 ", f" e700 {SCRIPT}") + SCRIPT,
    "innerHTML": lambda markup: f"<body><script>document.body.innerHTML = {quoted(markup)}</script>",
    "document.write": lambda markup: f"<body><script>document.write({quoted(markup)})</script>",
    "DOMParser": lambda markup: (
        f"<body><script>document.body = new DOMParser().parseFromString({quoted(markup)}, 'text/html').body</script>"
    ),
    "frame": lambda markup: f"<iframe srcdoc='{markup}'></iframe>",
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("unit", UNCLOSED)
def test_all_text_and_links_are_kept_in_order(browser, unit, way):
    result = browser.process(record(WAYS[way](entries(unit, 1200))))
    assert (result.status, problems(result)) == (Status.RENDERED, [])
    assert re.findall(r"[em]\d+", result.text) == [f"{letter}{number}" for number in range(1200) for letter in "em"]
    assert [link.text for link in result.links] == [f"m{number}" for number in range(1200)]


def test_a_hundred_thousand_levels_are_read():
    result = process("<div>" * 100_000 + "<a href=x>deep</a>" + "</div>" * 100_000 + "end")
    assert (result.status, result.text, result.links[0].text) == (Status.RENDERED, "deep\nend", "deep")


@pytest.mark.parametrize("unit", [*UNCLOSED, "<svg>", "<template>", "<object>", "<table><div>", "<math><mi>"])
def test_the_tree_and_the_lists_that_the_parser_searches_stay_short(unit):
    markup = "".join(unit.format(number) for number in range(3000))
    assert depth_of(parse_html(markup.encode())[0]) <= MAX_DEPTH + MAX_EXTRA_DEPTH + 4
    assert parsed_in_pieces(markup, 100)[1] < MAX_DEPTH + 200


def test_templates_stop_nesting():
    written = parse_html(b"<template>" * 3000, flatten=False)[0].html
    assert written.count("<template>") == 3000
    assert "<template>" * (MAX_DEPTH + 1) not in written


@pytest.mark.parametrize("script", ["", SCRIPT])
@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<script>'<b>no</b>'</script><style>no {}</style>yes", "yes"),
        ("<template>no<p>no<template><b>no</b></template></p></template>yes", "yes"),
        ("<template><p>no" * 1000 + "</template>" * 1000 + "yes", "yes"),
        ("<datalist><option>no<b>no</b></datalist>yes", "yes"),
        ("<svg><metadata><work>no</work></metadata><g><text>a</text><text>b</text></g></svg>", "a\nb"),
        ("<table><tr><td>a<td><b>b</b><tr><td>c<table><td>d</table><td>e</table>", "a\tb\nc\nd\ne"),
        ("<select><optgroup><option>a<option>b</select>", "a\nb"),
    ],
    ids=lambda value: value[:20],
)
def test_what_needs_its_children_keeps_them(browser, markup, text, script):
    assert browser.process(record(DEEP + markup + script)).text == text


def test_what_scripts_nest_is_not_flattened(browser):
    script = """let node = document.body;
        for (let i = 0; i < 6000; i++) node = node.appendChild(document.createElement('span'));
        node.innerHTML = '<a href=x>one <b>two</b> three</a><br>four'"""
    result = browser.process(record(f"<body><script>{script}</script>"))
    assert (result.status, result.text) == (Status.RENDERED, "one two three\nfour")
    assert result.links[0].text == "one two three"


@pytest.mark.parametrize("seed", range(10))
def test_parked_elements_return_to_their_places(seed):
    units = [("<div>", "</div>"), ("<b>", "</b>"), ("<ul><li>", "</ul>"), ("<table><td>", "</table>")]
    levels = random.Random(seed).choices([*units, ("<svg><foreignObject>", "</foreignObject></svg>")], k=1500)
    markup = "".join(f"{start}in" for start, _ in levels) + "".join(f"{end}out" for _, end in reversed(levels))
    assert parse_html(markup.encode(), flatten=False)[0].html == LexborHTMLParser(markup).html


@pytest.mark.parametrize("seed", range(20))
def test_the_tree_is_the_same_wherever_the_input_is_cut(seed, monkeypatch):
    markup = tag_soup(seed)
    whole = parse_html(markup.encode())[0].html
    monkeypatch.setattr(parser, "_CHUNK", 1000)
    assert parse_html(markup.encode())[0].html == parsed_in_pieces(markup, 37)[0] == whole
    assert sorted(re.findall(r"w\d+", whole)) == sorted(re.findall(r"w\d+", markup))


def test_an_error_in_the_handler_of_tokens_reaches_the_caller(monkeypatch):
    monkeypatch.setattr(NestingGuard, "_place", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        parse_html(DEEP.encode())


@pytest.mark.parametrize("seed", range(5))
def test_scripts_amid_deep_markup_lose_no_text(browser, seed):
    markup = re.sub(r"</?(template|svg|math)>", "", tag_soup(seed))
    result = browser.process(record(markup.replace(" w", f"{SCRIPT} w")))
    assert (result.status, problems(result)) == (Status.RENDERED, [])
    assert set(re.findall(r"w\d+", result.text)) == set(re.findall(r"w\d+", markup))


@pytest.mark.parametrize("context", ["div", "tr", "select", "template", "textarea", "noscript", "html", "svg", "math"])
def test_a_large_fragment_parses_as_a_small_one_does(context):
    def written(copies):
        markup = "<td>a</td><option>b</option><clipPath/><noscript><i>c</i></noscript>" + "<!---->" * copies
        holder = parse_fragment(markup.encode(), context, context if context in ("svg", "math") else "html")
        items = NativeTree(lasts=False).describe(holder.iter(include_text=True), EVERYTHING)
        return str(items).replace(", ('#comment', '')", "").replace("<!---->", "")

    assert written(300) == written(1)
