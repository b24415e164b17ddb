import logging
import pickle

import pytest

from docproc_browser import Browser, Document
from docproc_browser.filters import NoRepeat, RequestHeaders, Scope, Statistics
from docproc_browser.resources.messages import Request
from tests.browser.support import page, urls


def linking(names):
    return page("".join(f"<a href=/{name}></a>" for name in names))


def linked(browser, names):
    return "".join(url[-1] for url in urls(browser.process(linking(names))))


def test_no_repeat_drops_seen_links_and_forgets_the_least_recent():
    browser = Browser(filters=[NoRepeat(capacity=3)])
    assert [linked(browser, names) for names in ("abc", "ad", "ab")] == ["abc", "d", "b"]


def test_no_repeat_leaves_the_checksum_to_the_page_itself():
    browser = Browser(filters="no_repeat")
    assert browser.process(linking("ab"))["checksum"] == browser.process(linking("ab"))["checksum"]


def test_scope_stops_records_and_drops_links_before_the_checksum():
    browser = Browser(filters=[Scope(include=r"shop\.example", exclude=["/b$"])])
    assert linked(browser, "abc") == "ac"
    assert browser.process(linking("abc"))["checksum"] == browser.process(linking("ac"))["checksum"]
    assert browser.process(page(url="http://other.example/"))["status"] == "filtered"


def test_scope_may_leave_records_or_links_alone():
    assert linked(Browser(filters=[Scope(include="/a$", records=False)]), "ab") == "a"
    assert linked(Browser(filters=[{"type": "scope", "include": "/page", "links": "false"}]), "ab") == "ab"


@pytest.mark.parametrize(
    ("url", "gets_it"),
    [
        ("https://shop.example:8443/", True),
        ("https://a.cdn.example/", True),
        ("https://othercdn.example/", False),
        ("https://shop.example@other.example/shop.example", False),
    ],
)
def test_request_headers_go_only_to_their_hosts(url, gets_it):
    headers = RequestHeaders(["X-Key: a:b"], hosts=["Shop.example", "*.cdn.example"])
    request = headers.before_fetch(Request(url, headers=(("Accept", "*/*"), ("x-key", "old"))), Document())
    assert request.headers == (("Accept", "*/*"), ("X-Key", "a:b") if gets_it else ("x-key", "old"))


@pytest.mark.parametrize("headers", [{"X": "a\r\nY: b"}, "no colon here", "Authorization", {"": "a"}])
def test_a_header_is_one_well_formed_line(headers):
    with pytest.raises(ValueError, match="header 1 is not"):
        RequestHeaders(headers, hosts="*")


def test_statistics_counts_each_step_and_logs_at_the_end(caplog):
    statistics = Statistics()
    with caplog.at_level(logging.INFO, "docproc_browser"), Browser(filters=[statistics]) as browser:
        browser.process(page())
        browser.process({"url": "http://shop.example/absent"})
    expected = {"polled": 2, "fetched": 1, "parsed": 1, "extracted": 1, "links": 1, "characters": 11, "requests": 1}
    assert statistics.counts() == expected
    assert "polled 2, fetched 1" in caplog.text


@pytest.mark.parametrize("shipped", [NoRepeat(5), Scope("a"), RequestHeaders({"A": "b"}, "*"), Statistics(1)])
def test_shipped_filters_can_travel_to_workers(shipped):
    assert pickle.loads(pickle.dumps(shipped)) == shipped
