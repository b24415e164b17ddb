"""Parsing from script to script, with a partly built DOM, must give the tree of one whole parse."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from tests.engine.support import page

TAGS = ["div", "p", "span", "li", "ul", "table", "tr", "td", "form", "h1", "select", "option", "svg", "b", "a", "font"]
TOKENS = [
    *(f"<{tag}>" for tag in TAGS),
    *(f"</{tag}>" for tag in TAGS),
    "text ",
    "&amp;",
    "<!--c-->",
    "<br>",
    "<i id=x class=y>",
]
LOOKS = [
    "0",
    "document.getElementById('x')",
    "document.querySelectorAll('.y, td').length",
    "document.documentElement.textContent",
    "document.getElementsByTagName('*').length",
]
markup = st.sampled_from(TOKENS)
scripts = st.sampled_from(LOOKS).map(lambda code: f"<script>{code}</script>")
seeded = settings(max_examples=300, derandomize=True, deadline=None, database=None)


def rendered_and_parsed(browser, source, equivalent):
    document = page(f"<!doctype html><body>Start<script>0</script>{source}")
    rendered = browser.process(document).rendered_html
    whole = LexborHTMLParser(f"<!doctype html><body>Start<script>0</script>{equivalent}", scripting=True).html
    return rendered, whole


@seeded
@given(st.lists(st.one_of(markup, markup, markup, scripts), max_size=30))
def test_scripts_that_only_look_leave_the_tree_as_parsed(browser, pieces):
    source = "".join(pieces)
    rendered, whole = rendered_and_parsed(browser, source, source)
    assert rendered == whole


@seeded
@given(st.lists(markup, max_size=8), st.lists(markup, max_size=8), st.lists(markup, max_size=8), st.integers(1, 9))
def test_written_markup_parses_as_if_it_stood_there(browser, before, written, after, size):
    before = [piece for piece in before if piece != "<svg>"]  # there a script's source would be markup
    text = "".join(written)
    calls = ";".join(f"document.write({json.dumps(text[at : at + size])})" for at in range(0, len(text), size))
    head = f"{''.join(before)}<script>{calls.replace('<', chr(92) + 'x3c')}</script>"
    rendered, whole = rendered_and_parsed(browser, head + "".join(after), head + text + "".join(after))
    assert rendered == whole


def test_a_script_end_tag_can_be_written_in_pieces(browser):
    result = browser.process(
        page("<script>document.write('<script>document.write(7)</scr');document.write('ipt>8')</script>9")
    )
    assert result.text == "789"
