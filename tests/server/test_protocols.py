import gzip
import json
import logging
from datetime import datetime
from xmlrpc.client import Fault, loads

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from prometheus_client.parser import text_string_to_metric_families

from docproc_browser import Browser, Document
from tests.browser.support import URL, page, scripted, timeless, write_archive
from tests.server.support import service

PAGE = scripted("p.innerHTML = '<a href=/new>Written é</a>'", mine=[1, None])
LATIN = "<meta charset=latin1><p>café".encode("latin-1")


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    archive = write_archive(tmp_path_factory.mktemp("archive") / "a.warc", {"http://shop.example/a.js": "1"})
    with service(archives=[archive], max_request_size=1) as running:
        yield running


def test_every_protocol_gives_the_in_process_result():
    with service() as running, Browser() as browser, running.rpc() as rpc:
        expected = timeless(browser.process(PAGE))
        assert expected["text"] == "Written é"
        assert timeless(rpc.Browser.process(PAGE)) == expected
        assert timeless(json.loads(running.http("/process", json.dumps(PAGE))[1])) == expected
        document = Document(url=URL, content=PAGE["content"])
        _, body = running.http("/process", document.SerializeToString(), {"Content-Type": "application/x-protobuf"})
        served, local = Document.FromString(body), browser.process(document)
        served.diagnostics.elapsed_ms = local.diagnostics.elapsed_ms
        assert served == local


@pytest.mark.parametrize("key", ["content", "content_base64"])
def test_binary_content_is_xml_rpc_base64(running, key):
    result = running.rpc().Browser.process({"url": URL, key: LATIN})
    assert (result["text"], result[key]) == ("café", LATIN)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.text(st.sampled_from("\0\1\b\t\n\r\x0b\x1f\x7f\x85 <&]>é\ufffe\uffff😀a")))
def test_any_text_survives_the_trip(running, text):
    record = page(f"<p>{text}", note=text)
    over_json = json.loads(running.http("/process", json.dumps(record))[1])
    over_rpc = running.rpc().Browser.process(record)
    assert (over_json["note"], over_json["content"]) == (text, record["content"])
    for key in ("note", "content", "text"):
        assert over_rpc[key] in (over_json[key], over_json[key].encode())


def test_only_text_that_xml_cannot_hold_comes_as_base64(running):
    result = running.rpc().Browser.process(page(plain="a\r\nb", control="a\1b", when=datetime(2020, 1, 2)))
    assert (result["plain"], result["control"], result["when"]) == ("a\r\nb", b"a\1b", datetime(2020, 1, 2))


def call(value, prolog=""):
    method = "<methodName>Browser.process</methodName>"
    return f"{prolog}<methodCall>{method}<params><param>{value}</param></params></methodCall>"


@pytest.mark.parametrize("number", [2**31 - 1, 2**31, -(2**63), 2**70])
def test_large_numbers_come_back(running, number):
    member = f"<member><name>id</name><value><biginteger>{number}</biginteger></value></member>"
    assert loads(running.http("/RPC2", call(f"<value><struct>{member}</struct></value>"))[1])[0][0]["id"] == number


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (call("<value>&a;</value>", '<!DOCTYPE x [<!ENTITY a "b">]>'), "DOCTYPE is not allowed"),
        (call("<value><array><data>" * 100), "nested more than 200"),
        (call("<value><int>x</int></value>"), "not an XML-RPC call"),
        (call("<value>text</value>"), "takes a struct"),
        (call(""), "missing a required argument"),
        (call("").replace("process", "proces"), "nearest valid one is 'Browser.process'"),
        ("", "not an XML-RPC call"),
    ],
)
def test_a_bad_call_gets_a_fault(running, body, message):
    with pytest.raises(Fault, match=message):
        loads(running.http("/", body)[1])


@pytest.mark.parametrize(
    ("body", "headers", "status", "code"),
    [
        (b"{", {}, 400, "bad_request"),
        (b"[]", {}, 400, "bad_request"),
        (b"[" * 100_000, {}, 400, "bad_request"),
        (b"\xff\xff", {"Content-Type": "application/x-protobuf"}, 400, "bad_request"),
        (b" " * (2**20 + 1), {}, 413, "too_large"),
        (gzip.compress(b" " * 2**22), {"Content-Encoding": "gzip"}, 413, "too_large"),
        (b"{}", {"Origin": "http://shop.example"}, 403, "forbidden"),
        (b"{}", {"Dependency-Proxy": "http://proxy.example:1"}, 403, "proxy_not_allowed"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_request_gets_an_error(running, body, headers, status, code):
    given_status, answer = running.http("/process", body, headers)
    assert (given_status, json.loads(answer)["error"]) == (status, code)


def test_a_bad_record_is_a_result(running):
    status, body = running.http("/process", b'\xef\xbb\xbf{"content": "<p>"}')
    assert (status, json.loads(body)["status"]) == (200, "unreadable")


def test_statistics_metrics_and_flushing(running):
    before = running.statistics()
    for _ in range(2):
        running.rpc().Browser.process(page("<p>Text<script src=/a.js></script>"))
    after = running.statistics()
    assert after["documents"]["rendered"] == before["documents"]["rendered"] + 2
    assert (after["cache_hits"], after["cache_entries"]) == (before["cache_hits"] + 1, 1)
    assert (after["queue"], after["busy"], after["restarts"]) == (0, 0, 0)
    assert 0 < after["latency_ms"]["median"] <= after["latency_ms"]["max"]
    assert after["uptime_seconds"] >= before["uptime_seconds"]

    families = text_string_to_metric_families(running.http("/metrics", offset=1)[1].decode())
    samples = {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}
    assert samples["docproc_browser_documents_total", "rendered"] == after["documents"]["rendered"]
    assert samples["docproc_browser_latency_seconds_count",] == sum(after["documents"].values())
    assert samples["docproc_browser_cache_hits_total",] == after["cache_hits"]

    assert running.rpc(1).Status.flushCache() is True
    assert running.statistics()["cache_entries"] == 0


def test_the_log_level_can_be_changed(running, caplog):
    caplog.set_level(logging.DEBUG, "docproc_browser")  # which restores it afterwards
    for level, logged in [("ERROR", False), ("debug", True)]:
        running.rpc(1).Status.setLogLevel(level)
        running.rpc().Browser.process(page())
        assert ("RENDERED in" in caplog.text) == logged
    with pytest.raises(Fault, match="nearest valid one is 'warning'"):
        running.rpc(1).Status.setLogLevel("warn")
