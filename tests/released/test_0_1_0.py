"""What 0.1.0 stored opens whole, extracts again and is mended."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from google.protobuf.unknown_fields import UnknownFieldSet

from docproc_browser import Browser, Status
from docproc_browser.pipelines.formats.splits import Cut
from docproc_browser.pipelines.inputs import Reading, find_inputs, record_splits
from docproc_browser.record.dicts import to_dict
from docproc_browser.software.build import build_id
from tests.browser.support import count_words, urls
from tests.index.support import FIELD, counted, read_lines
from tests.pipelines.support import read_output

FOLDER = Path(__file__).parent / "0.1.0"
STORES = ["jsonl", "parquet", "protobuf", "index-dump.json"]
RECORDS = [record for part in sorted(FOLDER.glob("jsonl/*")) for record in read_lines(part)]
SHOP = "http://shop.example/"


def by_name(records):
    return {record["url"].removeprefix(SHOP): record for record in records}


def documents(store):
    files = find_inputs([str(FOLDER / store)], Reading())
    return [each for file in files for split in record_splits(file, Reading(), Cut()) for each in split.documents()]


def leaves(value, path=()):
    """Later releases may add fields, so values are compared one by one."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*path, key))
    elif "elapsed_ms" not in path and "docproc_keys" not in path:
        yield path, value


@pytest.mark.parametrize("store", STORES)
def test_records_open_whole(store):
    opened = documents(store)
    assert len(opened) == len(RECORDS) == 7
    assert set(leaves(RECORDS)) - set(leaves(list(map(to_dict, opened)))) == set()
    assert not any(len(UnknownFieldSet(document)) for document in opened)


@pytest.mark.parametrize("store", STORES)
def test_snapshots_extract_again_without_their_archives_and_stay_stale(store):
    stored = [each for each in documents(store) if each.HasField("snapshot")]
    assert {each.status for each in stored} == {Status.RENDERED, Status.PARTIAL, Status.FALLBACK}
    with Browser(extractors=["text", "interaction", "links", count_words]) as browser:
        for before in stored:
            after = browser.reextract(before)
            assert (after.text, after.links, after.status) == (before.text, before.links, before.status)
            assert (after.fields["words"], after.fingerprint.engine) == (str(len(before.text.split())), "0.1.0")
        assert browser.statistics()["renders"] == 0


def test_a_snapshot_that_was_made_with_named_archives_extracts_again(crawl):
    [stored] = read_lines(FOLDER / "with-archive.json")
    with Browser(archives=[crawl], extractors="text") as browser:
        assert browser.reextract(stored)["text"] == stored["text"]
        assert browser.statistics()["renders"] == 0


def check_mended(results):
    assert by_name(RECORDS)["logo"]["status"] == "failed"
    assert (results["logo"]["status"], urls(results["logo"])) == ("rendered", [SHOP, f"{SHOP}l.png"])
    assert (results["fonts"]["status"], results["fonts"]["text"]) == ("rendered", "Old page")
    assert (results["advert"]["status"], results["advert"]["text"]) == ("partial", "Catalogue")
    assert results[""]["text"] == by_name(RECORDS)[""]["text"]
    assert {result["fingerprint"]["engine"] for result in results.values()} == {build_id()}


@pytest.mark.parametrize("store", STORES)
def test_reprocess_mends_them_once(store, reprocess, crawl, tmp_path):
    flags = "--archive", crawl, "--javascript-timeout", 300
    assert counted(reprocess(FOLDER / store, "-o", "next", *flags))["rendered"] == 7
    check_mended(by_name(read_output(tmp_path / "next")))
    assert counted(reprocess("next", "-n", *flags)) == {"skipped": 7}


def test_reprocess_mends_them_in_an_index(index, reprocess, crawl):
    index.create([hit["_source"] for hit in read_lines(FOLDER / "index-dump.json")])
    flags = "--in-place", "--archive", crawl, "--javascript-timeout", 300
    assert counted(reprocess(index.address, *flags))["rendered"] == 7
    check_mended(by_name(source | source[FIELD] for source in index.sources().values()))
    assert counted(reprocess(index.address, *flags)) == {"skipped": 7}


def test_reprocess_without_the_crawl_loses_nothing_and_applies_new_extractors(reprocess, tmp_path):
    chain = "--extractors", "text,tests.browser.support:count_words,snapshot"
    output = reprocess(FOLDER / "jsonl/part-00000.jsonl", "-o", "next", *chain)
    assert "shop.js is missing); the stored snapshot was extracted again" in output
    home, before = by_name(read_output(tmp_path / "next"))[""], by_name(RECORDS)[""]
    assert (home["text"], home["fields"]["words"]) == (before["text"], len(before["text"].split()))
    assert counted(reprocess("next", "-n", *chain)) == {"skipped": 3}


def test_the_replay_index_serves(crawl):
    lacking = by_name(RECORDS)["lacking"]
    with Browser(resources={"index": str(FOLDER / "replay.sqlite")}) as browser:
        result = browser.process(lacking)
    assert (result["text"], result["status"]) == (lacking["text"], "partial")
    assert "Assam" in result["text"]
    assert result["fingerprint"]["archives"]


def test_the_configuration_keeps_every_value(cli):
    def values(element, path=""):
        path = f"{path}/{element.tag}"
        return {(path, json.dumps(element.attrib))}.union(*(values(child, path) for child in element))

    written = ElementTree.fromstring(cli("config", "--config", FOLDER / "config.xml").out)
    assert values(ElementTree.parse(FOLDER / "config.xml").getroot()) - values(written) == set()
