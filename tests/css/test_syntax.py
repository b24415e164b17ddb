"""The extractors, the cascade and the selectors read CSS's tokens alike, and as tinycss2 does."""

import pytest
import tinycss2

from docproc_browser.css.syntax import split_items, unescape
from docproc_browser.extractors.css import css_references
from docproc_browser.page import tree
from docproc_browser.renderer.css.selectors import parse_selectors
from docproc_browser.renderer.css.sheet import Sheet

STRINGS = [
    '"a.css"',
    r'"a\2e css"',
    r"'a\'b'",
    '"a\\\nb"',
    r'"\0 \110000 \d800 x"',
    '"a;{/*b"',
    r'"a\\"',
    r'"\00004142"',
]
URLS = ["url(a.css)", "URL( a.css )", r"url(a\).css)", "url(a/*b)", r"url(a\'b)", "url(a{b)"]


def by_tinycss2(written):
    return tinycss2.parse_one_component_value(written).value.replace("\ud800", "\ufffd")


@pytest.mark.parametrize("written", STRINGS)
def test_a_string_has_one_value(written):
    assert unescape(written) == by_tinycss2(written)
    assert parse_selectors(f"[a={written}]")[0]["compounds"][0]["parts"][0][3] == by_tinycss2(written)


@pytest.mark.parametrize("written", STRINGS + URLS)
def test_the_cascade_imports_the_sheet_that_the_links_name(written):
    css = f"@import {written} print; a {{ color: red }}"
    assert [(each.href, each.media) for each in Sheet(css).imports] == [(by_tinycss2(written), "print")]
    assert list(css_references(css)) == [(by_tinycss2(written), "style")]


@pytest.mark.parametrize("written", [*URLS, r"url(a\2e css)"])
def test_nothing_inside_an_address_ends_a_rule(written):
    css = f"a{{background:{written}}}b{{}}"
    assert [head for head, _ in split_items(css)] == ["a", "b"]
    assert list(css_references(css)) == [(by_tinycss2(written), "image")]


def test_a_selector_with_a_broken_string_is_invalid():
    assert parse_selectors('[a="b\n]') is None


def test_a_change_to_the_default_style_does_not_change_records_unnoticed():
    assert tree._BLOCKS == (
        "address article aside blockquote caption center dd details dialog dir div dl dt fieldset figcaption figure "
        "footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol optgroup option p search section "
        "summary table tr ul"
    )
    assert tree._PREFORMATTED == "listing plaintext pre textarea xmp"
    assert tree._NEVER_SHOWN == "datalist noembed noframes rp script style title noscript iframe"
