import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docproc_browser.pipelines.formats import dumps
from docproc_browser.pipelines.formats.framed import framed_splits
from docproc_browser.pipelines.formats.splits import Cut
from docproc_browser.record.dicts import DEFAULT_NAMES, user_fields
from tests.index.support import FIELD, counted, page
from tests.pipelines.support import lines, problems, read_output, write_lines

HITS = [
    {"_index": "site", "_type": "_doc", "_id": "a", "_score": 1, "_source": page(1, status=200)},
    {"_index": "site", "_id": "b", "_routing": "eu", "_source": page(2), "sort": [1]},
]
BULK = [
    {"index": {"_index": "site", "_id": "a"}},
    page(1, status=200),
    {"delete": {"_index": "site", "_id": "gone"}},
    {"update": {"_index": "site", "_id": "b", "routing": "eu"}},
    {"doc": page(2), "doc_as_upsert": True},
]
SAVED = {
    "clean": lambda data: data,
    "windows": lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n\r\n").rstrip(),
    "gzip": gzip.compress,
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("dump", [HITS, BULK], ids=["elasticdump", "bulk"])
def test_a_dump_gives_flat_records_with_their_keys(dump, saved, reprocess, tmp_path):
    (tmp_path / "dump.json").write_bytes(SAVED[saved](lines(dump)))
    reprocess("dump.json", "-o", "out", "--shards", 2)
    one, two = read_output(tmp_path / "out")
    assert (one["_index"], one["_id"], one["status"], one["docproc_status"]) == ("site", "a", 200, "rendered")
    assert (two["_id"], two["_routing"], two["text"]) == ("b", "eu", "Page 2\nsmoked lapsang")


def test_a_dump_of_an_enriched_index_is_skipped(run, reprocess, tmp_path):
    [record] = run(write_lines(tmp_path / "in.jsonl", [page(1)]))
    source = page(1, text="Mine") | {FIELD: {key: record[key] for key in record["docproc_keys"]}}
    output = reprocess(write_lines(tmp_path / "dump.jsonl", [{"_id": "a", "_source": source}]), "-o", "next")
    [again] = read_output(tmp_path / "next")
    assert (counted(output), again["text"], again["docproc_text"]) == ({"skipped": 1}, "Mine", record["text"])


def test_fields_are_found_by_their_paths(run, tmp_path):
    dump = write_lines(tmp_path / "in.jsonl", [{"_source": {"page": {"at": "http://a.example/", "html": "<p>Hi"}}}])
    [record] = run(dump, "--url-field", "page.at", "--content-field", "page.html")
    assert record["text"] == "Hi"


def test_a_broken_pair_costs_only_itself(run, tmp_path):
    action = lines([{"index": {}}])
    data = action + b"{cut\n" + action + action + lines([page(1), {"update": {"_id": 1}}, {"script": "x"}]) + action
    (tmp_path / "in.ndjson").write_bytes(data)
    cut, lone, good, scripted, last = run("in.ndjson")
    assert "line 1: in the document after the bulk action, not JSON" in problems(cut)
    assert "line 3: no document follows" in problems(lone)
    assert (good["status"], good["source"]["line"]) == ("rendered", 4)
    assert "line 6: the bulk action 'update' has no `doc`" in problems(scripted)
    assert "line 8: no document follows" in problems(last)


def test_a_plain_record_may_have_such_names(run, tmp_path):
    records = [{"index": {"a": 1}} | page(1), page(2, _source={"feed": "x"})]
    one, two = run(write_lines(tmp_path / "in.jsonl", records))
    assert (one["index"], two["_source"], two["status"]) == ({"a": 1}, {"feed": "x"}, "rendered")


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(["index", "create", "delete", "hit", "plain"])), st.integers(1, 9), st.text())
def test_every_cut_gives_each_document_once(tmp_path_factory, kinds, parts, mark):
    written = []
    for number, kind in enumerate(kinds):
        key = {"_id": f"{number}{{{mark}}}"}
        forms = {"hit": [key | {"_source": page(number)}], "plain": [key | page(number)], "delete": [{kind: key}]}
        written += forms.get(kind, [{kind: key}, page(number)])
    path = tmp_path_factory.mktemp("dump") / "dump.json"
    path.write_text("\n".join(map(json.dumps, written)))
    splits = framed_splits(str(path), dumps.FRAMING, DEFAULT_NAMES, Cut(parts, 1))
    found = [(document.url, user_fields(document).get("_id")) for split in splits for document in split.documents()]
    assert found == [(page(n)["url"], f"{n}{{{mark}}}") for n, kind in enumerate(kinds) if kind != "delete"]
