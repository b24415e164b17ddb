import pytest

from docproc_browser.config.options import make_settings
from docproc_browser.errors import UserError
from docproc_browser.extractors.checksum import extract_checksum
from docproc_browser.extractors.links import extract_links
from docproc_browser.schemas import Document, Link, Status
from tests.page.support import URL, problems, process, record

FOLDER = "http://shop.example/a/"


def links_of(page, **options):
    document = page if isinstance(page, Document) else record(page)
    extract_links(document, make_settings(**options))
    return document.links


def kinds(page, **options):
    return {link.url.removeprefix(FOLDER): link.kind for link in links_of(page, **options)}


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<a href=' x\n' ping='p q'>", {"x": "anchor", "p": "beacon", "q": "beacon"}),
        ("<map><area href=x></map>", {"x": "anchor"}),
        ("<a href=mailto:a@shop.example>", {"mailto:a@shop.example": "anchor"}),
        ("<a href=#top></a><a href></a><a name=x></a>", {"page.html#top": "anchor", "page.html": "anchor"}),
        ("<base target=_top><base href=sub/><base href=/no/><a href=x>", {"sub/x": "anchor"}),
        (
            "<img src=a lowsrc=b dynsrc=c longdesc=d usemap=#m>",
            {"a": "image", "b": "image", "c": "media", "d": "citation"},
        ),
        ("<img srcset='a 1x,b,1.png 2x, c, d (x,y) 3x,'>", dict.fromkeys(["a", "b,1.png", "c", "d"], "image")),
        ("<picture><source srcset=a></picture><input type=image src=b>", {"a": "image", "b": "image"}),
        ("<video src=a poster=b><source src=c><track src=d>", {"a": "media", "b": "image", "c": "media", "d": "media"}),
        ("<audio src=a></audio><bgsound src=b>", {"a": "media", "b": "media"}),
        ("<blockquote cite=a><q cite=b><ins cite=c><del cite=d>", dict.fromkeys("abcd", "citation")),
        ("<body background=a><table background=b><td background=c>", dict.fromkeys("abc", "image")),
        (
            "<form action=a><button formaction=b></button><input formaction=c><isindex action=d>",
            dict.fromkeys("abcd", "form"),
        ),
        ("<iframe src=a longdesc=b></iframe><layer src=c>", {"a": "frame", "b": "citation", "c": "frame"}),
        ("<frameset><frame src=a><noframes><a href=b></a></noframes>", {"a": "frame", "b": "anchor"}),
        (
            "<noscript><a href=a></a><img src=b></noscript><noembed><a href=c>",
            {"a": "anchor", "b": "image", "c": "anchor"},
        ),
        ("<html manifest=a><head profile=b><script src=c></script>", {"a": "manifest", "b": "resource", "c": "script"}),
        ("<link rel='Alternate StyleSheet' href=a><link rel=next href=b>", {"a": "style", "b": "related"}),
        ("<link rel=preload as=font href=a><link rel=preload imagesrcset='b 1x'>", {"a": "font", "b": "image"}),
        ("<link rel='shortcut icon' href=a><link rel=manifest href=b>", {"a": "image", "b": "manifest"}),
        ("<embed src=a pluginspage=b>", {"a": "object", "b": "related"}),
        (
            "<applet codebase=lib code=org.Clock.class archive='a.jar, b.jar'>",
            dict.fromkeys(["lib", "lib/a.jar", "lib/b.jar", "lib/org/Clock.class"], "object"),
        ),
        ("<object classid=clsid:1 codebase=x.cab data=a></object>", {"x.cab": "object", "a": "object"}),
        (
            "<param name=Movie value=a><param name=x valuetype=ref value=b><param name=quality value=high>",
            dict.fromkeys("ab", "object"),
        ),
        ("<meta http-equiv=Refresh content='5; URL=a'>", {"a": "redirect"}),
        (
            "<meta http-equiv=refresh content=\"0,url = 'a'junk\"><meta http-equiv=refresh content='1 b'>",
            dict.fromkeys("ab", "redirect"),
        ),
        (
            "<meta property=og:image content=a.png><meta name=citation_pdf_url content=b.pdf>",
            {"a.png": "image", "b.pdf": "related"},
        ),
        (f"<meta name=source content={FOLDER}a>", {"a": "related"}),
        (
            "<svg><a xlink:href=a /><image href=b /><use xlink:href=c#i /><use href=#i />",
            {"a": "anchor", "b": "image", "c#i": "image"},
        ),
        ("<svg><path fill='url(a#g)' stroke='url(#g)'/><script href=b /></svg>", {"a#g": "image", "b": "script"}),
        ("<p style='background:URL( \"a\" )'>", {"a": "image"}),
        ("<style>@import 'a';@import url(b) print;@import url( 'c' );</style>", dict.fromkeys("abc", "style")),
        ("<style>@font-face{src:url(a) format('woff')}p{cursor:url(b\\29 c)}</style>", {"a": "font", "b)c": "image"}),
        (
            "<style>p{background:image-set('a' type('image/png'), url(b) 2x, 'c' 3x)}</style>",
            dict.fromkeys("abc", "image"),
        ),
        ("<link rel=icon href=x><img src=x><a href=./x></a><img src=y><iframe src=y>", {"x": "anchor", "y": "frame"}),
    ],
)
def test_where_markup_holds_links(markup, expected):
    assert kinds(markup) == expected


def test_decoys_are_not_links():
    assert not kinds("""
        <a href="javascript:go('a.html')"></a><img src="data:image/png;base64,AA" alt="b.png" data-src="c.png">
        <!-- <a href=d.html> --><template><a href=e.html></a></template><textarea><a href=f.html></textarea>
        <style>/* url(g.png) */ @namespace url(http://h.example/); p::after{content:"url(i.png)";x:myurl(j)}</style>
        <meta http-equiv=refresh content=30><meta property=og:image:type content=image/png><img src="">
        <meta name=viewport content="initial-scale=1.0"><form method=dialog action=k></form><p>http://l.example/""")


def test_what_a_link_carries():
    markup = """<a href=a rel=nofollow> Oak<br><b>table</b><style>x</style></a><a href=a>again</a>
        <a href=b><img alt="A picture"></a><a href=c></a><a href=c>later</a><form action=d method=Post></form>"""
    assert list(links_of(markup)) == [
        Link(url=FOLDER + "a", text="Oak table", rel="nofollow", kind="anchor", origin="markup"),
        Link(url=FOLDER + "b", text="A picture", kind="anchor", origin="markup"),
        Link(url=FOLDER + "c", text="later", kind="anchor", origin="markup"),
        Link(url=FOLDER + "d", kind="form", method="POST", origin="markup"),
    ]


def test_anchor_text_in_a_deep_page():
    assert links_of("<font>" * 500 + "<a href=a>One<br><b>two</b></a>")[0].text == "One two"


def test_headers_count_even_without_a_page():
    headers = [
        ("Location", "a"),
        ("REFRESH", "1;url=b"),
        ("Link", '<c,1>; title="x, <y>"; REL=next, <d>;rel=preload;as=script'),
    ]
    result = process(record(b"", content_type="", headers=headers))
    assert result.status == Status.NOT_A_PAGE
    assert [(link.url.removeprefix(FOLDER), link.kind, link.resource) for link in result.links] == [
        ("a", "redirect", False),
        ("b", "redirect", False),
        ("c,1", "related", False),
        ("d", "script", True),
    ]
    assert {link.origin for link in result.links} == {"header"}


def test_a_style_sheet_has_links_too():
    assert kinds(record(b"@import 'a';p{background:url(b)}", content_type="text/css")) == {"a": "style", "b": "image"}


@pytest.mark.parametrize("encode", [str, lambda text: text.encode("cp1251")])
def test_queries_are_in_the_encoding_of_the_page(encode):
    assert list(kinds(encode("<meta charset=windows-1251><a href=ж?ж>"))) == ["%D0%B6?%E6"]


def test_users_add_attributes():
    markup = "<img data-srcset='a 1x, b 2x'><x-card DATA-TO=c :to=d></x-card><p data-srcset=no>"
    pairs = ["IMG@data-srcset=image", "*@data-to", "x-card@:to"]
    assert kinds(markup, link_attribute=pairs) == {"a": "image", "b": "image", "c": "anchor", "d": "anchor"}
    with pytest.raises(UserError, match="ELEMENT@ATTRIBUTE"):
        make_settings(link_attribute=["img"])


def test_guesses():
    markup = r"""<script>go("/cart/view"); load('list.php?p=2'); x = {"u": "http:\/\/b.example\/x"}; y = `../up/`
        require("./x"); import("./lazy.js"); import z from "./z.js"; t = "text/html"; t = "application/vnd.a.b.xml"
        ns = "http://www.w3.org/2000/svg"; r = "/abc/gi"; d = "12/31/2020"; s = name + ".html"; v = "1.2.3"
        u = `http://t.example/${id}`; e = "click.menu"; n = "and/or"; q = id + "/edit"</script>
        <!-- old: http://c.example/old --><p data-next=more.html>See www.d.example/a_(b), (http://e.example/).
        <a href=/cart/view></a>"""
    guessed = {link.url for link in links_of(markup, guess_links=True) if link.origin == link.kind == "guess"}
    assert guessed == {
        *(FOLDER + "list.php?p=2", FOLDER + "more.html", "http://shop.example/up/", "http://b.example/x"),
        *("http://c.example/old", "http://www.d.example/a_(b)", "http://e.example/"),
    }


def test_frames_and_observations():
    document = record("<a href=top>")
    snapshot = document.snapshot
    snapshot.frames.add(url=URL, base_url=URL, html="<a href=top>")
    frame = "http://shop.example/f/"
    snapshot.frames.add(url=frame, base_url=frame, html="<a href=own></a><img src=made>", served_html="<a href=own>")
    snapshot.observations.add(url=FOLDER + "api", kind="request", method="POST", cause="click button")
    snapshot.observations.add(url=FOLDER + "next", kind="navigation", cause="click a")
    snapshot.observations.add(url=FOLDER + "next", kind="navigation")
    assert list(links_of(document))[1:] == [
        Link(url=frame + "own", kind="anchor", origin="markup", frame=frame),
        Link(url=frame + "made", kind="image", resource=True, origin="script", frame=frame),
        Link(url=FOLDER + "next", kind="navigation", origin="script"),
        Link(
            url=FOLDER + "api", kind="request", resource=True, origin="interaction", method="POST", cause="click button"
        ),
    ]
    assert document.diagnostics.links_gained == 4


def test_a_flood_of_links_is_cut():
    result = process("".join(f"<a href={number}></a><img src=i{number}>" for number in range(9)), max_links=3)
    assert (len(result.links), problems(result)) == (3, ["too_many_links"])


def test_the_checksum_changes_only_with_text_or_links():
    first = process("<p>Tea <a href=a></a><a href=b></a>")
    assert process("<title>T</title><div class=x>Tea\n</div><a href=./b></a><a href=a></a>").checksum == first.checksum
    assert process("<p>Coffee <a href=a></a><a href=b></a>").checksum != first.checksum
    assert process("<p>Tea <a href=a></a><a href=c></a>").checksum != first.checksum
    before = first.checksum
    first.links.add(url=FOLDER + "clicked", origin="interaction")
    extract_checksum(first, make_settings())
    assert first.checksum == before


@pytest.mark.parametrize("mark", ["<!-- logo -->", "<!---->", "<?logo?>", "<!logo>"])
def test_a_comment_in_a_link_without_text_is_passed_over(mark):
    links = links_of(f"<a href=home>{mark}<img src=logo.png alt=Home></a><a href=green>Green</a>")
    assert [link.text for link in links if link.kind == "anchor"] == ["Home", "Green"]
