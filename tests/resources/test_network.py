"""Every connection here goes to a server that the test has started on loopback."""

import gzip
import itertools
import ssl
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from docproc_browser.errors import UserError
from docproc_browser.resources.messages import Request
from docproc_browser.schemas.document_pb2 import Document
from tests.archives.support import response
from tests.resources.support import ORIGIN, missing, outcome, page, reported

CODE = (200, {}, b"code()")


def counter(headers=None):
    numbers = itertools.count()
    return lambda _: (200, headers or {}, b"n%d" % next(numbers))


def in_turn(*answers):
    remaining = iter(answers)
    return lambda _: next(remaining)


def own_page(shared, url):
    return outcome(shared.session(Document(url=url)), url, "document", mode="navigate", origin="null")


@pytest.fixture
def certificate(tmp_path):
    key, name, now = Ed25519PrivateKey.generate(), x509.Name.from_rfc4514_string("CN=test"), datetime.now(UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False)
    pem = serialization.Encoding.PEM
    path = tmp_path / "certificate.pem"
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(builder.sign(key, None).public_bytes(pem) + private)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return str(path), context


def test_off_by_default_and_the_archive_comes_first(serve, resources, live):
    server = serve({"/a": CODE, "/b": (200, {"Content-Encoding": "gzip"}, gzip.compress(b"live()"))})
    assert outcome(resources(allow_hosts=("127.0.0.1",)).session(page()), f"{server.url}/a") == "not_found"
    session = live(response(f"{server.url}/a", "archived()")).session(page())
    assert [outcome(session, server.url + path) for path in ("/a", "/b")] == [b"archived()", b"live()"]
    assert server.paths == ["/b"]


def test_private_addresses_are_refused_however_they_are_spelled(serve, live):
    server = serve({"/": CODE})
    session = live(allow_hosts=()).session(page())
    for host in ("127.0.0.1", "2130706433", "0x7f.1", "innocent.test"):
        assert outcome(session, f"http://{host}:{server.server_port}/") == "private_address"
    assert server.seen == []


def test_allowing_a_name_does_not_allow_where_it_redirects(serve, live):
    inner = serve({"/": CODE})
    outer = serve({"/": CODE, "/away": (302, {"Location": f"{inner.url}/"}, b"")})
    session = live(allow_hosts=("wiki.test",)).session(page())
    base = f"http://wiki.test:{outer.server_port}"
    assert [outcome(session, base + path) for path in ("/", "/away")] == [b"code()", "private_address"]
    assert inner.seen == []


def test_nothing_that_may_change_things_is_sent(serve, live):
    server = serve({"/": CODE})
    url, options = f"{server.url}/", {"mode": "cors", "origin": server.url, "body": b"a=1"}
    session = live().session(page())
    for method in ("POST", "put", "DELETE", "PATCH"):
        assert outcome(session, url, "fetch", method=method, **options) == "unsafe_method"
    session = live(allow_unsafe_methods=True, blacklist=("ads",)).session(page())
    session.prefetch([Request(url, simulated=True), Request(f"{url}ads"), Request(url, method="POST")])
    assert outcome(session, url, simulated=True) == "not_found"
    assert outcome(session, url, "fetch", method="POST", **options) == b"code()"
    assert [(each.method, each.body) for each in server.seen] == [("POST", b"a=1")]


def test_preflight(serve, live):
    granted = {"Access-Control-Allow-Origin": "*", "Access-Control-Allow-Headers": "X-Known"}
    server = serve({"/": (200, granted, b"data")})
    session = live().session(page())
    for name, expected in ("X-Other", "cors"), ("X-Known", b"data"):
        assert (
            outcome(session, server.url, "fetch", mode="cors", credentials="omit", headers=((name, "1"),)) == expected
        )
    assert [each.method for each in server.seen] == ["OPTIONS", "OPTIONS", "GET"]


def test_retries(serve, live):
    busy = (503, {}, b"")
    server = serve({"/": in_turn(None, busy, CODE), "/busy": busy, "/later": (429, {"Retry-After": 3600}, b"")})
    session = live().session(page())
    assert [outcome(session, server.url + path) for path in ("/", "/busy", "/busy", "/later")] == [
        b"code()",
        b"",
        b"",
        b"",
    ]
    assert server.paths == ["/"] * 3 + ["/busy"] * 3 + ["/later"]
    assert [reason for _, reason in missing(session)] == ["http_503", "http_429"]


def test_limits_of_size_and_time(serve, live):
    def endless(pause, piece):
        def route(handler):
            handler.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            while True:
                handler.wfile.write(piece)
                time.sleep(pause)

        return route

    bomb = (200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(2 << 20)))
    server = serve({"/drip": endless(0.02, b" "), "/flood": endless(0, bytes(65536)), "/bomb": bomb})
    session = live(max_response_size=1).session(page())
    assert [outcome(session, server.url + path) for path in ("/flood", "/bomb")] == ["too_large"] * 2
    assert outcome(live(timeout=0.2).session(page()), f"{server.url}/drip") == "timeout"
    session = live(timeout=3600).session(page())
    session.deadline = time.monotonic() + 0.1
    assert outcome(session, f"{server.url}/drip") == "timeout"


def test_media_is_not_downloaded(serve, live):
    server = serve({"/": (200, {"Content-Type": "video/mp4", "Content-Length": 10**10}, b"start")})
    assert outcome(live().session(page()), server.url, "fetch", origin=server.url) == b""


def test_unknown_host(live):
    assert outcome(live().session(page()), "http://nowhere.invalid/") == "unknown_host"


def test_tls_is_verified(serve, live, certificate, monkeypatch):
    path, context = certificate
    server = serve({"/": CODE}, tls=context)
    assert outcome(live().session(page()), server.url) == "tls_failed"
    monkeypatch.setenv("SSL_CERT_FILE", path)
    assert outcome(live().session(page()), server.url) == b"code()"


def test_proxy(serve, resources, certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", certificate[0])
    routes = {"http://site.test/a.js": CODE}
    plain, secure = serve(routes), serve(routes, tls=certificate[1])
    sessions = [
        resources(proxy=f"user:pw@127.0.0.1:{plain.server_port}").session(page()),
        resources(proxy=f"127.0.0.1:{secure.server_port}", use_ssl=True).session(page()),
        resources().session(page(), proxy=plain.url),
    ]
    assert [outcome(session, "http://site.test/a.js") for session in sessions] == [b"code()"] * 3
    assert outcome(sessions[0], f"{plain.url}/") == "private_address"
    assert [each.headers.get("Proxy-Authorization") for each in plain.seen] == ["Basic dXNlcjpwdw==", None]
    with pytest.raises(UserError, match="a proxy is"):
        resources().session(page(), proxy="socks5://user:pw@127.0.0.1")


def test_robots_txt_guards_records_with_only_a_url(serve, live):
    rules = b"User-agent: *\nDisallow: /\n\nUser-agent: docproc-browser\nDisallow: /private"
    routes = {"/robots.txt": (301, {"Location": "/rules"}, b""), "/rules": (200, {"Set-Cookie": "a=1"}, rules)}
    server = serve({**routes, "/": CODE, "/go": (302, {"Location": "/private"}, b"")})
    shared = live(retries=0)
    assert [own_page(shared, server.url + path) for path in ("/", "/private", "/go")] == [b"code()", "robots", "robots"]
    assert server.paths == ["/robots.txt", "/rules", "/", "/go"]
    assert own_page(shared, serve({"/": CODE}).url) == b"code()"
    assert own_page(shared, serve({"/": CODE, "/robots.txt": (500, {}, b"")}).url) == "robots"


@pytest.mark.parametrize(
    ("headers", "cookies", "is_shared"),
    [
        ({}, ("", ""), True),
        ({}, ("id=1", "id=2"), False),
        ({}, ("id=1", ""), False),
        ({"Cache-Control": "public"}, ("id=1", "id=2"), True),
        ({"Cache-Control": "public", "Vary": "Cookie"}, ("id=1", "id=2"), False),
        ({"Cache-Control": "max-age=9, Private"}, ("", ""), False),
        ({"Cache-Control": "no-store"}, ("", ""), False),
        ({"Set-Cookie": "id=1"}, ("", ""), False),
        ({"Vary": "Referer"}, ("", ""), False),
    ],
)
def test_what_records_share(serve, live, headers, cookies, is_shared):
    server, shared = serve({"/": counter(headers)}), live()
    sessions = [shared.session(page(server.url, headers=[{"name": "Set-Cookie", "value": each}])) for each in cookies]
    assert [outcome(session, server.url) for session in sessions] == [b"n0", b"n0" if is_shared else b"n1"]


def test_ttl_of_zero(serve, live):
    server, shared = serve({"/": counter()}), live(cache_ttl=0)
    assert [outcome(shared.session(page()), server.url) for _ in range(2)] == [b"n0", b"n1"]


@pytest.mark.parametrize(("headers", "downloads"), [({}, 1), ({"Cache-Control": "private"}, 4)])
def test_simultaneous_requests(serve, live, headers, downloads):
    shared, answer = live(), counter(headers)

    def when_all_have_asked(handler):
        while shared.statistics()["cache_misses"] < 4:
            time.sleep(0.005)
        return answer(handler)

    server = serve({"/": when_all_have_asked})
    with ThreadPoolExecutor(4) as pool:
        found = set(pool.map(lambda _: outcome(shared.session(page()), server.url), range(4)))
    assert len(found) == len(server.seen) == downloads


def test_prefetches_run_together_and_take_effect_in_the_pages_order(serve, live):
    together = threading.Barrier(3, timeout=10)

    def route(handler):
        together.wait()
        return 200, {"Set-Cookie": f"last={handler.path[-1]}; Path=/elsewhere"}, b""

    server = serve({"/": route})
    session = live().session(page())
    requests = [Request(f"{server.url}/?{name}", "script", origin=ORIGIN) for name in "abc"]
    session.prefetch(requests * 2)
    while len(server.seen) < 3:
        time.sleep(0.005)
    for request in requests[1], requests[0]:
        session.fetch(request)
    assert [cookie.value for cookie in reported(session).snapshot.cookies] == ["a"]
    assert len(server.seen) == 3


def test_a_prefetch_sent_without_a_later_cookie_is_not_used(serve, live):
    server = serve({"/": lambda handler: (200, {}, handler.headers.get("Cookie", "none").encode())})
    session = live().session(page())
    session.prefetch([Request(server.url, "script", origin=ORIGIN)])
    session.set_cookie(server.url, "a=1", 0)
    assert outcome(session, server.url) == b"a=1"


def test_limits_for_each_host(serve, live):
    busy = threading.Lock()

    def alone(_):
        if not busy.acquire(blocking=False):
            return 200, {}, b"crowded"
        time.sleep(0.005)
        busy.release()
        return CODE

    server = serve({"/": alone})
    for settings, least_seconds in ({"host_connections": 1}, 0), ({"host_rate": 20.0, "host_connections": 1}, 0.25):
        session, start = live(**settings).session(page()), time.monotonic()
        urls = [f"{server.url}/?{number}" for number in range(6)]
        session.prefetch(Request(url, "script", origin=ORIGIN) for url in urls)
        assert {outcome(session, url) for url in urls} == {b"code()"}
        assert time.monotonic() - start >= least_seconds


def test_a_recording_repeats_the_run(serve, live, resources, tmp_path):
    routes = {"/": counter({"Set-Cookie": "name=\xe9"}), "/old": (301, {"Location": "/lib"}, b""), "/lib": CODE}
    server = serve({**routes, "/echo": lambda handler: (200, {}, handler.server.seen[-1].body)})

    def run(shared):
        results = [own_page(shared, f"{server.url}/lib")]
        for name in "ab":
            session = shared.session(page(f"{server.url}/{name}"))
            own = {"origin": server.url, "mode": "cors", "headers": (("Authorization", "password"),)}
            results += [outcome(session, server.url + path, **own) for path in ("/", "/", "/old", "/gone")]
            results.append(outcome(session, f"{server.url}/echo", method="POST", body=name.encode(), **own))
            results += [outcome(session, f"{server.url}/lib", simulated=True), reported(session)]
        return results

    folder = tmp_path / "recorded"
    first = run(live(record=str(folder), allow_unsafe_methods=True))
    downloads = len(server.seen)
    assert first[:6] == [b"code()", b"n0", b"n1", b"code()", b"", b"a"]
    assert run(resources(archives=(str(folder),))) == first
    assert len(server.seen) == downloads
    [recording] = folder.iterdir()
    assert b"password" not in gzip.decompress(recording.read_bytes())
