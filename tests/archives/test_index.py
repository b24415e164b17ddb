import pickle
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from docproc_browser.archives.building import build_index
from docproc_browser.archives.index import ArchiveIndex
from docproc_browser.errors import UserError
from docproc_browser.pipelines.formats.archive import archive_splits
from docproc_browser.pipelines.formats.splits import Cut
from docproc_browser.schemas.document_pb2 import Document
from tests.archives.support import members, post, problems, response, shared_archive, write


@pytest.fixture(autouse=True)
def private_temp_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


def replay(index_url, url, method="GET", body=b"", time=None):
    with closing(ArchiveIndex(index_url)) as index:
        capture = index.find(url, method, body, time)
        return capture and index.replay(capture, url, 1 << 20).body.decode()


def index_of(folder, *records):
    return build_index([write(folder, records)])


def test_nearest_capture_or_else_the_latest(tmp_path):
    years = (2010, 2020, 2015)
    index = index_of(
        tmp_path, *(response("http://a.test/", str(year), date=f"{year}-01-01T00:00:00Z") for year in years)
    )
    found = [replay(index, "http://a.test/", time=time) for time in (0, 1.34e9, 1.35e9, 1.51e9, 2e9, None)]
    assert found == ["2010", "2010", "2015", "2020", "2020", "2020"]


@pytest.mark.parametrize(
    ("captured", "asked", "matches"),
    [
        ("http://a.test/x?a=1&b=2", "https://a.test/x?b=2&a=1", True),
        ("HTTP://A.test:80/a b/é#top", "http://a.test/a%20b/%C3%A9", True),
        ("http://a.test/%7eme?q=a+b", "http://a.test/~me?q=a%20b", True),
        ("http://a.test/x?_=1234&id=7", "http://a.test/x?id=7&_=99", True),
        ("http://a.test/x", "http://a.test/x?t=1700000000000", True),
        ("http://a.test/x?1600000000000", "http://a.test/x?1700000000000", True),
        ("http://a.test/x?z=0.1234567890123456", "http://a.test/x?z=0.6543210987654321", True),
        ("http://a.test/app.js?v=1", "http://a.test/app.js?v=2", True),
        ("http://a.test/watch?v=1", "http://a.test/watch?v=2", False),
        ("http://a.test/topic?t=12", "http://a.test/topic?t=13", False),
        ("http://a.test/x?id=1600000000", "http://a.test/x?id=1700000000", False),
        ("http://a.test/x?a=1&a=2", "http://a.test/x?a=2&a=1", False),
        ("http://a.test/x?a=1%26b%3D2", "http://a.test/x?a=1&b=2", False),
        ("http://a.test/x?callback=f", "http://a.test/x", False),
        ("http://a.test/x", "http://a.test:8080/x", False),
        ("http://a.test/x", "http://a.test/X", False),
    ],
)
def test_tolerance(tmp_path, captured, asked, matches):
    assert replay(index_of(tmp_path, response(captured, "found")), asked) == ("found" if matches else None)


def test_exact_match_comes_first(tmp_path):
    index = index_of(tmp_path, response("http://a.test/?_=1", "1"), response("http://a.test/?_=2", "2"))
    assert [replay(index, f"http://a.test/?_={number}") for number in (1, 2)] == ["1", "2"]


def test_jsonp_calls_the_new_name(tmp_path):
    script = "/**/ typeof {0} === 'function' && {0}({{'text': 'jQuery1_2'}})"
    index = index_of(tmp_path, response("http://a.test/?callback=jQuery1_2&_=3", script.format("jQuery1_2")))
    assert replay(index, "http://a.test/?callback=jQuery8_9&_=4") == script.format("jQuery8_9")


def test_captures_that_cannot_answer(tmp_path):
    index = index_of(
        tmp_path,
        response("http://a.test/moved", "", {"Location": "https://a.test/moved"}, 301),
        response("http://a.test/x", "whole"),
        response("http://a.test/x", "", status=304),
        response("http://a.test/x", "wh", {"Content-Range": "bytes 0-1/5"}, 206),
    )
    assert (replay(index, "https://a.test/moved"), replay(index, "http://a.test/x")) == (None, "whole")


def test_post_gets_the_answer_to_its_own_body():
    index = build_index([shared_archive("post-test.warc.gz")])
    assert '"foo": "bar"' in replay(index, "http://httpbin.org/post", "POST", b"test=abc&foo=bar")
    assert '"C": "3"' in replay(index, "http://httpbin.org/post", "POST", b"A=1&B=%5B%5D&C=3")
    assert replay(index, "http://httpbin.org/post", "POST", b"A=2") is None
    assert replay(index, "http://httpbin.org/post") is None


def test_requests_pair_in_any_order_and_bodies_match_by_meaning(tmp_path):
    url, form, later = "http://a.test/api", "http://a.test/form", "2021-01-01T00:00:00Z"
    index = index_of(
        tmp_path,
        post(url, b'{"a": 1, "b": 2}', Record_ID="<1>"),
        post(form, b"n=1"),
        response(form, "one"),
        post(form, b"n=2"),
        response(form, "two"),
        response(url, "get"),
        response(url, "json", Concurrent_To="<1>", date=later),
        response(form, "multipart"),
        post(form, b"--abc\r\n\r\nvalue\r\n--abc--"),
    )
    assert replay(index, url, "POST", b'{"b":2,"a":1}') == "json"
    assert replay(index, url) == "get"
    assert [replay(index, form, "POST", body) for body in (b"n=1", b"n=2")] == ["one", "two"]
    assert replay(index, form, "POST", b"--xyz\r\n\r\nvalue\r\n--xyz--") == "multipart"


def test_built_once_and_never_stale(tmp_path):
    archive = write(tmp_path, response("http://a.test/", "old"))
    first = build_index([archive])
    inode = Path(first).stat().st_ino
    assert Path(build_index([archive])).stat().st_ino == inode
    write(tmp_path, response("http://a.test/", "newer"))
    assert replay(build_index([archive]), "http://a.test/") == "newer"
    with closing(ArchiveIndex(first)) as index:
        assert problems(index.documents(archive, 1, 1)) == [(0, "damaged_record")]


def test_index_in_object_storage(tmp_path):
    url = build_index([write(tmp_path, response("http://a.test/", "found"))], f"memory://{tmp_path.name}")
    assert url.startswith("memory://")
    assert replay(url, "http://a.test/") == "found"


def test_records_of_other_formats(tmp_path):
    source = write(tmp_path, b"", "pages.jsonl")
    records = [Document(url="http://a.test/app.js", content="é"), Document(url="http://a.test/only-a-url")]
    index = build_index([], others={source: lambda: records})
    assert [replay(index, each.url) for each in records] == ["é", None]


def test_splits_cover_the_wanted_records_once(tmp_path):
    types = ["text/html", "Image/PNG; x"] * 600
    records = [response(f"http://a.test/{number}", "", {"Content-Type": each}) for number, each in enumerate(types)]
    archive = write(tmp_path, members(records))

    splits = pickle.loads(pickle.dumps(archive_splits(archive, build_index([archive]), False, Cut(3, least=280))))
    urls = [document.url for split in splits for document in split.documents()]
    assert [split.count for split in splits] == [280, 280, 40]
    assert urls == [f"http://a.test/{number}" for number in range(0, 1200, 2)]


def test_missing_files_are_the_users_mistake(tmp_path):
    with pytest.raises(UserError, match=r"none\.warc: no archive"):
        build_index([str(tmp_path / "none.warc")])
    with pytest.raises(UserError, match=r"none\.sqlite: cannot open"):
        ArchiveIndex(str(tmp_path / "none.sqlite"))
