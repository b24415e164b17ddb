"""Fetching from archives, with the network off."""

from dataclasses import replace

import pytest

from docproc_browser.resources.messages import Request, Response
from docproc_browser.schemas.document_pb2 import Document
from tests.archives.support import response
from tests.resources.support import ORIGIN, missing, outcome, page

OWN, OTHER = f"{ORIGIN}/x", "http://b.test/x"
ALLOW = "Access-Control-Allow-Origin"


def redirect(source, target, status=302, **headers):
    return response(source, "", {"Location": target, **headers}, status)


@pytest.mark.parametrize("url", [OWN, OTHER])
def test_a_repeated_dependency_is_the_same_object(resources, url):
    shared = resources(response(url, "code()", {"Set-Cookie": "a=1"}))
    first, second = (shared.session(page()).fetch(Request(url, "script", origin=ORIGIN)) for _ in range(2))
    assert first is second
    assert (first.body, first.header("set-cookie"), first.opaque) == (b"code()", "", url == OTHER)
    shared.flush()
    assert shared.statistics() | {"cache_hits": 1, "cache_bytes": 0} == shared.statistics()


def test_capture_nearest_to_the_record(resources):
    shared = resources(*(response(OWN, year, date=f"{year}-01-01T00:00:00Z") for year in ("2001", "2020")))
    assert [outcome(shared.session(page(fetch_time=time)), OWN) for time in ("2002-01-01T00:00:00Z", "")] == [
        b"2001",
        b"2020",
    ]


def test_redirects_and_what_is_reported(resources):
    session = resources(
        redirect(f"{ORIGIN}/old", "/x#part"),
        response(OWN, "new"),
        response(f"{ORIGIN}/gone", "", status=404),
        redirect(f"{ORIGIN}/ping", "/pong"),
        redirect(f"{ORIGIN}/pong", "/ping"),
        redirect(f"{ORIGIN}/local", "file:///x"),
        redirect(f"{ORIGIN}/to-ads", "/ads/a.js"),
        response(f"{ORIGIN}/ads/a.js", "ad"),
        blacklist=("/ads/",),
    ).session(page())
    assert session.fetch(Request(f"{ORIGIN}/old", origin=ORIGIN)).url == OWN
    expected = {
        f"{ORIGIN}/gone": "http_404",
        f"{ORIGIN}/a.css": "not_found",
        f"{ORIGIN}/ping": "too_many_redirects",
        f"{ORIGIN}/local": "bad_redirect",
        f"{ORIGIN}/to-ads": "blacklisted",
        "file:///x": "unsupported_scheme",
        "s3://bucket/x": "unsupported_scheme",
        "no url": "invalid_url",
    }
    for url in [*expected, *expected, "http://user:password@a.test/a.css"]:
        outcome(session, url, "style")
    outcome(session, f"{ORIGIN}/clicked", simulated=True)
    assert missing(session) == list(expected.items())


@pytest.mark.parametrize(
    ("headers", "credentials", "expected"),
    [
        ({}, "omit", "cors"),
        ({ALLOW: "*"}, "same-origin", b"secret"),
        ({ALLOW: "*"}, "include", "cors"),
        ({ALLOW: "http://c.test"}, "omit", "cors"),
        ({ALLOW: ORIGIN}, "include", "cors"),
        ({ALLOW: ORIGIN, "Access-Control-Allow-Credentials": "true"}, "include", b"secret"),
    ],
)
def test_cors(resources, headers, credentials, expected):
    session = resources(response(OTHER, "secret", headers), redirect(OWN, OTHER)).session(page())
    for url in (OTHER, OWN):
        assert outcome(session, url, "fetch", mode="cors", credentials=credentials) == expected
        assert outcome(session, url, "fetch", mode="same-origin") == "cross_origin"


def test_cors_shows_only_exposed_headers(resources):
    headers = {ALLOW: "*", "Access-Control-Expose-Headers": "X-A, Set-Cookie", "X-A": 1, "X-B": 2, "Set-Cookie": "a=1"}
    request = Request(OTHER, mode="cors", credentials="omit", origin=ORIGIN)
    assert resources(response(OTHER, "", headers)).session(page()).fetch(request).headers == (("X-A", "1"),)


def test_a_round_trip_through_another_origin_is_not_same_origin(resources):
    shared = resources(redirect(OTHER, OWN, **{ALLOW: "*"}), response(OWN, "mine"))
    assert outcome(shared.session(page()), OTHER, "fetch", mode="cors", credentials="omit") == "cors"


def test_opaque_fetch_shows_nothing(resources):
    session = resources(redirect(OWN, OTHER), response(OTHER, "secret", {"X-A": 1})).session(page())
    assert session.fetch(Request(OWN, origin=ORIGIN)) == Response(OWN, status=0, opaque=True)


@pytest.mark.parametrize(
    ("destination", "content_type", "body", "is_given"),
    [
        ("script", "text/html", "var mislabelled", True),
        ("script", "text/html", "<!--\ndocument.write('<p>')\n//-->", True),
        ("script", "application/json", 'callback({"a": 1})', True),
        ("script", "text/html", "\n<!-- a -->\n<!DOCTYPE html>", False),
        ("script", "text/plain", '{"a": 1}', False),
        ("script", "application/json", "[1, 2]", False),
        ("script", "application/json", ")]}'\n[1]", False),
        ("script", "text/csv", "a,b", False),
        ("style", "text/css", "p {}", True),
        ("style", "text/plain", "p {}", False),
        ("movie", "text/plain", "CWS", True),
        ("movie", "text/html", "<p>", False),
    ],
)
def test_another_origins_body_must_fit_its_use(resources, destination, content_type, body, is_given):
    session = resources(response(OTHER, body, {"Content-Type": content_type})).session(page())
    assert outcome(session, OTHER, destination) == (body.encode() if is_given else "wrong_type")


def test_nosniff(resources):
    headers = {"Content-Type": "text/plain", "X-Content-Type-Options": "nosniff"}
    assert outcome(resources(response(OWN, "code()", headers)).session(page()), OWN) == "wrong_type"


@pytest.mark.parametrize(
    ("url", "options", "ancestors", "is_given"),
    [
        (OWN, "DENY", None, False),
        (OWN, "SameOrigin", None, True),
        (OTHER, "SAMEORIGIN", None, False),
        (OTHER, "DENY", "a.test", True),
        (OWN, "", "'none'", False),
        (OWN, "", "'self'", True),
        (OTHER, "", "'self' https://a.test a.test:81 *.a.test", False),
        (OTHER, "", "http://*.test:*", True),
        (OTHER, "", "*", True),
    ],
)
def test_framing(resources, url, options, ancestors, is_given):
    policy = f"default-src *; frame-ancestors {ancestors}" if ancestors else "default-src *"
    shared = resources(response(url, "<p>", {"X-Frame-Options": options, "Content-Security-Policy": policy}))
    assert outcome(shared.session(page()), url, "frame", mode="navigate") == (b"<p>" if is_given else "framing_denied")


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("data:,a%20b#c", b"a b"),
        ("data:text/javascript;utf8,x=1", b"x=1"),
        ("data:text/plain; BASE64,YW Jj ZA", b"abcd"),
        ("data:;base64,", b""),
        ("data:;base64,*", "invalid_url"),
        ("data:text/plain", "invalid_url"),
    ],
)
def test_data_urls(resources, url, expected):
    assert outcome(resources().session(page()), url) == expected


def test_a_saved_page_without_a_folder_reads_only_its_own_files(resources, tmp_path):
    on_disk = tmp_path / "a_files" / "disk.js"
    on_disk.parent.mkdir()
    on_disk.write_text("code()")
    base, names = tmp_path.as_uri(), ("a_files/x", "module.js", "b_files/x", "b.html", "a.json")
    shared = resources(*(response(f"{base}/{name}", "text") for name in names))
    session = shared.session(page(f"{base}/a.html"))
    found = [outcome(session, f"{base}/{name}", "fetch", mode="cors", origin="null") for name in names]
    assert found == [b"text", b"text", "cors", "cors", "cors"]
    assert outcome(session, on_disk.as_uri(), origin="null") == "not_found"


def test_limits(resources):
    records = response(OWN, bytes(600_000)), response(OTHER, bytes(2 << 20))
    assert outcome(resources(*records, max_response_size=1).session(page()), OTHER) == "too_large"
    for settings, reason in ({"max_requests": 1}, "request_limit"), ({"max_total_size": 1}, "size_limit"):
        session = resources(*records, **settings).session(page())
        assert [outcome(session, OWN) for _ in range(3)] == [bytes(600_000), reason, reason]


def test_filters_see_each_hop_as_it_is_sent(resources):
    hops = []

    def around(request, load):
        hops.append((request.method, request.url, dict(request.headers)))
        if request.url == OWN:
            return Response(OWN, 303, (("Location", OTHER), ("Set-Cookie", "a=1")))
        return load(replace(request, url="http://mirror.test/"))

    session = resources(response("http://mirror.test/", "", {ALLOW: "*"})).session(page(), around)
    session.set_cookie(OWN, "b=2", 0)
    headers = (("Authorization", "x"), ("Cookie", "forged"), ("Host", "c.test"), ("X-A", "1\r\nX-B: 2"))
    request = Request(OWN, "fetch", "post", headers, b"", "cors", "same-origin", ORIGIN, f"{ORIGIN}/page?private")
    assert session.fetch(request).url == OTHER
    assert hops == [
        ("POST", OWN, {"Authorization": "x", "Cookie": "b=2", "Origin": ORIGIN, "Referer": f"{ORIGIN}/page?private"}),
        ("GET", OTHER, {"Origin": ORIGIN, "Referer": f"{ORIGIN}/"}),
    ]


def test_only_a_records_own_fetch_sees_everything(resources):
    shared = resources(response(OTHER, "<p>", {"Set-Cookie": "a=1"}))
    request = Request(OTHER, "document", mode="navigate")
    own, pop_up = shared.session(Document(url=OTHER)).fetch(request), shared.session(page()).fetch(request)
    assert [(each.header("set-cookie"), each.opaque) for each in (own, pop_up)] == [("a=1", False), ("", True)]
