"""Links and text from ActionScript 3, in the instructions that the Flash and Flex compilers choose."""

from tests.flash.avm2 import do_abc, movie
from tests.flash.swf import place, read, sprite, swf, urls


def request(url):
    return f"findprop URLRequest; {url}; constructprop URLRequest 1"


def navigate(url):
    return f"findprop navigateToURL; {request(url)}; pushstring _self; callpropvoid navigateToURL 2;"


def listen(clip, listener):
    return f"{clip}; getlex MouseEvent; getproperty CLICK; {listener}; callpropvoid addEventListener 2;"


def test_requests_navigate_or_load_by_their_use():
    data = movie(
        click=navigate("debugline 7; pushstring photo.jpg"),
        load=f"getlex loader; {request('pushstring data.php')}; callpropvoid load 1",
        post="""findprop URLRequest; constructprop URLRequest 0; coerce URLRequest; setlocal 3
            getlocal 3; pushstring form; setproperty url
            getlocal 3; getlex URLRequestMethod; getproperty POST; setproperty method
            findprop navigateToURL; getlocal 3; callpropvoid navigateToURL 1""",
        unused=f"{request('pushstring skin.swf')}; {request('pushstring help')}",
    )
    assert {link[:3] for link in read(data).links} == {
        ("photo.jpg", True, ""),
        ("data.php", False, ""),
        ("form", True, "POST"),
        ("skin.swf", False, ""),
        ("help", True, ""),
    }


def test_constants_fields_and_helpers():
    data = movie(
        constants={"SITE": "http://shop.example/"},
        go=navigate("getlex SITE; this; getproperty folder; add; getlocal 1; add"),
        one="findprop go; pushstring a; callpropvoid go 1",
        two="this; pushstring b; callpropvoid go 1",
        frame1="this; pushstring en/; initproperty folder",
    )
    assert urls(read(data)) == {"http://shop.example/en/a", "http://shop.example/en/b"}


def test_a_request_kept_in_a_field():
    data = movie(
        click="findprop navigateToURL; this; getproperty link; callpropvoid navigateToURL 1",
        frame1=f"this; {request('pushstring a.gif')}; setproperty link",
    )
    assert [link[:2] for link in read(data).links] == [("a.gif", True)]


def test_a_switch_on_the_clicked_button():
    data = movie(
        click=f"""jump test
            one:; label; pushstring a; setlocal 3; jump open
            two:; label; pushstring b; setlocal 3; jump open
            test:; pushstring home; getlocal 1; getproperty target; getproperty name; ifstrictne other
            pushbyte 0; jump choose
            other:; pushbyte 1
            choose:; lookupswitch open one two
            open:; {navigate("pushstring /; getlocal 3; add")}"""
    )
    assert urls(read(data)) == {"/a", "/b"}


def test_instance_names_as_pages():
    data = movie(
        sprite(1),
        place(1, name="news"),
        place(1, name="about"),
        frame1="".join(listen(f"this; getproperty {name}", "this; getproperty click") for name in ("news", "about")),
        click=navigate("getlocal 1; getproperty currentTarget; getproperty name; pushstring .html; add"),
    )
    assert urls(read(data)) == {"news.html", "about.html"}


def test_loops_over_arrays():
    pages = "pushstring a; pushstring b; pushstring c; newarray 3; setlocal 1; pushbyte 0; setlocal 2; jump test;"
    data = movie(
        counted=f"""{pages} body:; label
            {navigate("getlocal 1; getlocal 2; getproperty []; getlocal 2; add")}; inclocal 2
            test:; getlocal 2; getlocal 1; getproperty length; iflt body""",
        each=f"""{pages} body:; label; {navigate("getlocal 1; getlocal 2; nextvalue")}
            test:; hasnext2 1 2; iftrue body""",
    )
    assert urls(read(data)) == {"a0", "b1", "c2", "a", "b", "c"}


def test_closures_see_the_activation():
    data = movie(
        constructor="this; constructsuper 0; this; pushstring a; callpropvoid wire 1",
        wire=f"""newactivation; pushscope; getscopeobject 1; getlocal 1; setslot 1
            {listen("getlex button", "newfunction closure")}""",
        closures={"closure": navigate("getlex captured")},
    )
    assert urls(read(data)) == {"a"}


def test_a_subclass_hands_its_argument_to_its_base():
    base = do_abc(names=("Item", "Sprite"), constructor=navigate("getlocal 1"))
    derived = do_abc(names=("News", "Item"), constructor="this; pushstring news/; getlocal 1; add; constructsuper 1")
    assert urls(read(movie(base, derived, frame1="findprop News; pushstring a; constructprop News 1"))) == {"news/a"}


def test_setters():
    data = movie(set_page=navigate("getlocal 1"), frame1="getlex item; pushstring a; setproperty page")
    assert urls(read(data)) == {"a"}


def test_flash_vars():
    data = movie(click=navigate("getlex root; getproperty loaderInfo; getproperty parameters; getproperty clickTAG"))
    assert urls(read(data, flash_vars="clickTAG=/offer&other=/no")) == {"/offer"}


def test_text_fields_and_flex_descriptors():
    found = read(
        movie(
            frame1="""getlex title; pushstring Café; setproperty text
                getlex title; pushstring 'Open daily'; callpropvoid appendText 1
                getlex body; pushstring '<a href="more.html">More</a>'; setproperty htmlText
                getlex body; pushstring heading; setproperty styleName""",
            factory="pushstring label; pushstring Buy; pushstring source; pushstring cup.png; newobject 2; returnvalue",
        )
    )
    assert (sorted(found.lines), urls(found)) == (["Buy", "Café", "More", "Open daily"], {"more.html", "cup.png"})


def test_xml_literals():
    menu = '<menu><item label="Home" url="home.html" id="one"/><item label="Close" data="close"/></menu>'
    flow = '<tlf><TextFlow><p><span>Fine </span><a href="tea"><span>tea</span></a></p></TextFlow></tlf>'
    found = read(
        movie(frame1="".join(f"findprop XML; pushstring '{xml}'; constructprop XML 1;" for xml in (menu, flow)))
    )
    assert (found.lines, urls(found)) == (["Home", "Close", "Fine tea"], {"home.html", "tea"})


def test_a_block_that_is_cut_off_keeps_its_earlier_methods():
    found = read(swf(do_abc(one=navigate("pushstring a"), two=navigate("pushstring b")), version=9)[:-20])
    assert [link.url for link in found.links] == ["a"]
    assert {code for code, _ in found.problems} == {"flash_damaged"}


def test_the_authors_methods_come_before_a_large_library(monkeypatch):
    monkeypatch.setattr("docproc_browser.flash.limits.MAX_STEPS", 3000)
    library = {f"measure{number}": "this; getproperty width; returnvalue" for number in range(300)}
    found = read(movie(**library, click=navigate("pushstring a")))
    assert ([link.url for link in found.links], [code for code, _ in found.problems]) == (["a"], ["flash_limit"])
