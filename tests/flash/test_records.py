"""Flash in the record: files by themselves, and movies that pages place."""

from base64 import b64encode
from io import BytesIO

import pytest
from warcio import StatusAndHeaders, WARCWriter

from docproc_browser import Browser
from tests.flash.avm1 import script
from tests.flash.swf import edit_text, string, swf, tag

PAGE, MOVIE = "http://shop.example/en/index.html", "http://shop.example/media/menu.swf"
XMP = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description
    xmlns:dc="http://purl.org/dc/elements/1.1"><dc:title>Shop menu</dc:title></rdf:Description></rdf:RDF>"""
MENU = swf(
    tag(77, string(XMP)),
    edit_text(1, "Our cups", "caption"),
    script('loadMovie("intro.swf", "stage"); getURL("cups.html"); getURL(offer)'),
    signature=b"CWS",
)
EMBED = '<embed src="../media/menu.swf">'


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    path = tmp_path_factory.mktemp("flash") / "site.warc"
    bodies = {
        MOVIE: MENU,
        "http://shop.example/en/movie.php": MENU,
        "http://shop.example/en/cut.swf": swf(edit_text(1, "Start"), tag(21, bytes(100)))[:-50],
        "http://shop.example/en/parked.swf": b"<h1>This domain is for sale</h1>",
        "http://shop.example/frames/top.html": EMBED.encode(),
    }
    with path.open("wb") as file:
        writer = WARCWriter(file, gzip=False)
        for url, body in bodies.items():
            head = StatusAndHeaders("200 OK", [("Content-Type", "text/html")], protocol="HTTP/1.1")
            writer.write_record(writer.create_warc_record(url, "response", BytesIO(body), len(body), http_headers=head))
    return str(path)


@pytest.fixture(scope="module")
def browser(archive):
    with Browser({"resources": {"archives": [archive]}}) as browser:
        yield browser


def standalone(data=MENU, **more):
    return {"url": MOVIE, "content_base64": b64encode(data).decode(), **more}


def page(markup):
    return {"url": PAGE, "content": f"<title>Shop</title><p>Welcome</p>{markup}"}


def flash_links(record):
    return {
        link["url"].removeprefix("http://shop.example"): link for link in record["links"] if link["origin"] == "flash"
    }


def problems(record):
    return [(problem["code"], problem["message"]) for problem in record["diagnostics"].get("problems", [])]


@pytest.mark.parametrize("content_type", ["application/x-shockwave-flash", "text/html", "image/gif", ""])
def test_a_flash_file_whatever_its_content_type(browser, content_type):
    record = browser.process(standalone(content_type=content_type))
    assert (record["status"], record["title"], record["text"]) == ("rendered", "Shop menu", "Our cups")
    header = {"version": 8, "compression": "zlib", "width": 550, "height": 400, "frame_rate": 24, "frame_count": 1}
    assert header.items() <= record["flash"].items()
    assert {url: (link["kind"], link.get("resource", False)) for url, link in flash_links(record).items()} == {
        "/media/cups.html": ("navigation", False),
        "/media/intro.swf": ("request", True),
    }


def test_a_damaged_file_is_partial(browser):
    record = browser.process(standalone(swf(edit_text(1, "Start"), tag(21, bytes(100)))[:-50]))
    assert (record["status"], record["text"]) == ("partial", "Start")
    assert [code for code, _ in problems(record)] == ["flash_damaged"]


@pytest.mark.parametrize(
    "markup",
    [
        EMBED,
        '<object data="/media/menu.swf" type="application/x-shockwave-flash"></object>',
        '<OBJECT CLASSID="clsid:D27CDB6E-AE6D-11cf-96B8-444553540000"><PARAM NAME=Movie VALUE=" /media/menu.swf ">',
        f'<object><param name=movie value="/media/menu.swf">{EMBED}</object>',
        f"<noscript>{EMBED}</noscript>",
    ],
)
def test_a_movie_joins_its_page(browser, markup):
    record = browser.process(page(markup))
    assert (record["title"], record["text"]) == ("Shop", "Welcome\nOur cups")
    assert record["text_parts"] == [{"url": MOVIE, "start": 8, "end": 16}]
    assert [(movie["url"], movie["xmp"]["title"]) for movie in record["movies"]] == [(MOVIE, "Shop menu")]
    assert {url: link["frame"] for url, link in flash_links(record).items()} == {
        "/en/cups.html": MOVIE,
        "/en/intro.swf": MOVIE,
    }


def test_the_type_tells_where_the_address_does_not(browser):
    record = browser.process(page('<embed src="movie.php" type="application/x-shockwave-flash"><embed src="a.mid">'))
    assert (len(record["movies"]), record["status"]) == (1, "rendered")


@pytest.mark.parametrize(("base", "folder"), [(".", "/media"), ("sub/", "/en/sub"), ("http://shop.example/b/", "/b")])
def test_base(browser, base, folder):
    record = browser.process(page(f'<object data="/media/menu.swf"><param name="BASE" value="{base}"></object>'))
    assert f"{folder}/cups.html" in flash_links(record)


def test_one_file_with_different_flash_vars(browser):
    markup = '<embed src="/media/menu.swf" FlashVars="offer=%2Fsale{0}&amp;caption=Sale+{0}">'
    record = browser.process(page(markup.format(1) + markup.format(2)))
    assert {"/sale1", "/sale2"} <= flash_links(record).keys()
    assert ("Sale 1" in record["text"], "Sale 2" in record["text"], len(record["movies"])) == (True, True, 1)


@pytest.mark.parametrize(
    "condition",
    ["true", 'parseInt(navigator.plugins["Shockwave Flash"].description.split(" ")[2]) >= 9'],
    ids=["always", "if the plug-in is installed"],
)
def test_a_movie_that_a_script_places(browser, condition):
    markup = f"""<div id=menu>Get Flash</div><script>
        if ({condition}) {{
          var movie = document.createElement("object"), vars = document.createElement("param");
          movie.setAttribute("type", "application/x-shockwave-flash");
          movie.setAttribute("data", "/media/" + "menu.swf");
          vars.setAttribute("name", "flashvars");
          vars.setAttribute("value", "offer=/sale");
          movie.appendChild(vars);
          var holder = document.getElementById("menu");
          holder.parentNode.replaceChild(movie, holder);
        }}</script>"""
    record = browser.process(page(markup))
    assert (record["text"], problems(record)) == ("Welcome\nOur cups", [])
    assert "/sale" in flash_links(record)


def test_a_movie_in_a_frame_resolves_against_the_frame(browser):
    assert "/frames/cups.html" in flash_links(browser.process(page('<iframe src="/frames/top.html"></iframe>')))


def test_movies_that_are_missing_or_bad(browser):
    record = browser.process(page(f'<embed src="gone.swf"><embed src="parked.swf"><embed src="cut.swf">{EMBED}'))
    assert (record["status"], record["text"]) == ("partial", "Welcome\nStart\nOur cups")
    assert [each["url"] for each in record["diagnostics"]["missing_dependencies"]] == [
        "http://shop.example/en/gone.swf"
    ]
    assert [message.split(": ")[0].rpartition("/")[2] for _, message in problems(record)] == ["parked.swf", "cut.swf"]


@pytest.mark.parametrize(
    ("flash", "expected"),
    [
        ({"text": False}, (False, True, True)),
        ({"links": False}, (True, False, True)),
        ({"enabled": False}, (False, False, False)),
    ],
)
def test_settings(archive, flash, expected):
    with Browser({"resources": {"archives": [archive]}, "flash": flash}) as browser:
        for record, field in ((browser.process(standalone()), "flash"), (browser.process(page(EMBED)), "movies")):
            assert ("Our cups" in record["text"], bool(flash_links(record)), bool(record.get(field))) == expected


def test_the_number_of_movies_is_limited(archive):
    with Browser({"resources": {"archives": [archive]}, "flash": {"max_movies": 1}}) as browser:
        record = browser.process(page(f'{EMBED}<embed src="cut.swf">'))
    assert (record["text"], [code for code, _ in problems(record)]) == ("Welcome\nOur cups", ["flash_limit"])
    assert record["status"] == "partial"
