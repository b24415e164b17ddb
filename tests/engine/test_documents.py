"""What a page can see and do, and what is reported of it."""

import pytest

from docproc_browser import Browser, Status
from tests.engine.support import page, problems
from tests.web.site import write_archive


def shown(browser, expression, **fields):
    return browser.process(page(f"<script>document.write({expression})</script>", **fields)).text


def test_the_clock_starts_at_the_fetch_time_in_utc(browser, monkeypatch):
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    expression = "new Date().toISOString().slice(0, 19), ' ', new Date().getHours()"
    assert shown(browser, expression, fetch_time="2004-05-06T07:08:09Z") == "2004-05-06T07:08:09 7"


def test_random_numbers_repeat_for_a_record_and_differ_between_records(browser):
    first, again, other = (shown(browser, "Math.random()", url=f"http://site.test/{name}") for name in "aab")
    assert first == again != other


def test_nothing_passes_from_one_document_to_the_next(browser):
    browser.process(
        page("<script>leak = Object.prototype.leak = Node.prototype.leak = 1; document.cookie = 'a=1'</script>")
    )
    assert shown(browser, "[window.leak, ({}).leak, document.leak, document.cookie].join('|')") == "|||"


def test_pages_see_nothing_of_the_host(browser):
    names = "typeof process, typeof require, typeof $host, typeof $loop, typeof std, typeof os"
    assert set(shown(browser, f"[{names}].join(' ')").split()) == {"undefined"}


def test_stack_traces_hand_out_no_functions(browser):
    code = "(Error.prepareStackTrace = (error, sites) => sites, typeof new Error().stack)"
    assert shown(browser, code) == "string"


def test_errors_name_their_source_and_line(browser):
    result = browser.process(page("<p>Text\n\n<script>\nlet a;\nmissing();\n</script>\n<script>\n\n1 +* 2</script>"))
    errors = [(error.message.split(":")[0], error.source, error.line) for error in result.diagnostics.script_errors]
    assert errors == [("ReferenceError", result.url, 5), ("SyntaxError", result.url, 9)]


def test_a_cached_script_reports_each_page_that_runs_it(browser):
    urls = ["http://site.test/a", "http://other.test/" + "long/" * 40]
    results = [browser.process(page("<p>Text<script>null.x</script>", url)) for url in urls]
    assert [result.diagnostics.script_errors[0].source for result in results] == urls


def test_a_script_that_holds_its_own_address_is_not_rewritten(browser):
    markup = "<script>document.write('http://site.test/a')</script>"
    assert {browser.process(page(markup, f"http://site.test/{name}")).text for name in "ab"} == {"http://site.test/a"}


@pytest.mark.parametrize("code", ["setInterval(() => {}, 0)", "(function again() { requestAnimationFrame(again) })()"])
def test_endless_timers_settle(browser, code):
    result = browser.process(
        page(f"<p>Served<script>{code}; setTimeout(() => document.body.append(' and late'), 9000)</script>")
    )
    assert (result.status, result.text.split()) == (Status.RENDERED, ["Served", "and", "late"])


def test_frames_that_leave_the_document_alone_become_rare(browser):
    script = """let frames = 0;
        (function draw() { frames++; requestAnimationFrame(draw) })();
        setTimeout(() => document.body.append(frames), 9000)"""
    assert 5 < int(browser.process(page(f"<body><script>{script}</script>")).text) < 12


def test_timers_after_the_virtual_time_do_not_run(browser):
    assert (
        browser.process(page("<p>Served<script>setTimeout(() => document.body.append('x'), 60000)</script>")).text
        == "Served"
    )


def test_a_navigation_is_a_link_and_the_page_stays(browser):
    result = browser.process(
        page("<p>Served<script>location = 'next.html'; window.open('/pop'); document.write('!')</script>")
    )
    assert result.text == "Served!"
    assert [(link.url, link.kind, link.origin) for link in result.links] == [
        ("http://site.test/next.html", "navigation", "script"),
        ("http://site.test/pop", "popup", "script"),
    ]


def test_nuls_and_lone_surrogates_become_valid_text(browser):
    assert (
        browser.process(page(r"<body><script>document.body.append('a\0b\udc00c<\0001>')</script>")).text
        == "a\ufffdb\ufffdc<\ufffd1>"
    )


POP_UP = "<p>Opener<script>const w = open('', 'x'); if (w) w.document.write('<a href=in.html>Inside</a>'); else document.write(' refused')</script>"


def test_pop_ups_are_refused_by_default(browser):
    assert browser.process(page(POP_UP)).text == "Opener refused"


def test_an_allowed_pop_up_joins_the_record():
    with Browser(allow_popups=True) as browser:
        result = browser.process(page(POP_UP))
    assert result.text.split() == ["Opener", "Inside"]
    assert [link.url for link in result.links] == ["http://site.test/in.html"]


def test_other_sites_frames_join_only_when_asked(tmp_path):
    write_archive(tmp_path / "site.warc")
    outer = page("<p>Outer<iframe src=http://other.test/frames/files/deeper/leaf.html></iframe>")
    for asked, words in ((False, ["Outer"]), (True, ["Outer", "Leaf"])):
        with Browser(archives=[str(tmp_path / "site.warc")], cross_origin_frames=asked) as browser:
            result = browser.process(outer)
        assert (result.text.split(), problems(result)) == (words, [])
