"""Odd nodes and attributes, at every place of varied pages, through every extractor."""

from random import Random

import pytest

from docproc_browser import Browser
from docproc_browser.extractors.registry import EXTRACTORS
from docproc_browser.schemas import Status
from tests.archives.support import response, write
from tests.extractors import odd_markup as odd
from tests.page.support import problems, record

PARAMETERS = {
    "fields": {
        "css": "a, .price, title",
        "attribute": "*::attr(href)",
        "xpath": "//a",
        "nodes": "//node()[not(*)] | //@*",
    },
    "script": {"anchors": "document.querySelectorAll('a').length"},
}
LINKS = {"guess_links": True, "link_attribute": ["*@data-src=image", "a@xlink:href", "*@1"]}
SEED = 1


@pytest.fixture(scope="module")
def browsers(tmp_path_factory):
    """With a script field or --drop-hidden-text every page is rendered, so one browser has neither."""
    files = [
        response(f"http://shop.example{path}", body, {"Content-Type": kind}) for path, (kind, body) in odd.FILES.items()
    ]
    options = {"archives": [str(write(tmp_path_factory.mktemp("odd"), files))], **LINKS}
    chain = [(name, PARAMETERS.get(name, {})) for name in EXTRACTORS]
    with (
        Browser(extractors=chain, drop_hidden_text=True, **options) as live,
        Browser(extractors=[each for each in chain if each[0] != "script"], **options) as usual,
    ):
        yield usual, live


def variants(markup, places, pieces, random):
    """Each place with one of the pieces, and then a few pieces in all places at once."""
    for place in places:
        piece = random.choice(pieces)
        yield f"{piece[:80]!r} after {markup[:place][-50:]!r}", odd.inserted(markup, [place], piece)
    for piece in random.sample(pieces, 3):
        yield f"{piece[:80]!r} everywhere", odd.inserted(markup, places, piece)


def result(document):
    """What inert markup must not change."""
    return {
        "status": document.status,
        "problems": problems(document),
        "errors": [error.message for error in document.diagnostics.script_errors],
        "title": document.title,
        "text": document.text,
        "links": [(link.url, link.text, link.kind, link.origin, link.frame) for link in document.links],
        "metadata": document.metadata,
        "movies": list(document.movies),
        "checksum": document.checksum,
        "fields": {name: value for name, value in document.fields.items() if name != "nodes"},
    }


def padded(attributes):
    return [f" {each} " for each in attributes]


@pytest.mark.parametrize("name", odd.PAGES)
def test_inert_markup_changes_nothing(browsers, name):
    (kind, markup), random = odd.PAGES[name], Random(f"{SEED} {name}")
    expected = [result(browser.process(record(markup, content_type=kind))) for browser in browsers]
    assert all(each["text"] and each["links"] and not each["problems"] + each["errors"] for each in expected)
    nodes, attributes, places = odd.INERT, odd.INERT_ATTRIBUTES, odd.node_places(markup, in_raw_text=kind != odd.HTML)
    if kind == odd.HTML:
        nodes, attributes, places = nodes + odd.INERT_IN_HTML, attributes + odd.INERT_ATTRIBUTES_IN_HTML, places[1:]
    else:
        nodes, places = nodes + odd.INERT_IN_XML, places[1:-1]  # no CDATA may stand outside the root
    for what, changed in (
        *variants(markup, places, nodes, random),
        *variants(markup, odd.attribute_places(markup, first=False), padded(attributes), random),
    ):
        which = random.randrange(2)
        assert result(browsers[which].process(record(changed, content_type=kind))) == expected[which], what


@pytest.mark.parametrize("name", odd.PAGES)
def test_no_markup_makes_our_code_raise(browsers, name):
    (kind, markup), random = odd.PAGES[name], Random(f"{SEED} {name}")
    for what, changed in (
        *variants(markup, odd.node_places(markup, in_raw_text=True), odd.ELEMENTS, random),
        *variants(markup, odd.attribute_places(markup, first=True), padded(odd.ATTRIBUTES), random),
    ):
        document = random.choice(browsers).process(record(changed, content_type=kind))
        assert document.status in (Status.RENDERED, Status.PARTIAL, Status.FALLBACK), what
        assert set(problems(document)) <= {"malformed_xml", "blanked", "wiped"}, what
        # An error in a host service reaches the page as "interaction.addresses failed: KeyError".
        assert not [each for each in document.diagnostics.script_errors if " failed: " in each.message], what
        assert document.checksum and "\0" not in document.title + document.text, what


@pytest.mark.parametrize("script", ["", "<script>1</script>"])
@pytest.mark.parametrize("piece", ["<!-- a -->", "<?pi a > b?>", "<!--</title></textarea>-->"])
def test_comments_in_xhtml_are_not_text_where_html_would_read_them_so(browsers, piece, script):
    markup = f"""<html xmlns="http://www.w3.org/1999/xhtml"><head><title>Tea {piece}shop</title>{script}</head>
        <body><textarea>Any {piece}<![CDATA[<wish>]]></textarea></body></html>"""
    document = browsers[0].process(record(markup, content_type=odd.XHTML))
    assert (document.title, document.text) == ("Tea shop", "Any <wish>")


def test_an_empty_html_element_in_svg_does_not_swallow_the_rest(browsers):
    markup = """<svg xmlns="http://www.w3.org/2000/svg"><foreignObject><pre xmlns="http://www.w3.org/1999/xhtml">a<br/>b\
<textarea/></pre></foreignObject><a href="north"><text>North</text></a></svg>"""
    document = browsers[0].process(record(markup, content_type=odd.SVG))
    assert (document.text, [link.text for link in document.links]) == ("a\nb\nNorth", ["North"])


@pytest.mark.parametrize("piece", ["<!-- a -->", "<?pi?>"])
def test_interaction_does_not_take_other_nodes_for_elements(browsers, piece):
    kind, markup = odd.PAGES["scripted"]
    markup = markup.replace("</li>", f"{piece}</li>").replace(
        '"/more"', '"/" + event.target.parentNode.children.length'
    )
    links = browsers[0].process(record(markup, content_type=kind)).links
    assert [link.url for link in links if link.origin == "interaction"] == ["http://shop.example/1"]
