"""Replies that are sent before they are asked for must change nothing."""

from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docproc_browser import Browser
from docproc_browser.config.options import make_settings
from docproc_browser.filters import Filter
from docproc_browser.network.resources import Resources
from docproc_browser.resources.messages import Request
from docproc_browser.supervisor.conversation import Conversation
from tests.archives.support import response, write
from tests.engine.support import page

SITE = "http://site.test"
SCRIPT = {"Content-Type": "text/javascript"}
DATES = ["2010-01-01T00:00:00Z", "2020-01-01T00:00:00Z"]
LIMITS = {"resources": {"max_requests": 4, "max_total_size": 1}}
PIECES = [
    *(f"<script src={name}.js></script>" for name in ("a", "b", "dated", "large", "cookie", "moved", "absent")),
    "<script src=a.js crossorigin></script>",
    "<script src=http://other.test/a.js crossorigin></script>",
    "<script src=http://other.test/a.js></script>",
    "<script>document.write(`[${document.cookie}]`)</script>",
    "<script>document.cookie = 'own=1'</script>",
    "<script>setTimeout(() => document.cookie, 2000); setTimeout(() => fetch('cookie.js'), 3000)</script>",
    "<link rel=stylesheet href=a.css><script>document.write(getComputedStyle(document.body).color)</script>",
]


@pytest.fixture(scope="module")
def archives(tmp_path_factory):
    records = [
        *(response(f"{SITE}/{name}.js", f"document.write('{name}')", SCRIPT) for name in "ab"),
        *(response(f"{SITE}/dated.js", f"document.write('{date}')", SCRIPT, date=date) for date in DATES),
        response(f"{SITE}/large.js", f"document.write('large') // {'x' * 600_000}", SCRIPT),
        response(f"{SITE}/cookie.js", "", SCRIPT | {"Set-Cookie": "served=1; Max-Age=60"}),
        response(f"{SITE}/moved.js", "", {"Location": "/a.js"}, status=302),
        response(f"{SITE}/a.css", "body { color: red }", {"Content-Type": "text/css"}),
        response("http://other.test/a.js", "document.write('other')", SCRIPT),
    ]
    return [write(tmp_path_factory.mktemp("foresight"), records)]


@pytest.fixture(scope="module")
def limited(archives):
    with Browser(LIMITS, archives=archives, extractors=["text", "links", "cookies"]) as browser:
        yield browser


@pytest.fixture(scope="module")
def one_by_one(limited):
    class Watcher(Filter):
        def before_fetch(self, request, document):
            return request

    with Browser(limited.settings, filters=[Watcher()]) as browser:
        yield browser


def outcome(browser, pieces, date):
    result = browser.process(page(f"<p>Text{''.join(pieces)}<script>0</script>", fetch_time=date))
    result.diagnostics.ClearField("elapsed_ms")
    return result


pieces, dates = st.lists(st.sampled_from(PIECES), max_size=7), st.sampled_from(DATES)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(pieces, dates, dates, st.randoms(use_true_random=False))
def test_a_result_does_not_depend_on_the_page_before(limited, pieces, date, earlier_date, random):
    outcome(limited, [], date)
    unforeseen = outcome(limited, pieces, date)
    outcome(limited, random.sample(pieces, len(pieces)), earlier_date)
    assert outcome(limited, pieces, date) == unforeseen


@pytest.fixture
def waits(monkeypatch):
    """The kind of each message for whose answer a renderer waits, but for bodies."""
    kinds, answer = [], Conversation._answer

    def watched(self, session, message, body):
        kinds.extend({message[0]} & {"fetch", "ahead"})
        answer(self, session, message, body)

    monkeypatch.setattr(Conversation, "_answer", watched)
    return kinds


def test_what_the_markup_names_comes_in_one_batch_and_then_with_the_sites_next_page(archives, waits):
    absent = [f"<script src=absent{number}.js></script><link rel=stylesheet href={number}.css>" for number in range(9)]
    with Browser(archives=archives) as browser:
        first = outcome(browser, PIECES[:2] + absent, DATES[0])
        assert (first.text, len(first.diagnostics.missing_dependencies), waits) == ("Textab", 9, ["ahead"])
        assert (outcome(browser, PIECES[:2] + absent, DATES[0]), waits) == (first, ["ahead"])


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(pieces, dates)
def test_a_result_is_the_same_with_a_question_for_each_request(limited, one_by_one, pieces, date):
    batched, single = (outcome(browser, pieces, date) for browser in (limited, one_by_one))
    single.fingerprint.CopyFrom(batched.fingerprint)
    assert batched == single


@pytest.mark.parametrize(
    ("options", "around", "is_foreseen"),
    [({}, None, True), ({"network": True}, None, False), ({}, lambda request, send: send(request), False)],
)
def test_nothing_is_foreseen_that_a_server_or_a_filter_would_notice(archives, options, around, is_foreseen):
    with closing(Resources(make_settings(archives=archives, **options))) as resources:
        reply = resources.session(page(""), around).peek(Request(f"{SITE}/a.js", "script", origin=SITE))
    assert bool(reply) == is_foreseen
