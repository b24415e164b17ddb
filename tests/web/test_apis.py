"""What Chromium's recordings cannot answer: recorded URLs, settings, secure contexts and limits."""

import gzip
import hashlib
import io
import json
import re
from datetime import UTC, datetime, timedelta, timezone
from email.utils import format_datetime
from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from docproc_browser import Browser, Document
from docproc_browser.renderer.engine.date_parser import parse_date

EXTRACTORS = ["text", "links", ("script", {"result": "result()"})]
quickly = settings(max_examples=40, derandomize=True, deadline=None, database=None)


@pytest.fixture(scope="module")
def browser():
    with Browser(extractors=EXTRACTORS) as opened:
        yield opened


def load(browser, body, url="https://site.test/"):
    markup = f"<meta charset=utf-8><p>page<script>async function result() {{ {body} }}</script>"
    return browser.process(Document(url=url, content_bytes=markup.encode()))


def evaluate(browser, body, url="https://site.test/"):
    document = load(browser, body, url)
    assert "result" in document.fields, document.diagnostics
    return json.loads(document.fields["result"])


def evaluate_with(options, body):
    with Browser(options, extractors=EXTRACTORS) as browser:
        return evaluate(browser, body)


def test_every_request_is_recorded(browser):
    markup = """<p>page<script>
        fetch("/get").catch(() => {});
        fetch("data:,unrecorded");
        const xhr = new XMLHttpRequest();
        xhr.open("put", "/put");
        xhr.send("body");
        navigator.sendBeacon("/beacon");
        new WebSocket("/socket").send("early");
        new EventSource("/events");
        new Worker("/worker.js");
        navigator.serviceWorker.register("/service.js");
        new Worker(URL.createObjectURL(new Blob(["fetch('https://site.test/from-worker').catch(() => {})"])));
    </script>"""
    document = browser.process(Document(url="https://site.test/", content_bytes=markup.encode()))
    assert not document.diagnostics.script_errors
    assert {(link.url, link.kind, link.method) for link in document.links} == {
        ("https://site.test/get", "request", ""),
        ("https://site.test/put", "request", "PUT"),
        ("https://site.test/beacon", "beacon", "POST"),
        ("wss://site.test/socket", "socket", ""),
        ("https://site.test/events", "socket", ""),
        ("https://site.test/worker.js", "worker", ""),
        ("https://site.test/service.js", "worker", ""),
        ("https://site.test/from-worker", "request", ""),
    }


def test_a_socket_closes_as_it_would_without_a_network(browser):
    body = """const socket = new WebSocket("wss://site.test/");
        const { code } = await new Promise((resolve) => (socket.onclose = resolve));
        return [code, socket.readyState];"""
    assert evaluate(browser, body) == [1006, 3]


@pytest.mark.parametrize(
    ("url", "secure"),
    [("https://site.test/", True), ("http://localhost:8/", True), ("http://localhost.test/", False)],
)
def test_secure_contexts(browser, url, secure):
    body = "return [isSecureContext, 'subtle' in crypto, 'serviceWorker' in navigator, 'caches' in window]"
    assert evaluate(browser, body, url) == [secure] * 4


def test_random_values_depend_on_the_record_alone(browser):
    body = "return [crypto.randomUUID(), ...crypto.getRandomValues(new Uint32Array(2))]"
    first = evaluate(browser, body)
    assert re.fullmatch(r"[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}", first[0])
    assert evaluate(browser, body) == first != evaluate(browser, body, "https://site.test/other")


def test_digest(browser):
    body = "return new Uint8Array(await crypto.subtle.digest({ name: 'sha-256' }, Uint8Array.of(1, 2))).toHex()"
    assert evaluate(browser, body) == hashlib.sha256(b"\1\2").hexdigest()


def test_nothing_stored_reaches_the_next_document(browser):
    body = """const found = [localStorage.length, (await indexedDB.databases()).length, (await caches.keys()).length];
        localStorage.a = 1;
        await new Promise((resolve) => (indexedDB.open("a").onsuccess = resolve));
        await caches.open("a");
        return [found, localStorage.length, (await indexedDB.databases()).length, (await caches.keys()).length];"""
    assert evaluate(browser, body) == evaluate(browser, body) == [[0, 0, 0], 1, 1, 1]


def test_caches(browser):
    body = """const cache = await caches.open("pages");
        await cache.put("/a?v=1", new Response("kept", { status: 201 }));
        const found = [await caches.match("/a?v=1#top"), await cache.match("/a", { ignoreSearch: true })];
        return [
            await Promise.all(found.map(async (response) => [response.status, await response.text()])),
            (await cache.match("/a")) === undefined,
            (await cache.keys()).map(({ url }) => url),
            [await cache.delete("/a?v=1"), await cache.delete("/a?v=1")],
        ];"""
    assert evaluate(browser, body) == [[[201, "kept"]] * 2, True, ["https://site.test/a?v=1"], [True, False]]


def test_locks_are_granted_in_turn(browser):
    body = """const seen = [];
        const hold = (name, options) => navigator.locks.request("a", options, async (lock) => {
            seen.push(lock ? name : "refused");
            if (lock) seen.push(await new Promise((resolve) => setTimeout(resolve, 10, `end of ${name}`)));
        });
        const shared = { mode: "shared" };
        await Promise.all([hold("a", shared), hold("b", shared), hold("c", {}), hold("d", { ifAvailable: true })]);
        return seen;"""
    assert evaluate(browser, body) == ["a", "b", "refused", "end of a", "end of b", "c", "end of c"]


FLASH = """const type = navigator.mimeTypes["application/x-shockwave-flash"];
    return [navigator.plugins["Shockwave Flash"]?.description, type?.enabledPlugin.name];"""


def test_flash_is_listed_when_it_is_read(browser):
    assert evaluate(browser, FLASH) == ["Shockwave Flash 32.0 r0", "Shockwave Flash"]
    assert evaluate_with({"flash": {"enabled": False}}, FLASH) == [None, None]


def test_internet_explorer():
    body = "return [navigator.appName, navigator.appVersion.slice(0, 25), navigator.plugins.length, 'chrome' in window]"
    expected = ["Microsoft Internet Explorer", "4.0 (compatible; MSIE 8.0", 0, False]
    assert evaluate_with({"browser": {"type": "InternetExplorer"}}, body) == expected


def test_only_the_preprocessor_assigns_the_navigator_and_screen(tmp_path):
    script = tmp_path / "phone.js"
    script.write_text("""navigator.userAgent = "Mozilla/9 Phone"; screen.width = 390;
        navigator.plugins = [{ name: "Reader", mimeTypes: ["text/x-book"] }];""")
    body = """navigator.userAgent = screen.width = navigator.plugins = 1;
        const { appVersion, plugins, mimeTypes } = navigator;
        return [appVersion, screen.availWidth, plugins.length, mimeTypes["text/x-book"].enabledPlugin.name];"""
    assert evaluate_with({"javascript": {"page_preprocessor": str(script)}}, body) == ["9 Phone", 390, 1, "Reader"]


def test_the_media_plugins_preprocessor():
    script = files("docproc_browser") / "web/preprocessors/media-plugins.js"
    body = """const types = ["application/pdf", "video/quicktime", "video/x-ms-wmv", "application/x-shockwave-flash"];
        return types.map((type) => navigator.mimeTypes[type].enabledPlugin.name.split(" ")[0]);"""
    names = evaluate_with({"javascript": {"page_preprocessor": str(script)}}, body)
    assert names == ["Adobe", "QuickTime", "Windows", "Shockwave"]


SMALL_HEAP = {"browser": {"memory_limit": 32}}


def test_decompression_is_limited():
    packed = gzip.compress(bytes(9 << 20)).hex()
    body = f"""const stream = new Blob([Uint8Array.fromHex("{packed}")]).stream();
        return new Response(stream.pipeThrough(new DecompressionStream("gzip"))).text().catch(String);"""
    assert evaluate_with(SMALL_HEAP, body) == "TypeError: The decompressed data is too large."


def test_object_urls_are_limited():
    body = """const blob = new Blob([new Uint8Array(9 << 20)]);
        for (let i = 0; i < 9; i++) URL.revokeObjectURL(URL.createObjectURL(blob));
        let count = 0;
        try {
            for (; count < 9; count++) URL.createObjectURL(blob);
        } catch (error) {
            return [count, error.name];
        }"""
    assert evaluate_with(SMALL_HEAP, body) == [3, "QuotaExceededError"]


def test_workers_that_start_workers_stop_at_the_limit(browser):
    document = load(
        browser, "function spawn() { new Worker(URL.createObjectURL(new Blob([`(${spawn})()`]))); } spawn();"
    )
    assert "frames, pop-ups and workers" in document.diagnostics.problems[0].message
    assert document.text == "page"


@quickly
@given(st.text(), st.integers(1, 5))
def test_text_survives_queries_and_decoding_in_pieces(browser, text, step):
    body = f"""const text = String.fromCodePoint(...{[ord(character) for character in text]});
        const bytes = new TextEncoder().encode(text);
        const decoder = new TextDecoder("utf-8", {{ fatal: true, ignoreBOM: true }});
        let decoded = "";
        for (let i = 0; i < bytes.length; i += {step}) {{
            decoded += decoder.decode(bytes.subarray(i, i + {step}), {{ stream: true }});
        }}
        return [decoded, new URL(`?${{new URLSearchParams({{ text }})}}`, location).searchParams.get("text")];"""
    assert evaluate(browser, body) == [text, text]


@quickly
@given(st.datetimes(datetime(100, 1, 2), datetime(9999, 1, 1)), st.integers(-720, 840))
def test_dates_in_the_usual_formats(moment, minutes):
    moment = moment.replace(microsecond=0, tzinfo=timezone(timedelta(minutes=minutes)))
    expected = (moment - datetime(1970, 1, 1, tzinfo=UTC)) // timedelta(milliseconds=1)
    assert parse_date(moment.isoformat()) == parse_date(format_datetime(moment)) == expected


@settings(quickly, max_examples=300)
@given(
    st.lists(st.sampled_from(["2001", "1", "59", "0" * 30, "٣", "jan", "pm", "gmt", "T", *"-+:./() é"])).map("".join)
)
def test_any_text_is_a_date_or_not_a_number(text):
    assert not abs(parse_date(text)) > 8.64e15


def test_only_a_simulated_visitor_agrees_to_dialogs():
    markup = """<button onclick="go('clicked')">Go</button><script>
        function go(when) { if (confirm("Sure?")) location = `/${when}/${prompt("Where?", "home")}`; }
        go("loaded");
    </script>"""
    with Browser(extractors=["interaction", "links"]) as browser:
        document = browser.process(Document(url="https://site.test/", content_bytes=markup.encode()))
    assert [link.url for link in document.links] == ["https://site.test/clicked/home"]


def test_messaging_shows_the_page_nothing_of_another_realm(browser):
    """Any such object would lead to that realm's Function. Workers and other origins' frames use the same ports."""
    body = """const worker = new Worker(URL.createObjectURL(new Blob([
            "onmessage = ({ ports: [port] }) => port.postMessage(new Map([[1, new Uint8Array(1)]]))",
        ])));
        const seen = new Set();
        const note = Set.prototype.add.bind(seen);
        for (const { prototype } of [Map, WeakMap]) {
            const { set } = prototype;
            prototype.set = function (key, value) { return note(key), note(value), set.call(this, key, value); };
        }
        const { port1, port2 } = new MessageChannel();
        worker.postMessage(null, [port2]);
        const event = await new Promise((resolve) => (port1.onmessage = resolve));
        [worker, port1, port2, event.data].forEach(note);
        const objects = [];
        for (const value of seen) {
            if (Object(value) !== value) continue;
            objects.push(value);
            for (const key of Reflect.ownKeys(value)) note(Object.getOwnPropertyDescriptor(value, key).value);
        }
        const isForeign = (value) => Object.getPrototypeOf(value) !== null && !(value instanceof Object);
        return [event.data.size, objects.filter(isForeign).length];"""
    assert evaluate(browser, body) == [1, 0]


def test_no_pending_work_leads_to_the_realm(browser):
    """A page can read the state under registered symbols, and the realm would give it the way to the host."""
    body = """const db = await new Promise((resolve) => (indexedDB.open("a").onsuccess = (e) => resolve(e.target.result)));
        const { signal } = new AbortController();
        fetch("/", { signal }).catch(() => {});
        const xhr = new XMLHttpRequest();
        xhr.open("GET", "/");
        xhr.send();
        const reader = new FileReader();
        reader.readAsText(new Blob([]));
        const seen = new Set([db, signal, xhr, reader, new MessageChannel().port1, new Worker("/"), localStorage]);
        for (const value of seen) {
            for (const key of Reflect.ownKeys(value)) {
                const inner = Object.getOwnPropertyDescriptor(value, key).value;
                if (typeof inner === "object" && inner !== null) seen.add(inner);
            }
        }
        return [seen.size > 15, [...seen].some((value) => "loadBlockers" in value)];"""
    assert evaluate(browser, body) == [True, False]


def test_redirects(tmp_path):
    archive = tmp_path / "site.warc"
    with archive.open("wb") as out:
        writer = WARCWriter(out, gzip=False)
        for path, status, headers in [("old", "302 Found", [("Location", "/new")]), ("new", "404 Not Found", [])]:
            head = StatusAndHeaders(status, headers, protocol="HTTP/1.1")
            url = f"https://site.test/{path}"
            writer.write_record(writer.create_warc_record(url, "response", io.BytesIO(b"x"), 1, http_headers=head))
    body = """const show = ({ type, url, redirected, status }) => [type, url, redirected, status];
        const modes = ["follow", "manual", "error"];
        return Promise.all(modes.map((redirect) => fetch("/old", { redirect }).then(show, ({ name }) => name)));"""
    with Browser(archives=[str(archive)], extractors=EXTRACTORS) as browser:
        assert evaluate(browser, body) == [
            ["basic", "https://site.test/new", True, 404],
            ["opaqueredirect", "https://site.test/old", False, 0],
            "TypeError",
        ]
