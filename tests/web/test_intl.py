"""What Chromium cannot answer about Intl: what it loads, and its limits. The rest is in pages/intl/."""

import json

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docproc_browser import Browser, Document
from docproc_browser.native.icu import dates, locales, numbers, tags, text
from docproc_browser.native.quickjs.binding import HostError

quick = settings(max_examples=150, derandomize=True, deadline=None)


@pytest.fixture
def browser():
    with Browser(extractors=["text"]) as opened:
        yield opened


def evaluate(browser, expression):
    markup = f"<body><script>document.body.textContent = JSON.stringify({expression})</script>"
    result = browser.process(Document(url="http://site.test/", content_bytes=markup.encode()))
    assert not result.diagnostics.script_errors and not result.diagnostics.problems
    return json.loads(result.text)


def renderers_with_icu():
    return [
        child for child in psutil.Process().children() if any("libicu" in area.path for area in child.memory_maps())
    ]


@pytest.mark.skipif(not psutil.LINUX, reason="reads the renderer's memory map")
def test_icu_loads_only_when_a_page_formats(browser):
    others = renderers_with_icu()
    detection = "[typeof Intl, typeof Intl.Segmenter, Intl.DateTimeFormat().resolvedOptions().timeZone, 'A'.toLocaleLowerCase()]"
    assert evaluate(browser, detection) == ["object", "function", "UTC", "a"]
    assert renderers_with_icu() == others
    assert evaluate(browser, "(1234.5).toLocaleString()") == "1,234.5"
    assert len(renderers_with_icu()) == len(others) + 1


def test_the_pattern_known_without_icu_is_icus(browser):
    both = "[undefined, ['en-US', 'de']].map((locales) => Intl.DateTimeFormat(locales).formatToParts(0))"
    known, asked = evaluate(browser, both)
    assert known == asked


def test_formatting_without_a_date_reads_the_virtual_clock(browser):
    now, virtual = evaluate(
        browser, "[undefined, new Date()].map(Intl.DateTimeFormat('de', { dateStyle: 'long' }).format)"
    )
    assert now == virtual


def test_sorting_more_text_than_the_key_cache_holds(browser):
    names = "Array.from({ length: 1500 }, (_, i) => `${(i * 7) % 1500} ${'x'.repeat(3000)}`)"
    order = f"{names}.sort(new Intl.Collator('en', {{ numeric: true }}).compare).map((name) => parseInt(name))"
    assert evaluate(browser, order) == list(range(1500))


def test_endless_different_locales_reach_icu_as_one():
    requests = (f"de-AT-v{number:06}-u-ca-c{number:06}-nu-n{number:06}-x-{number}" for number in range(500))
    options = (("ca", "unheard"), ("nu", None))
    assert {locales.resolve(request, options)["tag"] for request in requests} == {"de-AT"}


def test_zone_names_are_not_kept_for_each_mix_of_keywords():
    mixes = [
        f"{language}-u-ca-{calendar}-nu-{digits}"
        for language in ("de", "ja")
        for calendar in locales.supported_values("calendar")
        for digits in locales.supported_values("numberingSystem")
    ]

    def memory_after(some):
        for locale in some:
            dates.format_date(locale, "vvvv", "Europe/Paris", 0, False)
        return psutil.Process().memory_info().rss

    warm = memory_after(mixes[::5])
    assert memory_after(mixes) - warm < 10 << 20


def test_tags_have_a_length_limit():
    longest = "en-x" + "-a" * 124 + "-ab"
    assert len(longest) == tags.MAX_TAG_LENGTH
    assert str(tags.parse(longest)) == longest
    with pytest.raises(HostError, match="Invalid language tag"):
        tags.parse(longest + "c")


@quick
@given(st.lists(st.sampled_from(["en", "SH", "und", "Latn", "SU", "419", "1996", "posix", "u", "x", "t", "ca", "kn", "true", "roc", "..", "/"]), min_size=1, max_size=7))  # fmt: skip
def test_a_tag_is_refused_or_has_a_stable_canonical_form(subtags):
    try:
        tag = tags.parse("-".join(["en", *subtags][len(subtags) % 2 :]))
    except HostError as error:
        assert "Invalid language tag" in str(error)
    else:
        assert tags.parse(str(tag)) == tag
        assert str(tag).replace("-", "").isalnum()


@quick
@given(st.sampled_from(["en", "ar-EG", "fr", "ja", "en-u-nu-mathbold"]), st.integers(-(10**15), 10**15), st.lists(st.text(), max_size=4))  # fmt: skip
def test_parts_join_to_the_whole(locale, number, items):
    pattern = dates.pattern_for_styles(locale, "full", "full", None)
    for write in (
        lambda in_parts: numbers.format_number(locale, "currency/EUR compact-long", str(number), None, in_parts),
        lambda in_parts: dates.format_date(locale, pattern, "Asia/Tokyo", number, in_parts),
        lambda in_parts: dates.format_date_range(locale, pattern, "UTC", 0, number, in_parts),
        lambda in_parts: text.format_list(locale, "conjunction", "long", in_parts, *items),
    ):
        assert "".join(part["value"] for part in write(True)) == write(False)
