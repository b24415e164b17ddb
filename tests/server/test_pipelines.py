import json
import subprocess
import sys

import apache_beam as beam
from apache_beam.testing.util import assert_that, equal_to

from docproc_browser.stages import Enrich
from tests.browser.support import URL, page, write_archive
from tests.server.support import free_port, service

MARKUP = "<p id=p>Served</p><script src=/app.js></script>"
SITE = {URL: MARKUP, "http://shop.example/app.js": "p.textContent = 'Written'"}


def test_enrich_renders_on_the_engines(tmp_path):
    archive = write_archive(tmp_path / "a.warc", SITE)
    with service() as running:
        with beam.Pipeline("FnApiRunner", argv=[]) as pipeline:
            records = pipeline | beam.Create([page(MARKUP)]) | Enrich(engines=[running.address], archives=[archive])
            assert_that(records | beam.Map(lambda record: record["text"]), equal_to(["Written"]))
        assert running.statistics()["documents"]["rendered"] == 1


def test_run_finds_dependencies_in_its_input_and_fails_without_an_engine(tmp_path):
    def run(output, engine):
        flags = ["--output", tmp_path / output, "--workers", "1", "--engines", engine, "--engine-patience", "0"]
        arguments = [sys.executable, "-m", "docproc_browser.pipelines", "run", archive, *flags]
        return subprocess.run(arguments, capture_output=True, text=True)

    archive = write_archive(tmp_path / "a.warc", SITE)
    with service() as running:
        assert run("out", running.address).returncode == 0
        assert running.statistics()["documents"]["rendered"] == 1
    lines = [line for shard in (tmp_path / "out").glob("*.jsonl") for line in shard.read_text().splitlines()]
    assert [json.loads(line)["text"] for line in lines] == ["Written"]

    failed = run("none", f"127.0.0.1:{free_port()}")
    assert failed.returncode != 0
    assert "no engine is left" in failed.stderr.splitlines()[-1]
