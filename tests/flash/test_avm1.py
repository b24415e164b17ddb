"""Links and text from ActionScript 1 and 2, in the ways that menus were written."""

import pytest

from tests.flash.avm1 import (
    CALL_FRAME,
    GET_VARIABLE,
    SET_VARIABLE,
    STRING_ADD,
    compiled,
    get_url,
    get_url_2,
    jump,
    push,
    script,
)
from tests.flash.swf import (
    SHOW_FRAME,
    button,
    button_2,
    do_action,
    edit_text,
    label,
    place,
    place_with_actions,
    read,
    sprite,
    string,
    swf,
    tag,
    u16,
    urls,
)

GO = get_url("a.html")
GLOW_AND_GRADIENT = b"\x02" + b"\x02" + bytes(15) + b"\x04\x02" + bytes(29)


@pytest.mark.parametrize(
    ("holder", "version"),
    [
        (do_action(GO), 3),
        (sprite(1, do_action(GO)), 4),
        (tag(59, u16(1), GO), 6),
        (button(1, GO), 2),
        (button_2(1, b"\x07", GO), 4),
        (button_2(1, GO, b"\x07"), 8),
        (place_with_actions(1, GO, version=5), 5),
        (place_with_actions(1, GO), 6),
        (place_with_actions(1, GO, key=b"\x0d"), 7),
        (place_with_actions(1, GO, filters=GLOW_AND_GRADIENT), 8),
    ],
)
def test_every_place_for_actions(holder, version):
    assert urls(read(swf(holder, version=version))) == {"a.html"}


def test_each_link_says_whether_it_navigates():
    source = """
        getURL("page", "_blank"); getURL("form", "", "POST"); clip.getURL("method")
        loadMovie("movie", "holder"); loadMovieNum("level", "_level1"); loadVariables("variables", "", "POST")
        holder.loadMovie("inner"); loader.loadClip("clip", holder); new(Sound).loadSound("sound", True)
        data = new(XML); data.load("xml"); new(LoadVars).sendAndLoad("mail", reply); stream.play("intro.flv")
        game.load("level one"); clip.play("over")
    """
    movie = read(swf(script(source), tag(71, string("shared.swf"), b"\x01\0", u16(0))))
    assert {link.url for link in movie.links if link.navigates} == {"page", "form", "method"}
    assert {link.url for link in movie.links if not link.navigates} == {
        *("movie", "level", "variables", "inner", "clip", "sound", "xml", "mail", "intro.flv", "shared.swf")
    }
    assert {link.url for link in movie.links if link.method == "POST"} == {"form", "variables"}


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        *((target, []) for target in ["", " ", "#", "FSCommand:quit", "fscommand:a.html", "print:#bframe"]),
        ("printasbitmap:", []),
        ("mailto:shop@shop.example", ["mailto:shop@shop.example"]),
        ("javascript:window.open('news','w','width=400,height=300');void(0)", ["news"]),
        ('JavaScript:openWindow("tour.html?a=1", "tour", 400)', ["tour.html?a=1"]),
        ("javascript:top.location.href = '/shop/' + 'cups'", ["/shop/cups"]),
        ("javascript:open('page' + n + '.html'); if (location == 'x') close()", []),
        ("javascript:open('', 'w'); alert('Hello. Welcome')", []),
    ],
)
def test_targets(target, expected):
    assert [link.url for link in read(swf(do_action(get_url(target)))).links] == expected


MENUS = {
    "concatenation": ('site = "/"; folder = site + "en/"; getURL(folder + "a" + ".html")', "/en/a.html"),
    "appending": ('url = "/en/"; url += "a"; b.onRelease = lambda: getURL(url)', "/en/a"),
    "reassignment": ('u = "a"; getURL("1/" + u); u = "b"; getURL("2/" + u)', "1/a 2/b"),
    "helper": (
        """
        def page(name, kind): return _global.base + name + "." + kind
        def go(name): getURL(page(name, "php"))
        one.onRelease = lambda: go("a")
        two.onRelease = lambda: _root.go("b")
        _global.base = "/en/"
        """,
        "/en/a.php /en/b.php",
    ),
    "helper that tests its argument": (
        """
        def go(url):
            if url.indexOf("http:") != 0: url = "/en/" + url
            getURL(url)
        go("a"); go("http://b.example/")
        """,
        "/en/a http://b.example/",
    ),
    "loop over parallel arrays": (
        """
        folders = ["x/", "y/"]; files = new(Array, "a", "b"); i = 0
        while i < files.length:
            item = this.attachMovie("item", "item" + i, i)
            item.index = i
            item.onRelease = lambda: getURL(folders[this.index] + files[this.index])
            i += 1
        """,
        "x/a y/b",
    ),
    "one handler for several clips": (
        """
        def go(): getURL(this.link)
        one.link = "a"; two.link = "b"; one.onRelease = go; two.onRelease = go
        """,
        "a b",
    ),
    "closure": (
        """
        def wire(clip, page): clip.onRelease = lambda: getURL("/" + page)
        wire(one, "a"); wire(two, "b")
        """,
        "/a /b",
    ),
    "unknown index": (
        'pages = []; pages.push({"url": "a"}); pages[1] = {"url": "b"}; getURL(pages[random(2)].url)',
        "a b",
    ),
    "counter": (
        """
        n = 0; pictures = "a.jpg|b.jpg|c.jpg".split("|")
        def next(): n += 1; loadMovie(pictures[n], "frame")
        """,
        "a.jpg b.jpg c.jpg",
    ),
    "enumeration": ('pages = {"a": "1", "b": "2"}\nfor key in pages: getURL(key + pages[key])', "a1 b2"),
    "numbered variables": ('link1 = "a"; link2 = "b"; other = "c"; getURL(eval("link" + chosen))', "a b"),
    "branches": (
        """
        url = "/"
        if language == "en": url += "a"
        elif language == "fr": url += "b"
        else: url += "c"
        getURL(url)
        """,
        "/a /b /c",
    ),
    "default that a branch overrides": (
        'url = "a"\nif member: url = "b"\nb.onRelease = lambda: getURL(url)',
        "a b",
    ),
    "branch not taken at first": ('page = 0\nif page == 3: getURL("a")', "a"),
    "class": (
        """
        def Item(page): this.page = page
        Item.prototype.open = lambda: getURL("/" + this.page)
        new(Item, "a").open(); new(Item, "b").open()
        """,
        "/a /b",
    ),
    "method of an object that is not known": (
        'items = [{"link": "a.html"}, {"link": "not one"}]\ndef change(event): getURL(event.target.selected.link)',
        "a.html",
    ),
    "data for a component that is not in the file": (
        'menu.items = [{"url": "/a"}, {"href": "b.php", "data": "c"}]; menu.baseURL = "/en/"; url = "/unused"',
        "/a b.php",
    ),
    "data that is only part of an address": ('item = {"url": "a.html"}; getURL("/en/" + item.url)', "/en/a.html"),
    "loaded data is not the movie's own": (
        'logo = {"file": "a.html"}\ndef loaded(): getURL("/" + this.firstChild.attributes.file)',
        "",
    ),
    "local variables": ('def f():\n  u: var = "a"\n  getURL(u)\ndef g():\n  u: var = "b"\n  trace(u)', "a"),
    "string methods": (
        'getURL(["a", "About Us".toLowerCase().split(" ").join("_"), escape("é")].join("/"))',
        "a/about_us/%C3%A9",
    ),
    "timer": ('def go(u): getURL(u)\nsetTimeout(go, 100, "a"); go.call(this, "b"); go.apply(this, ["c"])', "a b c"),
    "cache buster": ('new(XML).load("menu.xml?lang=en&r=" + Math.random())', "menu.xml?lang=en"),
    "unknown part": ('getURL("page" + n + ".html"); getURL("item?id=" + id); loadMovie(folder + "a.swf", "")', ""),
    "call to the page": (
        'flash.external.ExternalInterface.call("window.open", "a"); ExternalInterface.call("show", "b.html", "big")',
        "a b.html",
    ),
}


@pytest.mark.parametrize("registers", [True, False])
@pytest.mark.parametrize("name", MENUS)
def test_menus(name, registers):
    source, expected = MENUS[name]
    assert urls(read(swf(script(source, registers)))) == set(expected.split())


def test_a_long_menu_is_complete():
    source = f"pages = {[f'p{n}' for n in range(200)]}; i = 0\n"
    source += """while i < pages.length:
        this["b" + i].link = pages[i]; this["b" + i].onRelease = lambda: getURL("/" + this.link); i += 1"""
    assert urls(read(swf(script(source)))) == {f"/p{n}" for n in range(200)}


def test_buttons_choose_a_page_that_a_later_frame_opens():
    buttons = [button_2(n, compiled(f'_root.next = "{page}"; _root.play()')) for n, page in enumerate("ab", 1)]
    assert urls(read(swf(script('getURL(next + ".html")'), *buttons))) == {"a.html", "b.html"}


def test_one_symbol_takes_its_link_from_each_instance():
    symbol = button_2(1, compiled("getURL(link)")) + sprite(2, script('link = ""'), place(1))
    instances = place_with_actions(2, compiled('link = "a"'), "one"), place(2, name="two"), script('two.link = "b"')
    assert urls(read(swf(symbol, *instances))) == {"a", "b"}


def test_instance_names_as_pages():
    symbol = button_2(1, compiled('getURL(_name + ".html")')) + sprite(2, place(1))
    handler = script('Shop.onRelease = lambda: getURL(this._name + ".php")')
    stage = place(2, name="news"), place(2, name="about"), sprite(3), place(3, name="Shop")
    assert urls(read(swf(symbol, *stage, handler, version=6))) == {"news.html", "about.html", "Shop.php"}


def test_timelines_keep_their_own_variables():
    menus = [
        button_2(n, compiled(f'getURL(folder + "{page}")')) + sprite(n + 10, script(f'folder = "{n}/"'), place(n))
        for n, page in enumerate("ab", 1)
    ]
    assert urls(read(swf(*menus))) == {"1/a", "2/b"}


@pytest.mark.parametrize(("version", "expected"), [(6, {"a"}), (7, set())])
def test_names_ignore_case_before_version_7(version, expected):
    assert urls(read(swf(script('Link = "a"; getURL(LINK)'), version=version))) == expected


def test_flash_4_paths_and_called_frames():
    opener = push("/:base") + GET_VARIABLE + push("page") + GET_VARIABLE + STRING_ADD + push("") + get_url_2()
    press = button_2(
        1, push("/:page", "a") + SET_VARIABLE + push("/:Open") + CALL_FRAME + push("/:page", "") + SET_VARIABLE
    )
    frames = do_action(push("base", "en/") + SET_VARIABLE), SHOW_FRAME, label("open"), do_action(opener)
    assert "en/a" in urls(read(swf(press, sprite(2, place(1)), *frames, version=4)))


def test_junk_that_an_obfuscator_jumps_over():
    assert urls(read(swf(do_action(jump(3) + b"\x96\xff\xff" + GO)))) == {"a.html"}


def test_flash_vars_and_the_movies_own_address():
    source = """
        if _root.clickTAG.substr(0, 5) == "http:": getURL(_root.clickTAG)
        if language == None: language = "en"
        loadMovie(_url.substring(0, _url.lastIndexOf("/") + 1) + language + ".swf", "")
    """
    movie = read(swf(script(source)), "http://cdn.example/m/a.swf?language=fr", "clickTAG=http%3A%2F%2Fshop.example%2F")
    assert urls(movie) == {"http://shop.example/", "http://cdn.example/m/fr.swf"}


def test_strings_that_reach_text_fields():
    source = """
        title.text = "Our " + "shop"; _root.box.news = "<b>Sale</b> today"; score.text = "Score: " + points
        body.htmlText = "<a href='more.html'>More</a>"
        with caption: text = "Cups"
        text = "not shown"; state = "idle"; trace("debug")
    """
    component = place_with_actions(5, compiled('label = "Send"; contentPath = "tour.flv"'))
    movie = read(swf(edit_text(1, "", "_parent.news", html=True), script(source), component))
    assert movie.lines == ["Our shop", "Sale today", "Score:", "More", "Cups", "Send"]
    assert urls(movie) == {"more.html", "tour.flv"}
