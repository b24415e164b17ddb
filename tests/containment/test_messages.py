"""The host takes nothing that a renderer says on trust. Here a list of messages plays the renderer."""

import io
import json
import struct
from contextlib import closing, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docproc_browser import Document, Status
from docproc_browser.config.options import make_settings
from docproc_browser.network.resources import Resources
from docproc_browser.protocol.channel import Channel, ChannelError
from docproc_browser.protocol.job import Job
from docproc_browser.supervisor.conversation import Conversation
from docproc_browser.supervisor.results import for_renderer, take_result

URL, ORIGIN = "http://site.test/", "http://site.test"
JOB = Job(scripts=(("asked", "1"),))
SETTINGS = make_settings(max_links=2, browser={"max_frames": 1})
RESULT = {"status": Status.RENDERED, "snapshot": {"frames": [{"html": "<p>"}]}}
REQUEST = [URL, "fetch", "GET", [], "cors", "omit", ORIGIN, URL, False]


@pytest.fixture(scope="module")
def converse():
    def run(*messages):
        document = Document(url=URL, content="Served", user_fields='{"own": 1}')
        session = resources.session(document)
        channel = Channel(io.BytesIO(b"".join(messages)).read, len)
        take_result(document, Conversation(channel, URL, session).run(JOB, b""), JOB, SETTINGS)
        return document, session

    with closing(Resources(SETTINGS)) as resources:
        yield run


def framed(message, body=b""):
    fields = message if isinstance(message, bytes) else json.dumps(message).encode()
    return struct.pack("<II", len(fields), len(body)) + fields + body


def done(**changes):
    return framed(["done", 0], Document(**RESULT | changes).SerializeToString())


def request(index, value):
    return framed(["fetch", [*REQUEST[:index], value, *REQUEST[index + 1 :]]])


def test_an_honest_renderer_is_believed(converse):
    result, _ = converse(framed(["fetch", REQUEST]), done(fields={"asked": "[1]"}))
    assert (result.snapshot.frames[0].html, dict(result.fields)) == ("<p>", {"asked": "[1]"})


def test_a_renderer_changes_no_input_and_no_fingerprint(converse):
    result, _ = converse(done(url="x", content="x", user_fields="{}", fingerprint={"engine": "x"}, cookies=[{}]))
    assert (result.url, result.content, result.user_fields) == (URL, "Served", '{"own": 1}')
    assert not result.HasField("fingerprint") and not result.cookies


def test_a_renderer_is_given_no_private_field_or_cookie():
    private = {"user_fields": '"secret"', "source": {"file": "secret"}, "cookies": [{"value": "secret"}]}
    document = Document(url=URL, headers=[{"name": "set-COOKIE", "value": "secret"}], **private)
    document.snapshot.cookies.add(value="secret")
    assert URL.encode() in (sent := for_renderer(document)) and b"secret" not in sent


FORGERIES = {
    "not JSON": framed(b"\x80\x04."),
    "deep JSON": framed(b"[" * 100_000),
    "huge fields": struct.pack("<II", 1 << 30, 0),
    "huge body": struct.pack("<II", 0, 1 << 30),
    "unknown kind": framed(["open", "/"]),
    "a body that was not offered": framed(["body", "0"]),
    "a batch of what are no requests": framed(["ahead", [URL]]),
    "another origin": request(6, "http://other.test"),
    "another's referrer": request(7, "http://other.test/"),
    "the record's own document": request(1, "document"),
    "a navigation that is no frame": request(4, "navigate"),
    "a result that is no record": framed(["done", 0], b"\xff\xff\xff"),
    "an unknown status": done(status=Status.FILTERED),
    "too many frames": done(snapshot={"frames": [{}] * 3}),
    "too many errors": done(diagnostics={"script_errors": [{}] * 51}),
    "too many observations": done(snapshot={"observations": [{}] * 10_001}),
    "too many links": done(links=[{}] * 3),
    "JSON-LD that is not JSON": done(metadata={"json_ld": ["{"]}),
    "an unknown problem": done(diagnostics={"problems": [{"code": "filtered"}]}),
    "an unknown remedy": framed(["fault", "ignore", 2, "memory_limit", ""]),
    "a fault with an unknown problem": framed(["fault", "halt", 2, "blanked", ""]),
    "a field that was not asked for": done(fields={"other": "1"}),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forged_message_is_refused(converse, name):
    with pytest.raises(ChannelError) as caught:
        converse(FORGERIES[name], done())
    assert type(caught.value) is ChannelError  # and not for the end of the input


@pytest.mark.parametrize("value", ["{", "NaN", '1, "status": 2', "[" * 100_000])
def test_a_value_that_is_not_json_is_dropped(converse, value):
    result, _ = converse(done(fields={"asked": value}))
    assert result.fields["asked"] == "null"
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
    | st.builds(framed, st.just(["done", 0]), st.binary(max_size=20))
    | st.builds(
        lambda kind, value: framed([kind, value]), st.sampled_from(["used", "ahead", "prefetch", "body"]), values
    )
    | st.builds(lambda line, now: framed(["set_cookie", URL, f"a=1; Max-Age={line}", now]), values, values)
)
def test_any_message_is_either_taken_or_refused(converse, message):
    with suppress(ChannelError):
        assert isinstance(converse(message, done())[0], Document)
