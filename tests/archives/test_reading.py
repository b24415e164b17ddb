import bz2
import gzip
import io
import lzma
import random
import zipfile
import zlib

import brotli
import fsspec
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from docproc_browser.archives import records as records_module
from docproc_browser.resources.bodies import decode_body, zstd
from docproc_browser.resources.messages import BodyError
from docproc_browser.schemas.document_pb2 import UNREADABLE
from tests.archives.support import bodies, http, members, problems, read, record, response, shared_archive, write

BODIES = [f"page {number} ".encode() + random.Random(number).randbytes(300) for number in range(5)]
RECORDS = [response(f"http://a.test/{number}", body) for number, body in enumerate(BODIES)]
TEXT = b"<p>Some text that is long enough to be compressed. </p>" * 20


def wacz(data, name, method):
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w", method) as writer:
        writer.writestr("datapackage.json", "{}")
        writer.writestr(f"archive/{name}", data)
        writer.writestr("pages/pages.jsonl", "{}")
    return package.getvalue()


PLAIN, GZIPPED = b"".join(RECORDS), b"".join(members(RECORDS))
LAYOUTS = {
    "plain.warc": PLAIN,
    "by-record.warc.gz": GZIPPED,
    "whole.warc.gz": gzip.compress(PLAIN),
    "blocks.warc.gz": b"".join(members(PLAIN[start : start + 700] for start in range(0, len(PLAIN), 700))),
    "padded.warc.gz": GZIPPED + bytes(512),
    "empty-members.warc.gz": b"".join(member + gzip.compress(b"") for member in members(RECORDS)),
    "misnamed.warc": GZIPPED,
    "misnamed.warc.gz": PLAIN,
    "with [brackets].WARC": PLAIN,
    "no-separators.warc": b"".join(each[:-4] for each in RECORDS),
    "whole.warc.bz2": bz2.compress(PLAIN),
    "whole.warc.xz": lzma.compress(PLAIN),
    "whole.warc.zst": zstd.compress(PLAIN),
    "stored.wacz": wacz(GZIPPED, "data.warc.gz", zipfile.ZIP_STORED),
    "stored-plain.wacz": wacz(PLAIN, "data.warc", zipfile.ZIP_STORED),
    "deflated.wacz": wacz(GZIPPED, "data.warc.gz", zipfile.ZIP_DEFLATED),
}


@pytest.mark.parametrize(
    ("name", "captures", "text"),
    [
        ("example.warc", 2, b"Example Domain"),
        ("example.warc.gz", 2, b"Example Domain"),
        ("example-bad-non-chunked.warc.gz", 2, b"Example Domain"),
        ("example.arc", 1, b"Example Domain"),
        ("example.arc.gz", 1, b"Example Domain"),
        ("example-resource.warc.gz", 1, b"Example Domain"),
        ("example-wget-bad-target-uri.warc.gz", 1, b"Example Domain"),
        ("example-iana.org-chunked.warc", 1, b"Internet Assigned Numbers Authority"),
    ],
)
def test_other_tools_archives(tmp_path, name, captures, text):
    documents = read(tmp_path, shared_archive(name))
    assert len(bodies(documents)) == len(documents) == captures
    for document in documents:
        assert document.url in ("http://example.com/", "http://www.iana.org/")
        assert text in document.content_bytes
        assert document.content_bytes.lower().startswith(b"<!doctype html>")
        assert document.content_bytes.rstrip().endswith(b"</html>")


def test_uri_with_spaces(tmp_path):
    [image] = read(tmp_path, shared_archive("example-space-in-target-uri.warc.gz"))
    assert (image.url, image.headers[0].value) == ("file:///example%20with%20spaces.png", "image/png")


def test_damage_names_file_and_offset(tmp_path):
    path = shared_archive("example-trunc.warc")
    [damaged] = read(tmp_path, path)
    assert (damaged.status, damaged.url) == (UNREADABLE, "http://example.com/")
    assert damaged.diagnostics.problems[0].message.startswith(f"{path}, offset 1197: ")


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_layout_reads_alike(tmp_path, name):
    documents = read(tmp_path, write(tmp_path, LAYOUTS[name], name))
    assert (bodies(documents), problems(documents)) == (BODIES, [])


def test_object_storage(tmp_path):
    with fsspec.open(f"memory://{tmp_path.name}/a.wacz", "wb") as file:
        file.write(LAYOUTS["stored.wacz"])
    assert bodies(read(tmp_path, f"memory://{tmp_path.name}/*.wacz")) == BODIES


@pytest.mark.parametrize("gzipped", [False, True])
@pytest.mark.parametrize("length", [0, 100, 500, 1200, 10**6, 10**12, 10**30, -5, "many"])
def test_wrong_length_costs_one_record(tmp_path, gzipped, length):
    records = [*RECORDS[:2], response("http://a.test/2", BODIES[2], length=length), *RECORDS[3:]]
    pieces = members(records) if gzipped else records
    documents = read(tmp_path, write(tmp_path, pieces))
    assert bodies(documents) == BODIES[:2] + BODIES[3:]
    assert problems(documents) == [(len(pieces[0] + pieces[1]), "damaged_record")]


@settings(derandomize=True, deadline=None, max_examples=120, database=None)
@given(st.booleans(), st.integers(0, 4), st.floats(0.02, 0.95), st.sampled_from(["shorten", "cut off", "overwrite"]))
@example(False, 0, 0.69140625, "shorten")  # the stated length ends at a blank line in the next record
def test_damage_anywhere_costs_only_that_record(tmp_path_factory, gzipped, victim, share, harm):
    pieces = members(RECORDS) if gzipped else list(RECORDS)
    position = int(len(pieces[victim]) * share)
    kept = [body for number, body in enumerate(BODIES) if number < victim or (number > victim and harm != "cut off")]
    if harm == "overwrite" and gzipped:
        pieces[victim] = pieces[victim][:position] + b"?" * 12 + pieces[victim][position + 12 :]
    else:
        pieces[victim] = pieces[victim][:position]
    folder = tmp_path_factory.mktemp("damage")
    documents = read(folder, write(folder, pieces[: victim + 1] if harm == "cut off" else pieces))
    assert bodies(documents) == kept
    assert problems(documents) == [(len(b"".join(pieces[:victim])), "damaged_record")]


@pytest.mark.parametrize("name", ["whole.warc.gz", "stored.wacz"])
def test_cut_off_container_keeps_what_came_before(tmp_path, name):
    documents = read(tmp_path, write(tmp_path, LAYOUTS[name][: len(LAYOUTS[name]) // 2], name))
    assert bodies(documents)[:2] == BODIES[:2]
    assert documents[-1].status == UNREADABLE


@pytest.mark.parametrize("name", ["a.warc", "a.warc.gz", "a.warc.bz2", "a.warc.xz", "a.warc.zst", "a.wacz"])
def test_a_file_that_is_no_archive_is_one_unreadable_record(tmp_path, name):
    assert problems(read(tmp_path, write(tmp_path, b"<html>not an archive\n" * 99, name))) == [(0, "damaged_record")]


def test_a_url_may_end_as_a_header_starts(tmp_path):
    assert bodies(read(tmp_path, write(tmp_path, response("http://a.test/WARC/1.0", "text")))) == [b"text"]


def test_damaged_arc_record(tmp_path):
    def arc(number, length):
        return f"http://a.test/{number} 10.0.0.1 20010203040506 text/html {length}\n".encode() + http("text") + b"\n"

    size = len(http("text"))
    documents = read(tmp_path, write(tmp_path, [arc(0, size), arc(1, size + 9), arc(2, size)], "a.arc"))
    assert [(each.fetch_time, each.content_bytes) for each in documents] == [
        ("2001-02-03T04:05:06Z", body) for body in (b"text", b"", b"text")
    ]


@pytest.mark.parametrize("gzipped", [False, True])
def test_oversized_record_is_skipped_whole(tmp_path, monkeypatch, gzipped):
    """Its body holds what look like records, as a crawled WARC file would."""
    monkeypatch.setattr(records_module, "MAX_RECORD_SIZE", 1 << 20)
    monkeypatch.setattr("docproc_browser.archives.index.MAX_RECORD_SIZE", 1 << 20)
    records = [RECORDS[0], response("http://a.test/big", PLAIN * 1000), RECORDS[1]]
    documents = read(tmp_path, write(tmp_path, members(records) if gzipped else records))
    assert bodies(documents) == BODIES[:2]
    assert [code for _, code in problems(documents)] == ["too_large"]


def test_revisits_across_files(tmp_path):
    later = "2021-01-01T00:00:00Z"
    first = response("http://a.test/", gzip.compress(b"one"), {"Content-Encoding": "gzip"}, Payload_Digest="sha1:A")
    originals = [first, response("http://a.test/2", "two", Record_ID="<urn:2>"), response("http://a.test/3", "three")]
    revisits = [
        record("revisit", "http://b.test/", http(), later, Payload_Digest="sha1:A"),
        record("revisit", "http://b.test/2", b"", later, Refers_To="<urn:2>"),
        record("revisit", "http://b.test/3", b"", later, Refers_To_Target_URI="http://a.test/3"),
        record("revisit", "http://a.test/3", http(status=304), later),
        record("revisit", "http://a.test/3", http(), later, Payload_Digest="sha1:ELSEWHERE"),
    ]
    documents = read(tmp_path, write(tmp_path, revisits, "1.warc"), write(tmp_path, originals, "2.warc"))[:5]
    assert bodies(documents) == [b"one", b"two", b"three", b"three"]
    assert {(each.fetch_time, each.http_status) for each in documents[:4]} == {(later, 200)}
    assert documents[4].diagnostics.problems[0].code == "unresolved_revisit"


def test_interim_response_and_missing_status_line(tmp_path):
    records = [
        record("response", "http://a.test/", http(status=100) + http("real", status=404)),
        record("response", "http://a.test/old", b"<p>HTTP/0.9"),
    ]
    documents = read(tmp_path, write(tmp_path, records))
    assert [(each.http_status, each.content_bytes) for each in documents] == [(404, b"real"), (200, b"<p>HTTP/0.9")]


def chunked(data):
    return b"5;x=y\r\n%s\r\n%x\r\n%s\r\n0\r\n\r\n" % (data[:5], len(data) - 5, data[5:])


CODINGS = {
    "gzip": gzip.compress,
    "X-GZIP": gzip.compress,
    "deflate": zlib.compress,
    "Deflate": lambda data: zlib.compress(data, wbits=-15),
    "br": lambda data: brotli.compress(data, quality=1),
    "zstd": zstd.compress,
    "gzip, br": lambda data: brotli.compress(gzip.compress(data)),
}


@pytest.mark.parametrize("coding", CODINGS)
def test_codings_true_and_mislabelled(coding):
    headers = (("Content-Encoding", coding), ("Transfer-Encoding", "Chunked"))
    for stored in (chunked(CODINGS[coding](TEXT)), CODINGS[coding](TEXT), chunked(TEXT), TEXT):
        assert decode_body(headers, stored, 1 << 20) == ((("Content-Length", str(len(TEXT))),), TEXT)


def test_gzip_without_its_header():
    packed = gzip.compress(TEXT)
    found = [decode_body((("Content-Type", each),), packed, 1 << 20)[1] for each in ("text/html", "application/gzip")]
    assert found == [TEXT, packed]


def test_chunking_without_its_header_or_with_a_trailer():
    assert decode_body((), chunked(TEXT), 1 << 20)[1] == TEXT
    with_trailer = chunked(TEXT)[:-2] + b"Expires: 0\r\n\r\n"
    assert decode_body((("Transfer-Encoding", "chunked"),), with_trailer, 1 << 20)[1] == TEXT


@pytest.mark.parametrize("coding", CODINGS)
def test_compression_bomb(coding):
    with pytest.raises(BodyError, match="too_large"):
        decode_body((("Content-Encoding", coding),), CODINGS[coding](bytes(8 << 20)), 1 << 20)
