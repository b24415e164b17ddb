import pytest

from docproc_browser.page.xml import XmlError, parse_xml
from docproc_browser.schemas import Status
from tests.page.support import problems, process, record

XHTML = '<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" "xhtml1-strict.dtd">'
LAUGHS = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(10))


def xhtml(body, head=""):
    markup = f'{XHTML}<html xmlns="http://www.w3.org/1999/xhtml"><head>{head}</head><body>{body}</body></html>'
    return record(markup, content_type="application/xhtml+xml")


def test_entities_of_the_document_and_of_xhtml_expand():
    assert parse_xml('<!DOCTYPE a [<!ENTITY me "Ada">]><a>&me;</a>').text == "Ada"
    root = parse_xml(f'{XHTML}<html title="&eacute;">&nbsp;&LT;&amp;&NotEqualTilde;</html>')
    assert (root.get("title"), root.text) == ("é", "\xa0<&\u2242\u0338")


@pytest.mark.parametrize("encoding", [None, "iso-8859-1", "utf-16"])
def test_bytes_follow_their_declaration_and_text_does_not(encoding):
    source = f'<?xml version="1.0" encoding="{encoding or "koi8-r"}"?><a>é</a>'
    assert parse_xml(source.encode(encoding) if encoding else source).text == "é"


@pytest.mark.parametrize(
    "source",
    [
        f'<!DOCTYPE a [<!ENTITY e0 "ha">{LAUGHS}]><a>&e10;</a>',
        f'<!DOCTYPE a [<!ENTITY e "{"x" * 20_000}">]><a>{"&e;" * 20_000}</a>',
        "<a>" * 300 + "</a>" * 300,
        "<a>&nbsp;</a>",
        "",
    ],
    ids=["nested entities", "repeated entity", "depth", "no doctype", "empty"],
)
def test_bombs_and_faults_are_refused_with_their_place(source):
    with pytest.raises(XmlError, match="line 1"):
        parse_xml(source)


@pytest.mark.parametrize(
    "doctype", ['SYSTEM "{}"', '[<!ENTITY % outside SYSTEM "{}">%outside;]', '[<!ENTITY secret SYSTEM "{}">]']
)
def test_no_file_is_read(doctype, tmp_path):
    file = tmp_path / "private"
    file.write_text("private" if "secret" in doctype else '<!ENTITY secret "private">')
    with pytest.raises(XmlError, match="not defined"):
        parse_xml(f"<!DOCTYPE a {doctype.format(file.as_uri())}><a>&secret;</a>")


def test_xhtml_is_read_as_xml():
    result = process(xhtml('<p>a<![CDATA[<b>]]><br/>c&hellip;</p><a href="x"/><textarea/>d', "<title/><style/>"))
    assert result.text == "a<b>\nc…\nd"
    assert [(link.url, link.text) for link in result.links] == [("http://shop.example/a/x", "")]


def test_xhtml_that_is_not_well_formed_is_read_as_html():
    result = process(xhtml("<p>Fish & chips"))
    assert (result.status, result.text, problems(result)) == (Status.RENDERED, "Fish & chips", ["malformed_xml"])


def test_svg_gives_title_text_and_links():
    markup = """<s:svg xmlns:s="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"><s:title>Map</s:title>
        <s:metadata>editor</s:metadata><s:style><![CDATA[a>b{fill:url(p.png?a&b)}]]></s:style>
        <s:a x:href="north"><s:text>North</s:text></s:a><s:text>So<s:tspan>uth</s:tspan></s:text></s:svg>"""
    result = process(record(markup, content_type="image/svg+xml"))
    assert (result.title, result.text) == ("Map", "North\nSouth")
    assert [link.url for link in result.links] == ["http://shop.example/a/north", "http://shop.example/a/p.png?a&b"]
