"""Reading and writing a real index."""

import json

import pytest

from docproc_browser.pipelines import ReadIndex, WriteIndex
from docproc_browser.pipelines.opensearch import reading
from docproc_browser.stages import Enrich
from tests.index.support import FIELD, NEEDS_SCRIPT, SCRIPT, counted, page, read_lines
from tests.pipelines.support import read_output, write_lines
from tests.stages.support import run as run_pipeline

PHRASE = {"query_string": {"query": '"smoked lapsang"'}}


def test_a_script_written_phrase_is_found_only_after_reprocessing(index, reprocess, rendered, monkeypatch):
    monkeypatch.setattr(reading, "BATCH", 4)
    pages = [page(number, tags=["tea"], price=0.1, serial=2**63 - 1) for number in range(40)]
    index.create(pages, number_of_shards=2)
    assert index.hits(PHRASE) == {}
    assert counted(reprocess(index.address, "--in-place", "--shards", 3)) == {"rendered": 40, "new": 40}
    assert len(index.hits(PHRASE)) == len(rendered) == 40
    assert all(source == pages[int(key)] | {FIELD: source[FIELD]} for key, source in index.sources().items())

    before = index.hits()
    assert counted(reprocess(index.address, "-o", index.address, "--in-flight", 3)) == {"skipped": 40}
    assert (len(rendered), index.hits()) == (40, before)


def test_an_edited_page_is_rendered_and_its_result_replaced_whole(index, reprocess):
    index.create([page(0, content='<meta property="og:old" content="x"><a href=/x>Old</a>'), page(1)])
    reprocess(index.address, "--in-place")
    index.edit("0", content='<meta property="og:new" content="y">New')
    assert counted(reprocess(index.address, "--in-place")) == {"skipped": 1, "rendered": 1, "changed": 1}
    result = index.sources()["0"][FIELD]
    assert (result["text"], result["metadata"]["open_graph"], result.get("links")) == ("New", {"new": "y"}, None)


def test_snapshots_in_the_index_are_reused(index, reprocess, rendered):
    index.create([page(0)])
    reprocess(index.address, "--in-place", "--extractors", "links,snapshot")
    assert counted(reprocess(index.address, "--in-place", "--extractors", "text"))["extracted"] == 1
    assert len(index.hits(PHRASE)) == len(rendered) == 1


def test_a_worse_result_is_not_written_or_tried_twice(index, reprocess, tmp_path):
    index.create([NEEDS_SCRIPT])
    reprocess(index.address, "--in-place", "--archive", write_lines(tmp_path / "scripts.jsonl", [SCRIPT]))
    assert counted(reprocess(index.address, "--in-place", "--allow-popups")) == {"rendered": 1, "kept": 1}
    assert counted(reprocess(index.address, "--in-place", "--allow-popups")) == {"skipped": 1}
    assert counted(reprocess(index.address, "--in-place", "--url-field", "mistyped"))["kept"] == 1
    assert index.sources()["0"][FIELD]["text"] == "Served\nfrom the script"


def test_a_mistyped_field_is_told_and_leaves_no_lasting_mark(index, reprocess):
    index.create([{"page": {"at": "http://a.example/", "html": page(0)["content"]}}])
    assert "field 'url': it is missing" in reprocess(index.address, "--in-place", code=2)
    reprocess(index.address, "--in-place", "--url-field", "page.at", "--content-field", "page.html")
    assert index.hits(PHRASE)["0"]["_source"].keys() == {"page", FIELD}


def test_an_index_of_addresses_takes_its_pages_from_an_archive(index, reprocess, sample):
    index.create([{"url": "http://shop.example/"}])
    reprocess(index.address, "--in-place", "--archive", sample)
    assert index.hits({"match_phrase": {f"{FIELD}.text": "Malty Assam"}})["0"]["_source"].keys() == {"url", FIELD}
    assert counted(reprocess(index.address, "--in-place", "--archive", sample)) == {"skipped": 1}


def test_a_dry_run_touches_neither_documents_nor_mapping(index, reprocess, tmp_path):
    assert counted(reprocess(write_lines(tmp_path / "in.jsonl", [page(0)]), "-n", "-o", index.address))["new"] == 1
    assert not index.api.indices.exists(index=index.name)
    index.create([page(0)])
    before = index.hits(), index.mapping()
    assert counted(reprocess(index.address, "--dry-run")) == {"rendered": 1, "new": 1}
    assert (index.hits(), index.mapping()) == before


def test_pages_cannot_grow_or_clash_with_the_mapping(index, reprocess):
    theirs = {"url": "keyword", "content": "text", "status": "integer", "text": "date", "links": "long"}
    mapping = {"dynamic": "strict", "properties": {name: {"type": kind} for name, kind in theirs.items()}}
    graph = "".join(f'<meta property="og:{name}" content="x">' for name in ("a", "a.b", "..", "_id", *range(1200)))
    data = ('{"a": 1}', '{"a": {"": 1e999}}', f'[{"9" * 40}, "\\ud800"]')
    blocks = "".join(f'<script type="application/ld+json">{each}</script>' for each in data)
    index.create([page(0, status=200), page(1, content=f"{graph}{blocks}<a href=/{'x' * 40_000}>Long</a>")], mapping)
    reprocess(index.address, "--in-place", "--query", "status:200")
    before = index.mapping()
    assert counted(reprocess(index.address, "--in-place")) == {"skipped": 1, "rendered": 1, "new": 1}
    assert index.mapping() == before
    assert {name: kind.get("type") for name, kind in before["properties"].items()} == theirs | {FIELD: None}
    assert len(index.sources()["1"][FIELD]["metadata"]["open_graph"]) > 1000
    assert counted(reprocess(index.address, "--in-place")) == {"skipped": 2}


def test_fields_that_the_user_maps_are_searchable(index, reprocess):
    cookies = {FIELD: {"properties": {"cookies": {"properties": {"name": {"type": "keyword"}}}}}}
    index.create([page(0, headers={"Set-Cookie": "visit=1"})], {"properties": cookies})
    reprocess(index.address, "--in-place")
    assert index.hits({"term": {f"{FIELD}.cookies.name": "visit"}}).keys() == index.hits(PHRASE).keys() == {"0"}
    assert index.mapping()["properties"][FIELD]["dynamic"] == "false"


@pytest.mark.parametrize(
    ("mapping", "told"),
    [
        ({"_source": {"excludes": ["secret"]}}, "any update would lose them"),
        ({"_source": {"enabled": False}}, "does not store"),
        ({"properties": {FIELD: {"type": "keyword"}}}, "as keyword"),
        (None, "no such index"),
    ],
)
def test_an_unfit_index_is_refused(mapping, told, index, reprocess):
    if mapping:
        index.create([page(0)], mapping)
    assert told in reprocess(index.address, "--in-place", code=2)


def test_routing_and_several_indexes_are_respected(index, reprocess):
    routed = [{"_routing": f"shop{number}", "_source": page(number)} for number in range(6)]
    other = {"_index": f"{index.name}-old", "_id": "0", "_source": page(9)}
    index.create([*routed, other], {"_routing": {"required": True}}, number_of_shards=3)
    assert counted(reprocess(f"{index.address}*", "--in-place", "--shards", 2))["new"] == 7
    assert index.api.count(index=f"{index.name}*", body={"query": PHRASE})["count"] == 7


def test_an_index_goes_to_files_and_to_the_report(index, cli, run, reprocess, tmp_path):
    index.create([page(number, shelf=number) for number in range(5)])
    query = "--query", json.dumps({"query": {"range": {"shelf": {"gte": 3}}}})
    records = run(index.address, *query)
    assert [(each["_id"], each["shelf"], each["status"]) for each in records] == [
        (str(n), n, "rendered") for n in (3, 4)
    ]
    assert FIELD not in index.mapping()["properties"]

    assert "2 records in " in (output := reprocess("out", "-o", index.address))
    assert (counted(output), index.hits(PHRASE).keys()) == ({"skipped": 2}, {"3", "4"})
    assert "other inputs" in cli("run", index.address, *query, "-o", "out").err
    assert counted(reprocess(index.address, "-o", "all")) == {"skipped": 2, "rendered": 3, "new": 3}
    assert len(read_output(tmp_path / "all")) == 5
    assert cli("report", index.address).out == "report.html reports on 5 records\n"


def test_run_fills_an_index_once(index, cli, sample, tmp_path):
    write_lines(tmp_path / "more.jsonl", [page(0, headers={"X-One": "1"}), page(0, shelf=2), page(0, shelf=2), {}])
    command = "run", sample, "more.jsonl", "-o", index.address, "--workers", 2
    assert cli(*command).code == 0
    before = index.hits()
    assert len(before) == 6
    assert len(index.hits({"query_string": {"query": '"Malty Assam"'}})) == 1
    assert index.mapping()["properties"]["headers"] == {"type": "object", "enabled": False}
    assert counted(cli(*command).out) == {"skipped": 7}
    assert index.hits() == before


def test_another_page_under_the_same_id_needs_overwrite(index, cli, tmp_path):
    def load(record, *flags):
        return cli(
            "run", write_lines(tmp_path / "in.jsonl", [record]), "-o", index.address, "--id-field", "url", *flags
        )

    url = page(0)["url"]
    load({"url": url, "content_base64": "PHA+T2xk"})
    index.edit(url, note="mine")
    ended = load(page(0))
    assert (ended.code, index.sources()[url][FIELD]["text"]) == (1, "Old")
    assert "holds another page under this ID" in ended.err
    assert load(page(0), "--overwrite").code == 0
    [source] = index.sources().values()
    assert (source, len(index.hits(PHRASE))) == (page(0, note="mine") | {FIELD: source[FIELD]}, 1)


def test_an_old_dump_undoes_no_edit_and_no_better_result(index, reprocess, tmp_path):
    index.create([NEEDS_SCRIPT, page(1, shelf=1), page(2)])
    write_lines(tmp_path / "dump.json", index.hits().values())
    scripts = write_lines(tmp_path / "scripts.jsonl", [SCRIPT])
    reprocess(index.address, "--in-place", "--query", "_id:0", "--archive", scripts)
    index.edit("1", shelf=2)
    index.edit("2", content="<p>Newer")
    reprocess("dump.json", "-o", index.address, "--changes", "changes.jsonl", "--allow-popups", code=1)
    outcomes = {change["id"]: change["outcome"] for change in read_lines(tmp_path / "changes.jsonl")}
    assert outcomes == {"0": "kept", "1": "new", "2": "conflict"}
    sources = index.sources()
    assert (sources["0"][FIELD]["status"], sources["1"]["shelf"]) == ("rendered", 2)
    assert sources["2"] == page(2, content="<p>Newer")


def test_drop_content_leaves_the_body_out_of_the_index(index, cli, tmp_path):
    command = "run", write_lines(tmp_path / "in.jsonl", [page(0)]), "-o", index.address, "--drop-content"
    cli(*command)
    assert [hit["_source"].keys() for hit in index.hits(PHRASE).values()] == [{"url", FIELD}]
    assert counted(cli(*command).out) == {"skipped": 1}


def test_an_empty_index(index, reprocess):
    index.create()
    assert reprocess(index.address, "--in-place").startswith("0 records")


def test_a_runner_needs_a_scratch_folder_and_leaves_it_empty(index, reprocess, tmp_path):
    index.create([page(number) for number in range(20)])
    command = index.address, "--in-place", "--direct_num_workers=2", "--direct_running_mode=multi_threading"
    assert "--scratch DIR" in reprocess(*command, code=2)
    assert counted(reprocess(*command, "--scratch", "shared")) == {"rendered": 20, "new": 20}
    assert (len(index.hits(PHRASE)), list((tmp_path / "shared").iterdir())) == (20, [])


def test_the_public_transforms(index, tmp_path):
    index.create([page(0, shelf=1), page(1, shelf=2), NEEDS_SCRIPT | {"shelf": 1}])
    scripts = str(write_lines(tmp_path / "scripts.jsonl", [SCRIPT]))

    def outcomes(**source):
        def build(pipeline):
            return pipeline | ReadIndex(index.address, query="shelf:1", **source) | Enrich() | WriteIndex(index.address)

        return {change["id"]: change["outcome"] for change in run_pipeline(build)[0]}

    assert outcomes(archives=[scripts]) == {"0": "new", "2": "new"}
    assert outcomes() == {"0": "same", "2": "kept"}
    index.api.indices.refresh(index=index.name)
    assert (index.hits(PHRASE).keys(), index.sources()["2"][FIELD]["status"]) == ({"0"}, "rendered")
