"""A real index that is edited, busy or unwilling while we write."""

import json
import sys
from base64 import b64encode

import pytest

from docproc_browser.errors import UserError
from docproc_browser.pipelines.opensearch.address import Address
from tests.index.support import FIELD, Relay, counted, page, read_lines
from tests.pipelines.support import write_lines
from tests.resources.test_network import certificate  # noqa: F401 (a fixture)

BUSY = {"type": "rejected_execution_exception", "reason": "the queue is full"}


def before_bulk(relay, *deeds):
    """Does one deed before each of the first bulk requests."""
    left = list(deeds)
    relay.intercept = lambda request, body: left.pop(0)() if "_bulk" in request.path and left else None


def test_a_concurrent_edit_survives_and_is_processed(index, relay, reprocess):
    index.create([page(number) for number in range(3)])

    def edit():
        index.edit("0", content="<p>Edited", note="mine")
        index.api.delete(index=index.name, id="1")

    before_bulk(relay, edit)
    assert counted(reprocess(relay.address, "--in-place")) == {"rendered": 2, "new": 2}
    sources = index.sources()
    assert (sources.keys(), sources["0"]["note"], sources["0"][FIELD]["text"]) == ({"0", "2"}, "mine", "Edited")


def test_a_document_that_is_always_edited_is_reported(index, relay, reprocess):
    index.create([page(0), page(1)])
    before_bulk(relay, *(lambda turn=turn: index.edit("0", turn=turn) for turn in range(3)))
    assert "conflict: http://a.example/0 (ID 0): it was edited" in reprocess(relay.address, "--in-place", code=1)
    assert index.sources()["0"] == page(0, turn=2)
    assert counted(reprocess(index.address, "--in-place")) == {"skipped": 1, "rendered": 1, "new": 1}


def test_every_kind_of_request_is_sent_again_after_429(index, relay, reprocess):
    index.create([page(number) for number in range(4)])
    seen = []

    def every_other(request, body):
        if "scroll" not in request.path.partition("?")[0]:
            seen.append(request.path)
            return (429, {"error": BUSY}) if len(seen) % 2 else None
        return None

    relay.intercept = every_other
    assert counted(reprocess(relay.address, "--in-place")) == {"rendered": 4, "new": 4}
    assert sum("_bulk" in path for path in seen) == 2


def test_the_servers_own_429_is_waited_out(index, relay, reprocess):
    index.create([page(0)])
    statuses = []

    def limit(size):
        index.api.cluster.put_settings(body={"transient": {"network.breaker.inflight_requests.limit": size}})

    def short_of_memory_at_first(request, body):
        if "_bulk" not in request.path:
            return None
        limit(None if statuses else "1b")
        answer = relay.forward(request, body)
        limit(None)
        statuses.append(answer[0])
        return answer

    relay.intercept = short_of_memory_at_first
    reprocess(relay.address, "--in-place")
    assert (statuses, index.sources()["0"][FIELD]["status"]) == ([429, 200], "rendered")


def test_items_that_get_429_are_sent_again_alone(index, relay, reprocess, rendered):
    index.create([page(number) for number in range(3)])
    sizes = []

    def one_at_a_time(request, body):
        if "_bulk" not in request.path:
            return None
        lines = body.splitlines(keepends=True)
        sizes.append(len(lines) // 2)
        _, answer = relay.forward(request, b"".join(lines[:2]))
        return 200, {"items": answer["items"] + [{"update": {"status": 429, "error": BUSY}}] * (sizes[-1] - 1)}

    relay.intercept = one_at_a_time
    reprocess(relay.address, "--in-place")
    assert (sizes, len(rendered)) == ([3, 2, 1], 3)
    assert all(FIELD in source for source in index.sources().values())


def test_a_server_that_stays_busy_ends_the_run_and_the_next_finishes_it(index, relay, reprocess):
    index.create([page(number) for number in range(12)])
    before_bulk(relay, lambda: None, *[lambda: (429, {"error": BUSY})] * 5)
    assert "the queue is full" in reprocess(relay.address, "--in-place", code=2)
    done = sum(FIELD in index.api.get(index=index.name, id=key)["_source"] for key in index.sources())
    assert counted(reprocess(relay.address, "--in-place")) == {"skipped": done, "rendered": 12 - done, "new": 12 - done}


def test_a_lost_answer_writes_nothing_twice(index, relay, reprocess):
    index.create([page(0)])
    answers = []

    def lose_the_first(request, body):
        if "_bulk" in request.path and not answers:
            answers.append(relay.forward(request, body))
            return None, None
        return None

    relay.intercept = lose_the_first
    reprocess(relay.address, "--in-place")
    assert index.hits()["0"]["_seq_no"] == 1


def test_every_rejected_item_is_reported(index, cli, tmp_path):
    index.create(mappings={"properties": {"shelf": {"type": "integer"}}})
    write_lines(tmp_path / "in.jsonl", [page(n, _id=n, shelf="top" if n % 2 else n) for n in range(16)])
    ended = cli("run", "in.jsonl", "-o", index.address, "--quiet", "--changes", "changes.jsonl")
    assert (ended.code, len(index.hits())) == (1, 8)
    for number, line in zip(range(1, 16, 2), ended.err.splitlines(), strict=True):
        assert line.startswith(f"rejected: http://a.example/{number} (ID {number}): mapper_parsing_exception")
    assert [change["outcome"] for change in read_lines(tmp_path / "changes.jsonl")] == ["new", "rejected"] * 8


def test_a_document_too_large_for_the_server_costs_only_itself(index, relay, reprocess):
    index.create([page(0), page(1, content="<p>" + "word " * 9000), page(2)])
    relay.intercept = lambda request, body: (413, {}) if len(body) > 40_000 else None
    assert "(ID 1): the server answered 413" in reprocess(relay.address, "--in-place", code=1)
    assert {key for key, source in index.sources().items() if FIELD in source} == {"0", "2"}


def test_a_blocked_index_ends_the_run(index, reprocess):
    index.create([page(0)])
    index.api.indices.put_settings(index=index.name, body={"index.blocks.write": True})
    assert "cluster_block_exception" in reprocess(index.address, "--in-place", code=2)


@pytest.mark.parametrize("given_in", ["address", "environment"])
def test_credentials_are_sent_and_never_shown(given_in, index, relay, cli, monkeypatch, caplog, tmp_path):
    index.create([page(0)])
    token = b64encode(b"ada:s3cret/@").decode()
    relay.intercept = lambda request, body: None if request.headers["Authorization"] == f"Basic {token}" else (401, {})
    assert "set OPENSEARCH_USERNAME" in cli("reprocess", relay.address, "-n").err
    address = relay.address
    if given_in == "address":
        address = address.replace("//", "//ada:s3cret%2F%40@")
    else:
        monkeypatch.setenv("OPENSEARCH_USERNAME", "ada")
        monkeypatch.setenv("OPENSEARCH_PASSWORD", "s3cret/@")
    caplog.set_level("DEBUG")
    commands = [
        ("run", address, "-o", "out", "--changes", "changes.jsonl"),
        ("run", "out", "-o", address),
        ("report", address),
        ("run", f"{address}-absent", "-o", "other"),
        ("inspect", address),
        ("run", "out", "-o", "other", address),
    ]
    ends = [cli(*command, "--verbose") for command in commands]
    assert [ended.code for ended in ends] == [0, 0, 0, 2, 2, 2]
    files = [path.read_bytes().decode("latin-1") for path in tmp_path.rglob("*") if path.is_file()]
    for text in (repr(ends), caplog.text, json.dumps(index.sources()), *files):
        assert "s3cret" not in text
        assert token not in text


def test_tls_is_the_default_and_its_absence_is_told(relay, reprocess):
    assert "or use opensearch+http://" in reprocess(relay.address.replace("+http", ""), "-n", code=2)


def test_a_certificate_must_be_trusted(index, certificate, reprocess, monkeypatch):  # noqa: F811
    index.create([page(0)])
    authority, context = certificate
    secure = Relay(index)
    secure.socket = context.wrap_socket(secure.socket, server_side=True)
    with secure:
        address = secure.address.replace("+http", "")
        assert "CERTIFICATE_VERIFY_FAILED" in reprocess(address, "--in-place", code=2)
        monkeypatch.setenv("OPENSEARCH_CA_CERTS", authority)
        assert counted(reprocess(address, "--in-place"))["new"] == 1


def test_without_the_extra_the_message_says_how_to_get_it(relay, reprocess, monkeypatch):
    monkeypatch.setitem(sys.modules, "opensearchpy", None)
    for name in ("client", "reading"):
        monkeypatch.delitem(sys.modules, f"docproc_browser.pipelines.opensearch.{name}", raising=False)
    assert "pip install 'docproc-browser[opensearch]'" in reprocess(relay.address, "-n", code=2)


@pytest.mark.parametrize(
    ("text", "spelled"),
    [
        ("OpenSearch://ada:pw@Search.example/pages/", "opensearch://search.example:9200/pages"),
        ("opensearch+https://search.example:443/proxy/a,b-*", "opensearch://search.example:443/proxy/a,b-*"),
        ("opensearch+http://[::1]:9201/pages", "opensearch+http://[::1]:9201/pages"),
    ],
)
def test_addresses(text, spelled):
    assert str(Address.parse(text)) == spelled


@pytest.mark.parametrize(
    "rest", ["h.example", "ada:s3cret/x@h.example/i", "ada:12/s3cret@h.example/i", "ada:s3cret#@h/i"]
)
def test_a_wrong_address_is_not_repeated(rest):
    with pytest.raises(UserError, match="HOST:PORT/INDEX") as raised:
        Address.parse(f"opensearch://{rest}")
    assert "s3cret" not in str(raised.value)
