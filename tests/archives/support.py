"""Writes archives byte by byte, so that tests can damage them."""

import gzip
from pathlib import Path

import pytest

from docproc_browser.archives.building import build_index
from docproc_browser.archives.files import expand
from docproc_browser.pipelines.formats.archive import archive_splits
from docproc_browser.pipelines.formats.splits import Cut

DATE = "2020-01-01T00:00:00Z"


def shared_archive(name):
    path = Path(__file__).resolve().parents[3] / "shared" / "archives" / name
    if not path.exists():
        pytest.skip("warcio's test files are not in ../shared/archives")
    return str(path)


def record(kind, url, block, date=DATE, length=None, **fields):
    lines = {"WARC-Type": kind, "WARC-Target-URI": url, "WARC-Date": date}
    lines |= {f"WARC-{name.replace('_', '-')}": value for name, value in fields.items()}
    lines["Content-Length"] = len(block) if length is None else length
    head = "".join(f"{name}: {value}\r\n" for name, value in lines.items())
    return f"WARC/1.0\r\n{head}\r\n".encode() + block + b"\r\n\r\n"


def http(body=b"", headers=None, status=200):
    pairs = headers.items() if isinstance(headers, dict) else headers or ()
    head = "".join(f"{name}: {value}\r\n" for name, value in pairs)
    return f"HTTP/1.1 {status} X\r\n{head}\r\n".encode() + (body.encode() if isinstance(body, str) else body)


def response(url, body=b"", headers=None, status=200, **fields):
    return record("response", url, http(body, headers, status), **fields)


def post(url, body, **fields):
    return record("request", url, b"POST / HTTP/1.1\r\nHost: a.test\r\n\r\n" + body, **fields)


def members(records):
    return [gzip.compress(each, mtime=0) for each in records]


def write(folder, data, name="crawl.warc"):
    path = folder / name
    path.write_bytes(data if isinstance(data, bytes) else b"".join(data))
    return str(path)


def read(folder, *archives):
    index = build_index(archives, str(folder / "index"))
    splits = [split for each in archives for file in expand(each) for split in archive_splits(file, index, True, Cut())]
    return [document for split in splits for document in split.documents()]


def problems(documents):
    return [(each.source.offset, problem.code) for each in documents for problem in each.diagnostics.problems]


def bodies(documents):
    return [each.content_bytes for each in documents if not each.diagnostics.problems]
