import bz2
import gzip
import io
import json
import lzma
import zipfile
from datetime import date
from decimal import Decimal

import apache_beam as beam
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from google.protobuf.proto import parse_length_prefixed
from hypothesis import given, settings
from hypothesis import strategies as st

from docproc_browser import Document
from docproc_browser.errors import UserError
from docproc_browser.pipelines import ReadRecords, WriteRecords
from docproc_browser.pipelines.formats import dumps, jsonl, protobuf
from docproc_browser.pipelines.formats.framed import framed_splits
from docproc_browser.pipelines.formats.splits import Cut
from docproc_browser.record.dicts import DEFAULT_NAMES, from_dict
from docproc_browser.resources.bodies import zstd
from docproc_browser.stages import Enrich
from tests.archives.support import http, write
from tests.pipelines.support import CHECKOUT, lines, pages, problems, read_output, write_lines
from tests.stages import support as stages

ARCHIVES = CHECKOUT.parent / "shared" / "archives"
COMPRESSORS = {"gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress, "zst": zstd.compress}
shared = pytest.mark.skipif(not ARCHIVES.is_dir(), reason=f"{ARCHIVES} is absent")


def results(records):
    return [(record["url"], record["status"], record["text"], record["links"]) for record in records]


@shared
@pytest.mark.parametrize(
    ("name", "captures"),
    [
        ("example.warc", 2),
        ("example.warc.gz", 2),
        ("example.arc", 1),
        ("example.arc.gz", 1),
        ("example-resource.warc.gz", 1),
        ("example-wget-bad-target-uri.warc.gz", 1),
        ("example-bad-non-chunked.warc.gz", 2),
        ("example-space-in-target-uri.warc.gz", 0),
    ],
)
def test_archives_of_other_tools(run, name, captures):
    found = [(record["url"], record["text"].split("\n")[0]) for record in run(ARCHIVES / name)]
    assert found == [("http://example.com/", "Example Domain")] * captures


@shared
def test_a_chunked_body(run):
    [record] = run(ARCHIVES / "example-iana.org-chunked.warc")
    assert record["title"] == "Internet Assigned Numbers Authority"
    assert "1c37" not in record["text"]


@shared
def test_a_damaged_archive_is_reported_with_file_and_offset(cli):
    ended = cli("run", ARCHIVES / "example-trunc.warc", ARCHIVES / "example.arc", "-o", "out")
    assert ended.code == 0
    assert "example-trunc.warc, offset " in ended.out


@shared
def test_a_scripts_post_gets_the_answer_for_its_own_body(run, tmp_path):
    script = """fetch('/post', {method: 'POST', body: 'A=1&B=[]&C=3'})
        .then(answer => answer.json()).then(echo => document.body.append(echo.form.C))"""
    write_lines(tmp_path / "in.jsonl", [{"url": "http://httpbin.org/", "content": f"<body><script>{script}</script>"}])
    assert run("in.jsonl", "--archive", ARCHIVES / "post-test.warc.gz")[0]["text"] == "3"


def test_a_wacz_a_one_stream_gzip_and_a_nameless_archive_read_like_the_warc(run, sample, tmp_path):
    with zipfile.ZipFile(tmp_path / "crawl.wacz", "w") as package:
        package.write(sample, "archive/data.warc.gz")
    (tmp_path / "whole.warc.gz").write_bytes(gzip.compress(gzip.decompress(sample.read_bytes())))
    (tmp_path / "download [1]").write_bytes(sample.read_bytes())
    expected = results(run(sample))
    for number, name in enumerate(["crawl.wacz", "whole.warc.gz", "download [1]"]):
        assert results(run(name, "--shards", 3, output=f"out{number}")) == expected


def test_a_cut_off_archive_keeps_its_good_records(run, sample):
    sample.write_bytes(sample.read_bytes()[:-200])
    *good, damaged = run(sample)
    assert [record["title"] for record in good] == ["Harbour Tea Shop", "About us", "Offers"]
    assert damaged["status"] == "unreadable"
    assert f"{sample}, offset {damaged['source']['offset']}" in problems(damaged)


@pytest.mark.parametrize("format", ["jsonl", "parquet", "protobuf"])
def test_output_is_input_again_with_its_dependencies(run, sample, format):
    first = run(sample, "--all-records", output="expected")
    assert [record["status"] for record in first].count("not_a_page") == 2
    run(sample, "--all-records", "--format", format, "--compression", "zstd", output="stored")
    assert run("stored") == first


@pytest.mark.parametrize("format", ["jsonl", "parquet", "protobuf"])
def test_users_fields_survive_every_format(run, tmp_path, format):
    theirs = {"title": "Mine", "source": {"big": 2**70}, "headers": {"A": "b"}, "fetch_time": 1709294400}
    write_lines(tmp_path / "in.jsonl", [pages(1)[0] | theirs])
    run("in.jsonl", "--format", format, "--compression", "gzip", output="stored")
    [record] = run("stored")
    assert theirs.items() <= record.items()
    assert record["docproc_source"] == {"file": str(tmp_path / "in.jsonl"), "line": 1}


@pytest.mark.parametrize("suffix", COMPRESSORS)
def test_compressed_lines_are_split_too(run, tmp_path, suffix):
    compress = COMPRESSORS[suffix]
    (tmp_path / f"in.jsonl.{suffix}").write_bytes(compress(lines(pages(30)[:11])) + compress(lines(pages(30)[11:])))
    assert [(record["id"], record["source"]["line"]) for record in run(f"in.jsonl.{suffix}")] == [
        (n, n + 1) for n in range(30)
    ]
    assert len(list((tmp_path / "out").glob("*.jsonl"))) == 4


@pytest.mark.parametrize("suffix", COMPRESSORS)
def test_cut_off_compression_keeps_what_came_before(run, tmp_path, suffix):
    compress = COMPRESSORS[suffix]
    (tmp_path / f"in.jsonl.{suffix}").write_bytes(compress(lines(pages(9))) + compress(lines(pages(1)))[:25])
    *good, damaged = run(f"in.jsonl.{suffix}")
    assert [record["id"] for record in good] == list(range(9))
    assert f"in.jsonl.{suffix}, line 10: the compressed data is cut off" in problems(damaged)


def test_a_bad_line_costs_only_itself(run, tmp_path, monkeypatch):
    monkeypatch.setattr(jsonl, "MAX_RECORD_BYTES", 1 << 20)
    bad = {
        b'{"url": "http://a.exa': "not JSON at column",
        b"[1]": "the line is a JSON array",
        b"null": "the line is not a JSON object",
        b'{"a": "\xe9"}': "byte 8 of the line is not UTF-8",
        b'{"a":' + b"[" * 100_000: "the JSON is nested more than 200 deep",
        b'{"a":' + b"[" * 200 + b"]" * 200 + b"}": "the JSON is nested more than 200 deep",
        b"{}\r{}": "more follows the value, at column 4",
        b"x" * (3 << 20): "the line is longer than 1 MB",
    }
    good = lines(pages(1)).strip()
    (tmp_path / "in.jsonl").write_bytes(b"\xef\xbb\xbf" + b"\r\n".join([good, b"", b" ", *bad, good]))
    first, *damaged, last = run("in.jsonl", "--shards", 8)
    assert (first["status"], last["status"], last["source"]["line"]) == ("rendered", "rendered", 12)
    for line, (record, cause) in enumerate(zip(damaged, bad.values(), strict=True), 4):
        assert record["status"] == "unreadable"
        assert f"in.jsonl, line {line}: {cause}" in problems(record)


@pytest.mark.parametrize(
    ("data", "cause"), [(lines(pages(3)).decode().encode("utf-16"), "UTF-16"), (b"[\n {}\n]", "one object a line")]
)
def test_a_file_that_is_not_json_lines_names_the_cause(cli, tmp_path, data, cause):
    (tmp_path / "in.json").write_bytes(data)
    ended = cli("run", "in.json", "-o", "out")
    assert ended.code == 2
    assert cause in ended.err


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.integers(0, 3), max_size=25), st.integers(1, 9), st.booleans(), st.randoms(use_true_random=False))
def test_splits_hold_each_line_once_in_whatever_order_they_are_read(tmp_path_factory, gaps, parts, packed, random):
    data = b"".join(b"\n" * gap + lines([page]) for gap, page in zip(gaps, pages(len(gaps)), strict=True))
    path = tmp_path_factory.mktemp("lines") / "in"
    path.write_bytes(gzip.compress(data) if packed else data)
    splits = framed_splits(str(path), dumps.FRAMING, DEFAULT_NAMES, Cut(parts, 1))
    random.shuffle(splits)
    found = sorted((document.source.line, document.url) for split in splits for document in split.documents())
    assert found == [(sum(gaps[: n + 1]) + n + 1, f"http://a.example/{n}") for n in range(len(gaps))]


def test_protobuf_is_length_delimited_and_damage_is_placed(run, tmp_path):
    good = protobuf.encode(from_dict(pages(1)[0]), DEFAULT_NAMES)
    (tmp_path / "in.pb").write_bytes(good + b"\x02\xff\xff" + good + good[:-1])
    run("in.pb", "--format", "protobuf")
    data = io.BytesIO((tmp_path / "out/part-00000.pb").read_bytes())
    first, broken, third, cut = iter(lambda: parse_length_prefixed(Document, data), None)
    assert first.text == third.text == "Page 0\nNext"
    assert broken.diagnostics.problems[0].message.endswith(f"in.pb, offset {len(good)}: not a Document message")
    assert cut.diagnostics.problems[0].message.endswith("the file is cut off")


def users_table(count):
    return pa.table(
        {
            "link": [page["url"] for page in pages(count)],
            "html": [page["content"].encode() for page in pages(count)],
            "title": pa.array(range(count), pa.int16()),
            "price": [Decimal("1.10")] * count,
            "day": [date(2024, 3, 1)] * count,
            "fetch_time": pa.array([1709294400000000001] * count, pa.timestamp("ns", "UTC")),
            "headers": pa.array([[("A", "b")]] * count, pa.map_(pa.string(), pa.string())),
            "kind": pa.array(["page"] * count).dictionary_encode(),
        }
    )


NAMES = ["--url-field", "link", "--content-field", "html"]


def test_parquet_output_keeps_the_users_columns_and_types_ours(run, tmp_path):
    pq.write_table(users_table(150), tmp_path / "in.parquet", row_group_size=70)
    run("in.parquet", *NAMES, "--format", "parquet", output="first")
    run("first", *NAMES, "--format", "parquet", output="second")
    first, second = (pq.read_table(tmp_path / name) for name in ("first", "second"))
    assert first.select(range(8)).equals(pq.read_table(tmp_path / "in.parquet"))
    assert first["text"].to_pylist() == [f"Page {n}\nNext" for n in range(150)]
    assert first["links"][3][0]["url"].as_py() == "http://a.example/4"
    assert first.schema.field("docproc_title").type == pa.string()
    assert second.drop_columns("diagnostics").equals(first.drop_columns("diagnostics"))


def test_parquet_values_that_json_lacks_become_text(run, tmp_path):
    pq.write_table(users_table(1), tmp_path / "in.parquet")
    [record] = run("in.parquet", *NAMES)
    assert (record["price"], record["day"], record["title"]) == ("1.10", "2024-03-01", 0)
    assert record["fetch_time"] == "2024-03-01 12:00:00.000000001Z"
    assert (record["status"], problems(record)) == ("rendered", "")


@pytest.mark.parametrize("format", ["jsonl", "parquet"])
def test_a_damaged_row_group_costs_only_its_rows(run, tmp_path, format):
    path = tmp_path / "in.parquet"
    pq.write_table(users_table(6), path, row_group_size=2)
    start = pq.read_metadata(path).row_group(1).column(0).dictionary_page_offset
    data = path.read_bytes()
    path.write_bytes(data[:start] + b"\xff" * 20 + data[start + 20 :])
    records = run("in.parquet", *NAMES, "--format", format)
    if format == "parquet":
        records = pq.read_table(tmp_path / "out", columns=["status", "diagnostics"]).to_pylist()
    assert [record["status"] for record in records] == ["rendered"] * 2 + ["unreadable"] * 2 + ["rendered"] * 2
    assert "in.parquet, line 3: row group 1 is damaged" in problems(records[2])


def test_a_cut_off_parquet_file_costs_only_itself(run, tmp_path):
    (tmp_path / "a.parquet").write_bytes(b"PAR1 cut off")
    write_lines(tmp_path / "b.jsonl", pages(1))
    damaged, good = run("a.parquet", "b.jsonl")
    assert "a.parquet: not a whole Parquet file" in problems(damaged)
    assert good["status"] == "rendered"


def test_saved_pages_load_the_files_beside_them(run, tmp_path):
    files = {
        "site/docs/my page.HTML": "<body><script src='../_static/app.js'></script><a href=other.html>Other</a>",
        "site/_static/app.js": "document.write('Written ')",
        "site/logo.png": "",
        "site/.git/hook.html": "",
        "one.html": "<body><script src='one_files/app.js.download'></script>",
        "one_files/app.js.download": "document.write('Beside')",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    [record] = run("site", "--base-url", "https://a.example/v1/")
    assert (record["url"], record["text"]) == ("https://a.example/v1/docs/my%20page.HTML", "Written Other")
    assert "https://a.example/v1/docs/other.html" in [link["url"] for link in record["links"]]
    local = [(record["url"], record["text"]) for record in run("site", "one.html", output="local")]
    assert local == [
        ((tmp_path / "site/docs/my page.HTML").as_uri(), "Written Other"),
        ((tmp_path / "one.html").as_uri(), "Beside"),
    ]


def test_a_saved_flash_file(run, tmp_path):
    body = bytes.fromhex("00 000c 0100 4000 0000")  # no size, 12 frames a second, one empty frame
    (tmp_path / "movie.swf").write_bytes(b"FWS\x06" + (8 + len(body)).to_bytes(4, "little") + body)
    [record] = run("movie.swf")
    assert (record["flash"]["version"], record["flash"]["frame_rate"]) == (6, 12)


def test_folders_and_globs_give_each_file_once_and_never_the_output(run, tmp_path):
    (tmp_path / "in/deep").mkdir(parents=True)
    write_lines(tmp_path / "in/a.jsonl", pages(1))
    write_lines(tmp_path / "in/deep/b.ndjson", pages(2)[1:])
    for _ in range(2):
        assert [record["id"] for record in run("in", "in/*.jsonl", output="in/out")] == [0, 1]


def test_content_can_be_dropped(run, sample):
    assert not any("content_base64" in record for record in run(sample, "--drop-content"))


@pytest.mark.parametrize("as_dicts", [False, True])
def test_the_source_and_the_sink_in_a_users_pipeline(run, sample, tmp_path, as_dicts):
    files, _ = stages.run(lambda p: p | ReadRecords(sample, as_dicts=as_dicts) | Enrich() | WriteRecords("beam"))
    assert files == [str(path) for path in (tmp_path / "beam").iterdir()]
    assert read_output(tmp_path / "beam") == run(sample)
    with pytest.raises(UserError, match="another run"):
        _ = stages.pipeline() | ReadRecords(sample) | WriteRecords("beam")


def test_the_sink_keeps_equal_records_of_different_bundles(tmp_path):
    flags = "--direct_running_mode=multi_threading", "--direct_num_workers=3"
    stages.run(lambda p: p | beam.Create(pages(1) * 9) | WriteRecords(tmp_path, compression="gzip"), *flags)
    written = b"".join(gzip.decompress(path.read_bytes()) for path in tmp_path.iterdir())
    assert list(map(json.loads, written.splitlines())) == pages(1) * 9


def test_the_second_version_of_arc(run, tmp_path):
    def entry(url, media_type, block):
        return f"{url} 10.0.0.1 19961104142103 {media_type} 200 - - 0 a.arc {len(block)}\n".encode() + block + b"\n"

    fields = b"URL IP-address Archive-date Content-type Result-code Checksum Location Offset Filename Archive-length"
    entries = [
        entry("filedesc://a.arc", "text/plain", b"2 0 Shop\n" + fields + b"\n"),
        entry("http://a.example/", "text/html", http("<body><script src=a.js></script>")),
        entry(
            "http://a.example/a.js",
            "text/javascript",
            http("document.write('Old')", {"Content-Type": "text/javascript"}),
        ),
    ]
    [record] = run(write(tmp_path, entries, "a.arc"))
    assert (record["url"], record["text"], record["fetch_time"]) == ("http://a.example/", "Old", "1996-11-04T14:21:03Z")


def test_the_dead_letter_folder_holds_only_records(run, tmp_path):
    write_lines(
        tmp_path / "in.jsonl", [{"url": "http://a.example/", "content": "<p>Good"}, {"content": "<p>No address"}]
    )
    run("in.jsonl", "--dead-letter", "failed")
    assert [path.name for path in (tmp_path / "failed").iterdir()] == ["part-00000.jsonl"]
    assert [record["status"] for record in read_output(tmp_path / "failed")] == ["unreadable"]
