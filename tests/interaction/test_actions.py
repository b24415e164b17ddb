"""What the record says of actions, their budgets, and what they may not do."""

import pytest

from docproc_browser import Browser
from docproc_browser.schemas.document_pb2 import Status
from tests.engine.support import page, problems
from tests.resources.support import Server

SITE = "http://site.test/"


def revealed(document):
    return {link.url.removeprefix(SITE): link for link in document.links if link.origin == "interaction"}


def test_a_link_has_its_kind_method_text_and_cause(browser):
    markup = """
        <button id=save onclick="fetch('api', {method: 'PUT'})">Save</button>
        <p class="menu top" onmouseover="this.innerHTML = '<a href=tea>Green <b>tea</b></a><img src=cup.png>'">Menu</p>
        <form method=post onsubmit="this.action = 'order'"><button name=buy>Buy</button></form>"""
    links = revealed(browser.process(page(markup)))
    assert {url: (link.kind, link.method, link.text, link.cause) for url, link in links.items()} == {
        "api": ("request", "PUT", "", "click button#save"),
        "tea": ("anchor", "", "Green tea", "hover p.menu"),
        "cup.png": ("image", "", "", "hover p.menu"),
        "order": ("form", "POST", "", "submit form"),
    }


def test_the_pages_own_timers_are_not_blamed_on_actions(browser):
    markup = """<b onclick="setTimeout(window.open, 3000, 'clicked')">Go</b>
        <script>let n = 0; setInterval(() => fetch('poll?' + n++), 1000)</script>"""
    assert list(revealed(browser.process(page(markup)))) == ["clicked"]


def test_an_endless_timer_ends_with_its_action(browser):
    markup = """<b onclick="setInterval(() => fetch('poll?' + n++))">Start</b> <i onclick="window.open('next')">Go</i>
        <script>let n = 0</script>"""
    document = browser.process(page(markup))
    assert revealed(document)["next"].cause == "click i"
    assert {link.cause for url, link in revealed(document).items() if url != "next"} == {"click b"}
    assert problems(document) == []


def test_the_budget_is_spread_over_kinds_of_control():
    rows = "".join(f"<p onclick=\"window.open('row{number}')\">Row</p>" for number in range(500))
    with Browser(interaction_max_actions=10) as browser:
        document = browser.process(page(f"{rows}<button onclick=\"location = 'last'\">Last</button>"))
    assert "last" in revealed(document)
    assert 5 <= len(revealed(document)) <= 10
    assert problems(document) == ["interaction_stopped"]
    assert document.status == Status.RENDERED


def test_look_alikes_that_reveal_nothing_are_skipped(browser):
    anchors = "".join(f"<a href=p{number}>Page</a>" for number in range(500))
    counter = "<script>onclick = (event) => event.target.href && fetch('count?' + event.target.pathname)</script>"
    document = browser.process(page(anchors + counter))
    assert list(revealed(document)) == ["count?/p0"]
    assert problems(document) == []


def test_a_listener_that_ignores_the_target_is_tried_once(browser):
    inside = "".join(f"<span class={name}>Text</span>" for name in "abcdefgh")
    markup = f"<script>let n = 0</script><div onmouseover=\"fetch('seen?' + n++)\">{inside}</div>"
    assert list(revealed(browser.process(page(markup)))) == ["seen?0"]


def test_a_large_form_stays_within_the_time(browser):
    boxes = "".join(f"<input type=checkbox name=c{number}>" for number in range(3000))
    document = browser.process(page(f"<form method=post>{boxes}<button formaction=sent>Go</button></form>{boxes}"))
    assert problems(document) == []


def test_a_page_that_replaces_built_ins_is_explored_all_the_same(browser):
    markup = """<script>
        Array.prototype.push = Array.prototype.forEach = Map.prototype.set = Set.prototype.add = () => {};
        Object.prototype.extra = 1;
        </script><b onclick="this.innerHTML = '<a href=shown>Shown</a>'">Go</b>"""
    assert list(revealed(browser.process(page(markup)))) == ["shown"]


@pytest.mark.parametrize("depth", [1, 2, 5])
def test_the_depth_is_a_setting(depth):
    markup = "<script>let n = 0</script><button onclick=\"window.open('page' + ++n)\">Next</button>"
    with Browser(interaction_max_depth=depth) as browser:
        assert list(revealed(browser.process(page(markup)))) == [f"page{n + 1}" for n in range(depth)]


@pytest.mark.parametrize(
    "handler",
    [
        "for (;;);",
        "for (const all = []; ; ) all.push(Array(1e6).fill(0))",
        "`a`.repeat(4e6).indexOf(`a`.repeat(2e6) + 1)",  # the engine cannot interrupt this one
    ],
)
def test_a_runaway_handler_leaves_the_page_as_it_was(handler):
    markup = f"<script>document.write('Written')</script><b onclick='document.body.remove(); {handler}'></b>"
    with Browser(interaction_timeout=200, memory_limit=32) as browser:
        document = browser.process(page(markup))
    assert (document.text, document.status) == ("Written", Status.RENDERED)
    assert set(problems(document)) - {"cpu_backstop"} == {"interaction_stopped"}


def test_a_handler_may_write_a_new_document(browser):
    document = browser.process(page("<b onclick=\"document.write('<p><a href=new>New</a>')\">Old</b>"))
    assert (document.text, list(revealed(document))) == ("Old", ["new"])


def test_nothing_that_actions_trigger_reaches_a_server():
    server = Server({}, "127.0.0.1", None)
    actions = {
        "fetch": "fetch('fetch')",
        "post": "fetch('post', {method: 'POST', body: 'x'})",
        "xhr": "const r = new XMLHttpRequest; r.open('GET', 'xhr', false); r.send()",
        "beacon": "navigator.sendBeacon('beacon')",
        "later": "setTimeout(fetch, 100, 'later')",
        "script": "document.head.appendChild(document.createElement('script')).src = 'script'",
        "style": "this.innerHTML = '<' + 'link rel=stylesheet href=style>'",
        "frame": "this.innerHTML = '<iframe src=frame></iframe>'",
        "image": "new Image().src = 'image'",
        "worker": "new Worker('worker')",
        "popup": "window.open('popup')",
        "navigation": "location = 'navigation'",
    }
    markup = "".join(f'<b onclick="{code}">Go</b>' for code in actions.values())
    markup += "<b onclick=\"import('./module')\">Go</b><form method=post action=form><button>Go</button></form>"
    try:
        with Browser(network=True, allow_hosts=["127.0.0.1"], allow_popups=True) as browser:
            document = browser.process(page(markup + "<script>fetch('own')</script>", f"{server.url}/"))
    finally:
        server.shutdown()
        server.server_close()
    assert [path for path in server.paths if path != "/robots.txt"] == ["/own"]
    assert {f"{server.url}/{name}" for name in actions} <= set(revealed(document))
