import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docproc_browser.network.cookies import MAX_COOKIES, CookieJar, parse_date
from docproc_browser.urls import parse
from tests.resources.support import page, reported

NOW = 1_600_000_000


def sent(line, source, target, site=None):
    jar = CookieJar(site or parse(target).host)
    jar.store(parse(source), line, NOW, by_script=False)
    return jar.header(parse(target), NOW, for_script=False)


@pytest.mark.parametrize(
    ("line", "source", "target", "is_sent"),
    [
        ("a=1", "http://a.test/", "http://a.test:81/x", True),
        ("a=1", "http://a.test/", "http://www.a.test/", False),
        ("a=1; Domain=.A.test", "http://www.a.test/", "http://shop.a.test/", True),
        ("a=1; Domain=a.test", "http://a.test/", "http://nota.test/", False),
        ("a=1; Domain=b.test", "http://a.test/", "http://b.test/", False),
        ("a=1; Domain=co.uk", "http://a.co.uk/", "http://a.co.uk/", False),
        ("a=1; Domain=github.io", "http://a.github.io/", "http://b.github.io/", False),
        ("a=1; Domain=github.io", "http://github.io/", "http://github.io/", True),
        ("a=1; Domain=amazonaws.com", "http://a.s3.amazonaws.com/", "http://b.s3.amazonaws.com/", False),
        ("a=1; Domain=0.0.1", "http://10.0.0.1/", "http://10.0.0.1/", False),
        ("a=1", "http://a.test/docs/page", "http://a.test/docs", True),
        ("a=1", "http://a.test/docs/page", "http://a.test/docs2", False),
        ("a=1; Path=relative", "http://a.test/docs/page", "http://a.test/", False),
        ("a=1; secure", "https://a.test/", "http://a.test/", False),
        ("a=1; Max-Age=0", "http://a.test/", "http://a.test/", False),
        ("a=1; Max-Age=9; Expires=Thu, 01 Jan 1970 00:00:00 GMT", "http://a.test/", "http://a.test/", True),
        ("a=1; Expires=Thu, 01-Jan-70 00:00:01 GMT", "http://a.test/", "http://a.test/", False),
        ("a=1; Expires=soon; Max-Age=1x", "http://a.test/", "http://a.test/", True),
        ("__Host-a=1; Secure; Path=/", "https://a.test/", "https://a.test/", True),
        ("__Host-a=1; Secure; Path=/; Domain=a.test", "https://a.test/", "https://a.test/", False),
        ("__Secure-a=1", "https://a.test/", "https://a.test/", False),
        ("a=1\r\nInjected: header", "http://a.test/", "http://a.test/", False),
        ("nameless", "http://a.test/", "http://a.test/", True),
    ],
)
def test_rules(line, source, target, is_sent):
    assert sent(line, source, target) == (line.partition(";")[0] if is_sent else "")


def test_same_site():
    url = "http://api.a.test/"
    assert [sent("a=1; SameSite=lax", url, url, site) for site in ("www.a.test", "b.test")] == ["a=1", ""]


@pytest.mark.parametrize(
    "text",
    [
        "Sun, 06 Nov 1994 08:49:37 GMT",
        "Sunday, 06-Nov-94 08:49:37 GMT",
        "Sun Nov  6 08:49:37 1994",
        "6 november 1994 8:49:37",
    ],
)
def test_dates(text):
    assert parse_date(text) == 784111777


def test_headers_and_scripts_share_the_jar(resources):
    headers = [{"name": "set-cookie", "value": line} for line in ("id=7; HttpOnly; Max-Age=60; SameSite=Lax", "b=1")]
    document = page("http://a.test/x/y", headers=headers, fetch_time="2020-09-13T12:26:40Z")
    session = resources().session(document)
    for line in ("id=stolen", "top=1; Path=/", "b=2", "brief=1; Max-Age=1", "hidden=1; HttpOnly"):
        session.set_cookie(document.url, line, NOW * 1000)
    assert session.cookie_string(document.url, NOW * 1000 + 2000) == "b=2; top=1"
    first, *others = reported(session).snapshot.cookies
    assert (first.value, first.domain, first.path, first.expires) == ("7", "a.test", "/x", "2020-09-13T12:27:40Z")
    assert (first.http_only, first.host_only, first.same_site, first.origin) == (True, True, "Lax", "header")
    assert [(each.name, each.origin) for each in others] == [("b", "script"), ("top", "script")]


def test_a_flood_does_not_push_out_http_only_cookies():
    jar, address = CookieJar("a.test"), parse("http://a.test/")
    jar.store(address, "id=7; HttpOnly", NOW, by_script=False)
    for number in range(2 * MAX_COOKIES):
        jar.store(address, f"c{number}=", NOW, by_script=True)
    names = [cookie.name for cookie in jar.cookies(NOW)]
    assert (len(names), names[0], names[-1]) == (MAX_COOKIES, "id", f"c{2 * MAX_COOKIES - 1}")


PIECES = [
    "a",
    "=",
    ";",
    " ",
    ".",
    "Domain=",
    "test",
    "b.test",
    "Max-Age=",
    "Expires=",
    "9" * 30,
    "-",
    "\ud800",
    "1 Jan 9999 1:1:1",
]


@settings(derandomize=True, database=None, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_no_line_reaches_another_site(line):
    assert sent(line, "http://a.test/", "http://b.test/") == ""
