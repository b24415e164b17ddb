"""The host takes nothing that a renderer says on trust. Here a list of messages plays the renderer."""

import io
import json
import struct
from contextlib import closing, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docproc_browser import Document, Settings
from docproc_browser.network.resources import Resources
from docproc_browser.protocol.channel import Channel, ChannelError
from docproc_browser.protocol.job import Job
from docproc_browser.supervisor.conversation import Conversation

URL, ORIGIN = "http://site.test/", "http://site.test"
JOB = Job(URL, b"", "utf-8", "text/html", 0, 0, scripts=(("asked", "1"),))
FRAME = [URL, URL, "utf-8", 3, 0]
REPORT = {"frames": [FRAME], "observations": [], "errors": [], "problems": [], "missing_apis": [], "values": {}}
REQUEST = [URL, "fetch", "GET", [], "cors", "omit", ORIGIN, URL, False]


@pytest.fixture(scope="module")
def converse():
    def run(*messages):
        session = resources.session(Document(url=URL, content=""))
        channel = Channel(io.BytesIO(b"".join(messages)).read, len)
        return Conversation(channel, JOB, session, {"max_frames": 1, "snapshot_bytes": 100}).run(), session

    with closing(Resources(Settings())) as resources:
        yield run


def framed(message, body=b""):
    fields = message if isinstance(message, bytes) else json.dumps(message).encode()
    return struct.pack("<II", len(fields), len(body)) + fields + body


def done(body=b"<p>", **changes):
    return framed(["done", REPORT | changes, 0], body)


def request(index, value):
    return framed(["fetch", [*REQUEST[:index], value, *REQUEST[index + 1 :]]])


def test_an_honest_renderer_is_believed(converse):
    result, _ = converse(framed(["fetch", REQUEST]), done(values={"asked": "[1]"}))
    assert (result.snapshot.frames[0].html, dict(result.snapshot.script_values)) == ("<p>", {"asked": "[1]"})


FORGERIES = {
    "not JSON": framed(b"\x80\x04."),
    "deep JSON": framed(b"[" * 100_000),
    "huge fields": struct.pack("<II", 1 << 30, 0),
    "huge body": struct.pack("<II", 0, 1 << 30),
    "unknown kind": framed(["open", "/"]),
    "a body that was not offered": framed(["body", "0"]),
    "a reply that was not foreseen": framed(["used", URL]),
    "another origin": request(6, "http://other.test"),
    "another's referrer": request(7, "http://other.test/"),
    "the record's own document": request(1, "document"),
    "a navigation that is no frame": request(4, "navigate"),
    "too many frames": done(b"<p>" * 3, frames=[FRAME] * 3),
    "too much markup": done(b" " * 101),
    "a frame outside the markup": done(b""),
    "markup that is not text": done(b"\xff\xff\xff"),
    "too many errors": done(errors=[["", "", 0]] * 51),
    "too many observations": done(observations=[[""] * 6] * 10_001),
    "a long error": done(errors=[["x" * 501, "", 0]]),
    "a wrong type": done(observations=[[1] * 6]),
    "an unknown problem": done(problems=[["blanked", ""]]),
    "an unknown remedy": framed(["fault", "ignore", 2, "memory_limit", ""]),
    "a fault with an unknown problem": framed(["fault", "halt", 2, "blanked", ""]),
    "a field that was not asked for": done(values={"other": "1"}),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forged_message_is_refused(converse, name):
    with pytest.raises(ChannelError) as caught:
        converse(FORGERIES[name], done())
    assert type(caught.value) is ChannelError  # and not for the end of the input


@pytest.mark.parametrize("value", ["{", "NaN", '1, "status": 2', "[" * 100_000])
def test_a_value_that_is_not_json_is_dropped(converse, value):
    result, _ = converse(done(values={"asked": value}))
    assert not result.snapshot.script_values
    assert [problem.code for problem in result.diagnostics.problems] == ["field_script_failed"]


def test_cookies_are_set_for_the_renderers_own_origins_only(converse):
    urls = [URL, "http://www.site.test/"]
    _, session = converse(*(framed(["set_cookie", url, "a=1", 0]) for url in urls), done())
    assert [session.cookie_string(url, 0) for url in urls] == ["a=1", ""]


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=5) | st.just(URL),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.just("asked"), inner),
    max_leaves=12,
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.builds(request, st.integers(0, 8), values)
    | st.builds(lambda key, value: done(**{key: value}), st.sampled_from(list(REPORT)), values)
    | st.builds(lambda line, now: framed(["set_cookie", URL, f"a=1; Max-Age={line}", now]), values, values)
)
def test_any_message_is_either_taken_or_refused(converse, message):
    with suppress(ChannelError):
        assert isinstance(converse(message, done())[0], Document)
