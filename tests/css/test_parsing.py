"""Properties of the CSS readers that hold for any input."""

import tinycss2
from hypothesis import example, given, settings
from hypothesis import strategies as st

from docproc_browser.css.syntax import split_items
from docproc_browser.renderer.css import cascade, computed, conditions
from docproc_browser.renderer.css.declarations import parse_block, value_of, with_value
from docproc_browser.renderer.css.properties import properties
from docproc_browser.renderer.css.sheet import Sheet

seeded = settings(derandomize=True, max_examples=300, deadline=None)


def joined(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=9).map("".join)


VALUE_PIECES = (
    *("0", "1px", "-2em", "1e999", "50%", "1s", "red", "#fff", "auto", "inherit", "solid", "a", "!important", "é"),
    *("calc(", "rgb(", "hsl(", "color(", "url(", "var(--a", "rotate(", "scale("),
    *" ,/()[]{};:\\\"'*+\n",
    *("/*", "*/", " ", " "),
)
values = joined(*VALUE_PIECES)
sheets = joined(
    *VALUE_PIECES, "@media ", "@layer ", "@import ", "@scope ", "@supports ", "&", "p{", "margin:", ".a", "not "
)
names = st.sampled_from(
    [name for name, row in properties().items() if not row.alias and (row.longhands or "-" not in name)]
)


@seeded
@given(names, values)
@example("top", 'var(--a"\n')
def test_a_value_never_disturbs_its_neighbours(name, value):
    text = with_value("--before: 1", name, value, False, False) or "--before: 1"
    block = parse_block(with_value(text, "--after", "2", False, False), False)
    assert (value_of(block, "--before"), value_of(block, "--after")) == ("1", "2")
    for longhand, declaration in block.items():
        if longhand in properties() and (specified := declaration.longhands[longhand]):
            assert computed.compute(longhand, specified, 16, 16)


@seeded
@given(sheets)
def test_broken_text_does_not_undo_the_rules_before_it(text):
    placed = [cascade.Placed(Sheet("#x { margin: 7px !important }" + text), ())]
    assert (
        cascade.candidates(placed, ("margin-top",), "", cascade.Subject("p", "x", "a", ""))[-1][1]["margin-top"][1]
        == "7px"
    )
    assert conditions.media_matches(f"screen, {text}")
    assert conditions.is_supported(text) in (True, False)


@seeded
@given(st.lists(joined('"}"', "'{'", "/* } */", "url(;{)", "\\} ", "{a:b}", " x ", ";", "(y)"), max_size=4))
def test_rules_end_where_tinycss2_ends_them(bodies):
    text = "".join(f".r{index}{{{body}}}" for index, body in enumerate(bodies))
    expected = [tinycss2.serialize(rule.prelude) for rule in tinycss2.parse_stylesheet(text)]
    assert list(split_items(text)) == list(zip(expected, bodies, strict=True))


def test_deep_nesting_is_cut_off():
    sheet = Sheet("a, b {" + "& &, i {" * 5000 + "}" * 5001 + "p { order: 1 }")
    assert [entry.selector for entry in sheet.entries(("order",), ["*", "p"])] == ["p"]
    assert with_value("", "width", "calc(" * 5000 + ")" * 5000, False, False) is None
