"""Records as crawlers really store them, and what must stay out of a result."""

import gzip

import brotli
import pytest

from tests.page.support import problems, process, record

COOKIE_CHAIN = "text,interaction,links,cookies"


def cookies(document):
    return {cookie.name: cookie.value for cookie in document.cookies}


@pytest.mark.parametrize(("coding", "encode"), [("GZIP", gzip.compress), ("br", brotli.compress), ("gzip", bytes)])
def test_a_body_may_be_stored_as_it_came_over_the_wire(coding, encode):
    body = encode("<p>Thé".encode())
    result = process(record(body, content_type="text/html; charset=utf-8", headers=[("Content-Encoding", coding)]))
    assert (result.text, result.content_bytes) == ("Thé", body)


def test_a_corrupt_compressed_body_is_unreadable():
    result = process(record(b"\x1f\x8b\x08" + b"\xff" * 40, headers=[("Content-Encoding", "gzip")]))
    assert problems(result) == ["damaged_record"]


def test_a_stray_control_character_does_not_hide_a_page_without_a_type():
    assert process(record("<div>Tea</div>\x00", content_type="")).text == "Tea"


@pytest.mark.parametrize(
    "page", ["<meta http-equiv=refresh content='0; url=/next'>", "<script>location.replace('/next')</script>"]
)
def test_a_page_that_only_redirects_gives_its_target(page):
    result = process(page)
    assert ([link.url for link in result.links], problems(result)) == (["http://shop.example/next"], [])


def test_simulated_actions_see_their_cookies_but_the_record_does_not():
    page = """<script>document.cookie = 'loaded=1'</script><button onclick="document.cookie = 'clicked=1';
        document.cookie = 'loaded=; max-age=0'; location = '/?' + document.cookie">Go</button>"""
    result = process(page, extractors=COOKIE_CHAIN)
    assert [link.url for link in result.links] == ["http://shop.example/?clicked=1"]
    assert cookies(result) == {"loaded": "1"}


def test_a_stopped_script_keeps_the_cookies_that_it_had_set():
    page = record("<script>document.cookie = 'late=1'; for (;;) {}</script>", headers=[("Set-Cookie", "served=1")])
    assert cookies(process(page, extractors=COOKIE_CHAIN, javascript_timeout=50)) == {"served": "1", "late": "1"}
