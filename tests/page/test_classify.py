import pytest

from docproc_browser.record.classify import FLASH, HTML, SVG, XHTML, classify

MOVIE = b"FWS\x06\x0e\0\0\0" + bytes(6)


@pytest.mark.parametrize(
    ("body", "content_type", "kind"),
    [
        ("plain", ' "Text/HTML" ; charset=x', HTML),
        ("<p>source", "text/plain", ""),
        (b"%PDF-1.4", "text/html", ""),
        (MOVIE, "text/html", FLASH),
        (b"<h1>Not found", "application/x-shockwave-flash", ""),
        ("<html xmlns='http://www.w3.org/1999/xhtml'/>", "text/xml", XHTML),
        ("<?xml version='1.0'?><!-- <a> --><!DOCTYPE svg><svg/>", "application/xml", SVG),
        ("<rss><html/></rss>", "text/xml", ""),
        (b"\xef\xbb\xbf\r\n<!DOCTYPE HTML>", "", HTML),
        ("<p>Notepad".encode("utf-16"), "", HTML),
        ("Some <b>bold</b> words", "unknown/unknown", HTML),
        ("<svg></svg>", "", SVG),
        ("<svg></svg><p>after an icon", "", HTML),
        ('{"body": "<p>x</p>"}', "", ""),
        ("<?xml version='1.0'?><feed/>", "", ""),
        (b"\0\1<a >", "", ""),
        ("1 < 2", "", ""),
        ("", "", ""),
    ],
)
def test_kind(body, content_type, kind):
    assert classify(body, content_type, "http://shop.example/") == kind


def test_a_script_without_a_type_is_no_page_for_holding_markup():
    assert classify("menu.innerHTML = '<ul>'", "", "http://shop.example/menu.js?v=2") == ""
