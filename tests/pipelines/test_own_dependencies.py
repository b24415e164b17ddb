"""Pages find what they load in the input itself, whatever its format."""

import pytest

from docproc_browser import Browser
from docproc_browser.errors import UserError
from docproc_browser.pipelines import ReadRecords
from docproc_browser.stages import Enrich
from tests.archives.support import response, write
from tests.pipelines.support import write_lines
from tests.resources.support import Server
from tests.stages import support as stages

SITE = "http://a.example"
READS = "<body><script>fetch('{}').then(r => r.text()).then(t => document.body.append(t), () => {{}})</script>"


def save(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def texts(records):
    return {record["url"].rpartition("/")[2]: record["text"] for record in records}


@pytest.mark.parametrize("format", ["jsonl", "parquet", "protobuf"])
def test_pages_of_one_record_file_frame_and_fetch_each_other(cli, run, tmp_path, format):
    bodies = {"framing": "<iframe src=part></iframe>", "fetching": READS.format("part"), "part": "<p>Part"}
    write_lines(tmp_path / "in.jsonl", [{"url": f"{SITE}/{name}", "content": body} for name, body in bodies.items()])
    assert cli("run", "in.jsonl", "--output", "converted", "--format", format).code == 0
    assert texts(run("converted")) == {"framing": "Part", "fetching": "<p>Part", "part": "Part"}


@pytest.mark.parametrize("folder", ["site", "Jo's café #1"])
def test_a_saved_folder_is_one_site(run, tmp_path, folder):
    files = {
        "docs/reading.html": READS.format("../data/shop.json"),
        "framing.html": "<frameset><frame src='docs/part.html'></frameset>",
        "docs/part.html": "<p>Part",
        "data/shop.json": '["Sencha"]',
    }
    save(tmp_path / folder, files)
    assert texts(run(folder)) == {"reading.html": '["Sencha"]', "framing.html": "Part", "part.html": "Part"}


def test_a_saved_page_cannot_copy_from_another_folder(run, tmp_path):
    other = "../site-2/private.json"
    files = {"site/reading.html": READS.format(other), "site/framing.html": f"<iframe src={other}></iframe>"}
    save(tmp_path, files | {"site-2/private.json": '["Private"]'})
    assert texts(run("site", "site-2")) == {"reading.html": "", "framing.html": ""}


def test_with_the_network_on_a_saved_page_reads_only_what_was_saved_with_it(run, tmp_path):
    files = {"a.html": READS.format("key.json"), "b.html": READS.format("b_files/own.json")}
    save(tmp_path / "site", files | {"key.json": '["Key"]', "b_files/own.json": '["Own"]'})
    assert texts(run("site", "--network")) == {"a.html": "", "b.html": '["Own"]'}


def test_external_style_sheets_give_links_but_change_neither_status_nor_checksum(run, tmp_path):
    page = "<link rel=Stylesheet href=css/a.css><link rel=stylesheet href=gone.css><style>@import 'c.css'</style>Hi"
    sheets = {
        "css/a.css": "@import url(b.css); p { background: url(../tile.png) } /* url(decoy.png) */",
        "css/b.css": "@import 'a.css'; @font-face { src: url(serif.woff) }",
        "c.css": "p { background: url(c.png), url(data:,x) }",
    }
    captures = [response(f"{SITE}/{name}", css, {"Content-Type": "text/css"}) for name, css in sheets.items()]
    crawl = write(tmp_path, [response(f"{SITE}/", page, {"Content-Type": "text/html"}), *captures])
    [found], [plain] = run(crawl), run(crawl, "--no-sheet-links", output="plain")
    added = {(link["url"], link["kind"], link["origin"]) for link in found["links"] if link not in plain["links"]}
    kinds = {"css/b.css": "style", "tile.png": "image", "css/serif.woff": "font", "c.png": "image"}
    assert added == {(f"{SITE}/{name}", kind, "sheet") for name, kind in kinds.items()}
    assert (found["status"], found["checksum"]) == ("rendered", plain["checksum"])


def test_the_browser_refuses_dependencies_in_a_format_that_it_cannot_index(tmp_path):
    write_lines(tmp_path / "scripts.jsonl", [{"url": f"{SITE}/a.js", "content": ""}])
    with pytest.raises(UserError, match="is not WARC"), Browser(archives=[tmp_path / "scripts.jsonl"]) as browser:
        browser.process({"url": SITE, "content": "<script src=a.js></script>"})


def test_archives_given_to_enrich_add_to_the_input(tmp_path):
    page = {"url": SITE, "content": "<body><script src=a.js></script> <script src=b.js></script>"}
    write_lines(tmp_path / "in.jsonl", [page, {"url": f"{SITE}/a.js", "content": "document.write('Input')"}])
    crawl = write(tmp_path, response(f"{SITE}/b.js", "document.write('Archive')"))
    source = ReadRecords(tmp_path / "in.jsonl", index_folder=str(tmp_path / "index"))
    documents, _ = stages.run(lambda pipeline: pipeline | source | Enrich(archives=[crawl]))
    assert [document.text for document in documents if document.url == SITE] == ["Input Archive"]


def test_a_web_page_is_not_taken_for_a_saved_file(cli):
    with Server({"/a.html": (200, {}, b"<p>Tea")}, "127.0.0.1", None) as server:
        ended = cli("run", f"{server.url}/a.html", "--output", "out")
        server.shutdown()
    assert ended.code == 2
    assert "is a web page" in ended.err
