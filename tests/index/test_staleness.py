"""What `reprocess` does again when the archives or the code have changed, or when chance decided a result."""

import gzip
import shutil
from pathlib import Path

import pytest

from docproc_browser import Browser
from docproc_browser.archives.building import build_index
from docproc_browser.protocol.job import SCRIPTS, Fault
from docproc_browser.supervisor.supervisor import Supervisor
from tests.archives.support import response, write
from tests.index.support import NEEDS_SCRIPT, SCRIPT, counted, page
from tests.pipelines.support import read_output, write_lines
from tests.server.support import service

APP = response(SCRIPT["url"], SCRIPT["content"], {"Content-Type": "text/javascript"})
ONE, OTHER = (response(f"http://a.example/{name}.js", name) for name in ("one", "other"))
MENDED = "Served\nfrom the script"


@pytest.fixture
def crawls(run, tmp_path, rendered):
    """A folder of archives, with which a partial and a whole page were run into out/."""
    folder = tmp_path / "crawls"
    folder.mkdir()
    write(folder, [ONE, OTHER])
    records = run(write_lines(tmp_path / "in.jsonl", [NEEDS_SCRIPT, page(1)]), "--archive", folder)
    assert [bool(record["fingerprint"].get("archives")) for record in records] == [True, False]
    rendered.clear()
    return folder


@pytest.mark.parametrize(
    ("name", "records"), [("more.warc", [APP]), ("crawl.warc", [ONE, OTHER, APP]), ("crawl.warc", [APP])]
)
def test_new_content_renders_only_what_lacked_something(name, records, crawls, reprocess, rendered, tmp_path):
    write(crawls, records, name)
    reprocess("out", "-o", "next", "--archive", crawls)
    assert (rendered, read_output(tmp_path / "next")[0]["text"]) == ([NEEDS_SCRIPT["url"]], MENDED)


def test_new_content_that_does_not_help_is_tried_once(crawls, reprocess):
    write(crawls, [ONE, OTHER.replace(b"\r\nother", b"\r\nOTHER")])
    assert counted(reprocess("out", "-o", "next", "--archive", crawls))["rendered"] == 1
    assert counted(reprocess("next", "-n", "--archive", crawls)) == {"skipped": 2}


def test_the_same_content_elsewhere_renders_nothing(crawls, reprocess, tmp_path):
    moved = Path(shutil.move(crawls, tmp_path / "moved"))
    write(moved, gzip.compress(OTHER + ONE), "copy.warc.gz")
    for archives in ([moved], [moved / "copy.warc.gz"], ["in.jsonl"], ["in.jsonl", moved], []):
        flags = [word for archive in archives for word in ("--archive", archive)]
        assert counted(reprocess("out", "-n", *flags)) == {"skipped": 2}


def test_the_input_counts_as_an_archive(crawls, run, reprocess, tmp_path):
    run(write_lines(tmp_path / "scripts.jsonl", [SCRIPT]), output="scripts")
    for more in ("scripts.jsonl", "scripts"):
        assert "partial to rendered" in reprocess("out", more, "-n")


def test_a_ready_made_index_counts_by_its_content(crawls, reprocess, tmp_path):
    shutil.copy(build_index([str(crawls)]), "ready.sqlite")
    assert counted(reprocess("out", "-n", "--resources-index", "ready.sqlite")) == {"skipped": 2}
    write(crawls, [APP], "more.warc")
    shutil.copy(build_index([str(crawls)]), "ready.sqlite")
    assert "partial to rendered" in reprocess("out", "-n", "--resources-index", "ready.sqlite")


def test_an_engines_own_archives_count(crawls, reprocess):
    with service(archives=[str(crawls)]) as running:
        assert counted(reprocess("out", "-n", "--engines", running.address)) == {"skipped": 2}
    write(crawls, [APP], "more.warc")
    with service(archives=[str(crawls)]) as running:
        assert "partial to rendered" in reprocess("out", "-n", "--engines", running.address)


def test_a_record_that_has_only_an_address_is_fetched_from_a_new_archive(run, reprocess, tmp_path):
    run(write_lines(tmp_path / "in.jsonl", [page(1), {"url": "http://a.example/late"}]))
    late = write(tmp_path, [response("http://a.example/late", "<p>Late")])
    assert "unreadable to rendered" in reprocess("out", "-n", "--archive", late)


def test_reextract_renders_a_partial_page_only_for_archives_that_are_new(tmp_path):
    with Browser(archives=[write(tmp_path, [ONE])], extractors="text,snapshot") as browser:
        stored = browser.process(NEEDS_SCRIPT)
    for archives in ([], [write(tmp_path, [ONE], "copy.warc")]):
        with Browser(archives=archives, extractors="text") as browser:
            assert browser.reextract(stored)["fingerprint"]["archives"] == stored["fingerprint"]["archives"]
            assert browser.statistics()["renders"] == 0
    with Browser(archives=[write(tmp_path, [APP])], extractors="text") as browser:
        assert browser.reextract(stored)["text"] == MENDED


@pytest.fixture(params=["cpu_backstop", "renderer_killed", "renderer_crashed"])
def unlucky(request, monkeypatch, tmp_path):
    """While this file exists, a page's scripts end with that problem before they begin."""
    flag, original = tmp_path / "unlucky", Supervisor._attempt

    def attempt(supervisor, job, *rest):
        if flag.exists() and job.renders and not job.falls_back:
            return Fault(SCRIPTS, 0, request.param, "bad luck")
        return original(supervisor, job, *rest)

    monkeypatch.setattr(Supervisor, "_attempt", attempt)
    return flag


def test_what_chance_decided_is_rendered_again(unlucky, run, reprocess, tmp_path):
    unlucky.touch()
    run(write_lines(tmp_path / "in.jsonl", [page(1)]), "--extractors", "text,snapshot")
    unlucky.unlink()
    for chain in ("text,snapshot", "text"):
        assert "fallback to rendered" in reprocess("out", "-n", "--extractors", chain)


def test_an_attempt_that_chance_decided_is_made_again(unlucky, run, reprocess, tmp_path):
    before = run(write_lines(tmp_path / "in.jsonl", [page(1)]))
    unlucky.touch()
    assert counted(reprocess("out", "-o", "next", "--allow-popups")) == {"rendered": 1, "kept": 1}
    assert read_output(tmp_path / "next") == before
    unlucky.unlink()
    assert counted(reprocess("next", "-n", "--allow-popups")) == {"rendered": 1, "processed": 1}


def test_an_edited_extractor_reads_the_snapshots_and_does_not_finish_a_run(cli, run, reprocess, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    module = tmp_path / "edited_extractor.py"
    module.write_text("def extract(document, settings): pass\n")
    chain = "--extractors", "text,edited_extractor:extract,snapshot"
    run(write_lines(tmp_path / "in.jsonl", [page(1)]), *chain)
    assert counted(reprocess("out", "-n", *chain)) == {"skipped": 1}
    module.write_text("def extract(document, settings): return None\n")
    assert counted(reprocess("out", "-n", *chain))["extracted"] == 1
    assert "a run with other software;" in cli("run", "in.jsonl", "-o", "out", *chain).err
