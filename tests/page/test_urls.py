import pytest
from ada_url import join_url
from hypothesis import given, settings
from hypothesis import strategies as st

from docproc_browser.urls import MAX_LONG_CHARACTERS, MAX_URL_LENGTH, Resolver, resolve

BASES = [
    "http://h.example/a/b.html?x=/1#top",
    "https://user:pw@h.example:8443/",
    "HTTP://H.example/a b/../c/",
    "http://h.example",
    "file:///c:/saved/page.html",
    "ftp://h.example/pub/",
    "about:blank",
    "not a url",
]
PIECES = [*"ab/.?#:@%\\'\"`{}[]^|<>&=+~; \t\n\0\x7féж", "..", "//", "%2e", "%2E", "http:", "https:", "HTTP:", "mailto:"]


def by_ada(base, reference):
    try:
        url = join_url(reference if base == "not a url" else base, reference)
    except ValueError:
        return ""
    return "" if url.startswith("about:") else url


@settings(max_examples=1500, derandomize=True, deadline=None)
@given(st.sampled_from(BASES), st.lists(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), max_size=6))
def test_the_short_cuts_agree_with_the_full_parser(base, references):
    link = Resolver(base)
    assert [link(each) for each in references] == [by_ada(base, each) for each in references]


def test_pages_of_one_folder_do_not_share_answers_that_depend_on_the_file():
    for reference in ("?p=2", " ?p=2", "http:?p=2", "ht\ntp:", " "):
        for base in ("http://h.example/one", "http://h.example/two"):
            assert Resolver(base)(reference) == join_url(base, reference)


@pytest.mark.parametrize(
    ("encoding", "reference", "expected"),
    [
        ("cp1252", "é?é#é", "/%C3%A9?%E9#%C3%A9"),
        ("cp1252", "?q=ж", "/?q=%26%231078%3B"),
        ("cp932", "?q=表", "/?q=%95\\"),
        ("utf-16-le", "?é", "/?%C3%A9"),
    ],
)
def test_only_the_query_is_in_the_encoding_of_the_page(encoding, reference, expected):
    assert Resolver("http://h.example/", encoding)(reference) == "http://h.example" + expected
    assert resolve(reference, "http://h.example/", encoding) == "http://h.example" + expected


@pytest.mark.parametrize("scheme", ["ws", "wss", "mailto"])
def test_other_schemes_have_their_query_in_utf_8(scheme):
    assert resolve(f"{scheme}://h.example/?é", "http://h.example/", "cp1252") == f"{scheme}://h.example/?%C3%A9"


def test_an_answer_in_one_encoding_is_not_given_for_another():
    answers = [resolve("?é", "http://h.example/", encoding) for encoding in ("cp1252", "utf-8", "mac-roman")]
    assert answers == [f"http://h.example/?{query}" for query in ("%E9", "%C3%A9", "%8E")]


@pytest.mark.parametrize(
    "reference",
    ["javascript:go()", " JaVa\nScript:go('#a')", "data:,x", "about:blank#a", "http://", "x" * (MAX_URL_LENGTH + 1)],
)
def test_what_leads_nowhere_is_no_link(reference):
    assert Resolver("http://h.example/")(reference) == ""


def test_a_long_base_is_not_multiplied_without_end():
    link = Resolver(f"http://h.example/{'a' * 60_000}/")
    assert 0 < sum(len(link(str(number))) for number in range(5000)) <= MAX_LONG_CHARACTERS
