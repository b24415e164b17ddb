import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from docproc_browser.native.lexbor import parser
from docproc_browser.native.lexbor.parser import MAX_ATTRIBUTES, parse_html
from docproc_browser.page.tree import tree_within_limits
from docproc_browser.schemas import Status
from tests.faults import in_renderers, setting
from tests.page.support import problems, process

PIECES = [
    *["<table>", "<td>", "</table>", "<b>", "</b>", "<p>", "<svg>", "</svg>", "<script>", "</script>", "<pre>", "<a "],
    *["<!--", "-->", "<![CDATA[", "]]>", "<noscript>", "</noscript>", "<!DOCTYPE html>", "href=", '"', ">", "<"],
    *["&notin;", "&not", "&#x1F600;", "\r\n", "\r", "\0", "text", "é", "図", " "],
    *["<template", "<TEMPLATE>", "</template>"],
]
MARKUP = st.lists(st.sampled_from(PIECES), max_size=20).map("".join)


def numbered(pattern, count):
    return "".join(pattern.format(number) for number in range(count))


@settings(max_examples=500, derandomize=True, deadline=None)
@given(MARKUP, MARKUP, st.integers(0, 40), st.booleans())
def test_the_tree_is_the_same_wherever_a_chunk_ends(opening, tail, overlap, scripting):
    markup = opening + " " * (16_384 - len(opening) - overlap) + tail
    assert (
        parse_html(markup.encode(), scripting=scripting)[0].html == LexborHTMLParser(markup, scripting=scripting).html
    )


@settings(max_examples=60, derandomize=True, deadline=None)
@given(MARKUP, st.integers(0, 50))
def test_markup_that_outgrows_the_usual_room_gives_the_same_tree(unit, offset):
    copies = 150 // max(1, unit.count("<"))  # so few that nothing is flattened
    markup = "<i>" * offset + "<p>x" * 5000 + f"<p>x{unit}" * copies + "<p>x" * 5000
    assert parse_html(markup.encode())[0].html == LexborHTMLParser(markup, scripting=True).html


@pytest.mark.parametrize(("doctype", "parent"), [("<!doctype html>", "body"), ("", "p")])
def test_the_doctype_decides_quirks_mode(doctype, parent):
    assert parse_html(f"{doctype}<p><table>".encode())[0].css_first("table").parent.tag == parent


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: "<div>" * 400 + "<br>" * 200_000, "too many deeply nested tags"),
        (lambda: "<div>" * 200_000, "too many deeply nested tags"),
        (lambda: f"<p {numbered('a{} ', 900)}>" * 200, "too many deeply nested tags, attributes"),
        (lambda: "<template></template>" * 200_000, "or templates, before byte"),
        (lambda: f"<p {numbered('a{} ', 200_000)}>", "more than 1000 attributes"),
        (lambda: "<p>" + numbered("<b a{}>", 400) + "<p>x" * 3000, "more memory"),
        (lambda: f"<p><b a={'x' * 1_000_000}>" + "<p>x" * 30_000, "more memory"),
    ],
)
def test_markup_that_would_stall_the_parser_is_refused(make, cause, monkeypatch):
    in_renderers(monkeypatch.setattr, setting("native.lexbor.parser:MAX_STEPS", parser.MAX_STEPS // 40))  # to be quick
    result = process(make())
    assert (result.status, problems(result)) == (Status.UNREADABLE, ["markup_limit"])
    assert cause in result.diagnostics.problems[0].message


@pytest.mark.parametrize(
    "make",
    [
        lambda: f"<p {numbered('a{}=' + 'v' * 50 + ' ', MAX_ATTRIBUTES)}>",
        lambda: "<i a b c></i>" * 20_000,
        lambda: f"<img src='data:,{'x' * 5_000_000}'>",
        lambda: "<p>x" * 50_000,
        lambda: "<select>" + "<option>x" * 50_000 + "</select>",
        lambda: "<noscript>" + "<div>" * 20_000 + "</noscript>",
    ],
)
def test_markup_within_the_limits_is_read(make):
    result = process(make() + "<br>end")
    assert result.status == Status.RENDERED
    assert result.text.endswith("end")


@pytest.mark.parametrize("template", ["<template></template>", "<TEMPLATE a='>' b='<template>'></template>"])
def test_memory_can_run_out_at_any_point_among_templates(template):
    """Copies of unclosed formatting elements use up all but a little, and a little less each time."""
    outcomes = set()
    for copies in range(200, 320):
        markup = "<p>" + numbered("<b a{}>", 20) + "<p>x" * copies + "</p>" + template * 200
        outcomes.add(process(markup).status)
    assert outcomes == {Status.RENDERED, Status.UNREADABLE}


def test_time_is_the_backstop(monkeypatch):
    in_renderers(monkeypatch.setattr, setting("native.lexbor.parser:MAX_SECONDS", -1))
    result = process("<p>slow")
    assert (result.status, problems(result)) == (Status.UNREADABLE, ["cpu_backstop"])


def test_markup_that_a_record_can_do_without_is_not_dropped_by_the_clock(monkeypatch):
    monkeypatch.setattr(parser, "MAX_SECONDS", -1)
    with pytest.raises(parser.CpuBackstopError):
        tree_within_limits("<p>slow")


def test_a_page_past_the_size_limit_is_refused():
    result = process("<p>" + "x" * (1 << 20), max_page_size=1)
    assert (result.status, problems(result)) == (Status.UNREADABLE, ["too_large"])
