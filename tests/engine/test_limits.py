"""Limits count work, an overrun costs only its task, and a fault gives the page as it stood."""

import platform
from random import Random

import pytest

from docproc_browser import Browser, Status
from docproc_browser.renderer.engine.work import STEPS_PER_MS
from tests.archives.support import response, write
from tests.engine.support import page, problems
from tests.resources.support import Server

SAY = "<p id=said></p><script>const say = (word) => said.append(word + ' ')</script>"
BOMB = "const kept = []; for (;;) kept.push(new Uint8Array(1e6))"


@pytest.fixture(scope="module", params=["quickjs-ng", "dukpy"])
def browser(request):
    javascript = {"timeout": 50, "engine": request.param}
    with Browser(javascript=javascript, evaluation_timeout=0.5, memory_limit=32, extractors="text,links") as opened:
        yield opened


def run(browser, code, rest=""):
    return browser.process(page(f"{SAY}<script>{code}</script>{rest}"))


def test_a_task_gets_the_stated_number_of_steps(browser):
    document = run(browser, "var rounds = 0; for (;;) rounds++", "<script>say(rounds)</script>")
    assert int(document.text) == pytest.approx(50 * STEPS_PER_MS, rel=0.03)


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("say('a'); setTimeout(say, 9, 'c'); setTimeout(() => { say('b'); for (;;); })", "a b c"),
        ("setTimeout(say, 9, 'b'); say('a'); for (;;) try { for (;;); } finally { say('never') }", "a b"),
        ("onload = () => { for (;;); }; addEventListener('load', () => say('a'))", "a"),
        ("setTimeout(say, 9, 'a'); (async () => { for (;;) await 0 })()", "a"),
        ("setTimeout(say, 9, 'a'); fetch('data:,').then(() => { for (;;); })", "a"),
        ("setTimeout(say, 9, 'a'); said.onclick = () => { for (;;); }; said.click(); say('never')", "a"),
        ("setTimeout(say, 9, 'a'); for (;;) new Promise(() => { for (;;); })", "a"),
        ("setTimeout(() => say(document.currentScript), 9); document.write('<script>for (;;);<\\/script>')", "null"),
        ("setTimeout(say, 9, 'a'); /^(a+)+$/.test('a'.repeat(60) + 'b')", "a"),
        # The platform's own wrapper runs this one, so the task cannot be stopped and is left out.
        (
            "RegExp.$1; setTimeout(say, 9, 'a'); setTimeout(() => (say('never'), /^(a+)+$/.test('a'.repeat(60) + 'b')))",
            "a",
        ),
    ],
)
def test_only_the_task_that_overran_is_stopped(browser, code, text):
    document = run(browser, code, "<p>End")
    assert (document.status, document.text, problems(document)) == (Status.PARTIAL, f"{text}\nEnd", ["script_timeout"])
    assert not document.diagnostics.script_errors


def test_the_script_that_overran_is_named(tmp_path):
    advert = response("http://ads.test/a.js", "setTimeout(() => { for (;;); }, 8000)")
    with Browser(archives=[write(tmp_path, [advert])], javascript_timeout=50) as browser:
        document = run(browser, "say('Catalogue')", "<script async src=http://ads.test/a.js></script>")
    assert document.text == "Catalogue"
    (problem,) = document.diagnostics.problems
    assert problem.message == "a callback of the script at http://ads.test/a.js did more than 0.05 s of work"


@pytest.mark.parametrize("seed", range(12))
def test_the_tree_is_whole_wherever_a_task_is_stopped(browser, seed):
    code = f"""for (let i = 0; i < {Random(seed).randrange(10_000)}; i++);
    const lists = document.querySelectorAll('ul');
    for (let i = 0; ; i++) lists[i % 2].prepend(...[...lists[1 - i % 2].children].slice(i % 7))"""
    check = """const walk = (list, first, next) => { let n = 0; for (let c = list[first]; c; c = c[next]) n += c.parentNode === list; return n };
    say([['firstChild', 'nextSibling'], ['lastChild', 'previousSibling']].map((way) => walk(lists[0], ...way) + walk(lists[1], ...way)))"""
    markup = f"{SAY}<ul>{'<li></li>' * 20}</ul><ul></ul><script>{code}</script><script>{check}</script>"
    document = browser.process(page(markup))
    assert (document.text, problems(document)) == ("20,20", ["script_timeout"])


def test_the_total_budget_ends_all_scripts_but_not_the_markup(browser):
    document = run(browser, "", "<script>say('x'); for (;;);</script>" * 20 + "<a href=end>End</a>")
    assert (document.text, problems(document)[-1]) == ("x " * 9 + "x\nEnd", "document_timeout")


def test_a_memory_limit_gives_the_page_before_the_task_at_fault(browser):
    code = (
        f"say('a'); setTimeout(say, 5, 'b'); setTimeout(() => {{ said.remove(); {BOMB} }}, 9); setTimeout(say, 20, 'c')"
    )
    document = run(browser, code)
    assert (document.status, document.text, problems(document)) == (Status.PARTIAL, "a b", ["memory_limit"])


def test_the_markup_after_a_script_at_fault_is_kept(browser):
    document = run(browser, "say('a')", f"<script>{BOMB}</script><script>say('b')</script><a href=end>End</a>")
    assert (document.text, document.links[0].text) == ("a\nEnd", "End")


def test_a_page_that_is_worse_than_the_served_one_falls_back(browser):
    document = browser.process(
        page("<a href=tea>Green tea</a><script>document.body.innerText = 'Wait'; for (;;);</script>")
    )
    assert (document.status, document.text) == (Status.FALLBACK, "Green tea")
    assert problems(document) == ["script_timeout", "wiped"]


def test_a_replay_sends_no_request_and_sets_no_cookie_twice():
    server = Server({}, "127.0.0.1", None)
    code = f"""document.cookie = `visits=${{document.cookie}}x`;
    fetch('data').then((reply) => {{ say(reply.status); setTimeout(() => {{ document.cookie = 'late=1'; {BOMB} }}) }})"""
    try:
        with Browser(network=True, allow_hosts=["127.0.0.1"], memory_limit=32) as browser:
            document = browser.process(page(f"{SAY}<script>{code}</script>", f"{server.url}/"))
    finally:
        server.shutdown()
        server.server_close()
    assert (document.text, problems(document)[0], server.paths.count("/data")) == ("404", "memory_limit", 1)
    assert [(cookie.name, cookie.value) for cookie in document.cookies] == [("visits", "x")]


def test_an_error_in_a_microtask_does_not_hold_up_the_others(browser):
    document = run(
        browser, "queueMicrotask(() => missing()); queueMicrotask(() => say('a'))", "<script>say('b')</script>"
    )
    assert (document.text, len(document.diagnostics.script_errors)) == ("a b", 1)


LIBRARY = f"""var padding = '{"x" * 5000}'; for (let i = 0; i < 20000; i++);
function link(name) {{ document.body.insertAdjacentHTML('beforeend', `<a href=${{name}}>x</a>`); document.querySelector('a[href]:not(.a) ~ .b') }}"""
BUSY_PAGES = {
    "buttons": "".join(f"<b id=b{i} onclick='for (let i = 0; i < 999; i++); link({i})'></b>" for i in range(200)),
    "task": "<script>link('a'); for (var n = 0; ; n++);</script><script>link(n)</script>",
    "tasks": "<script>var n = 0; setInterval(() => { for (let i = 0; i < 999; i++); link(n++) })</script>",
}


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="warm starts need glibc")
@pytest.mark.parametrize("name", BUSY_PAGES)
def test_a_limit_is_met_at_the_same_step_whatever_was_reused(tmp_path, name):
    head = "<style>b { display: block }</style><script src=library.js></script><body>"
    limits = {"javascript_timeout": 50, "evaluation_timeout": 0.2, "interaction_timeout": 50}
    archives = [write(tmp_path, [response("http://site.test/library.js", LIBRARY)])]
    busy, results = page(head + BUSY_PAGES[name]), set()
    for warm_start, earlier_pages in ((True, 0), (True, 1), (True, 5), (False, 0)):
        with Browser({"browser": {"warm_start": warm_start}}, archives=archives, **limits) as browser:
            for _ in range(earlier_pages):
                browser.process(page(f"{head}<script>link('a')</script>"))
            assert (browser.statistics().get("libraries_reused", 0) > 0) == (earlier_pages == 5)
            document = browser.process(busy)
        assert "of work" in document.diagnostics.problems[0].message
        results.add(tuple(link.url for link in document.links))
    assert len(results) == 1
