"""Reprocessing an earlier output."""

import pytest

from docproc_browser.pipelines.reprocessing.quality import shortcoming
from docproc_browser.schemas import Document, Fingerprint
from docproc_browser.supervisor import supervisor
from tests.index.support import NEEDS_SCRIPT, SCRIPT, counted, page, read_lines
from tests.pipelines.support import read_output, write_lines

FRAGILE = ["--extractors", "text,tests.index.support:fragile"]


@pytest.fixture
def first(run, tmp_path, rendered):
    """Runs these records into out/."""

    def call(records, *flags):
        output = run(write_lines(tmp_path / "in.jsonl", records), *flags)
        rendered.clear()
        return output

    return call


@pytest.mark.parametrize("kind", ["jsonl", "parquet", "protobuf"])
def test_unchanged_records_are_carried_over(kind, first, run, reprocess, rendered, tmp_path):
    expected = first([page(1, title="Mine"), page(2), {"id": "no url"}, {"url": "http://a.example/no-body"}])
    run("in.jsonl", "--format", kind, output="stored")
    rendered.clear()
    assert counted(reprocess("stored", "-o", "next")) == {"skipped": 4}
    assert rendered == []
    assert read_output(tmp_path / "next") == expected


def test_only_what_changed_is_rendered_and_told(first, reprocess, rendered, tmp_path):
    records = first([page(1), page(2), page(3)])
    records[1]["content"] += "<a href=/new>New</a>"
    records[2]["shelf"] = "the user's own fields do not count"
    write_lines(tmp_path / "edited.jsonl", [*records, page(4)])
    output = reprocess("edited.jsonl", "-o", "next", "--changes", "changes.jsonl")
    assert counted(output) == {"skipped": 2, "rendered": 2, "changed": 1, "new": 1}
    assert "http://a.example/2: text from 21 to 24 characters, links +1 -0, checksum" in output
    assert rendered == ["http://a.example/2", "http://a.example/4"]
    changed, new = read_lines(tmp_path / "changes.jsonl")
    assert (changed["fields"], changed["links_added"], new["outcome"]) == (["text", "links", "checksum"], 1, "new")


def test_other_settings_or_another_engine_render_again(first, reprocess, monkeypatch):
    first([page(1)])
    assert counted(reprocess("out", "-n", "--allow-popups")) == {"rendered": 1, "processed": 1}
    assert counted(reprocess("out", "-n", "--cache-size", 5)) == {"skipped": 1}
    assert counted(reprocess("out", "-n", "--force")) == {"rendered": 1, "processed": 1}
    monkeypatch.setattr(supervisor, "build_id", lambda: "0.1.0+other")
    assert counted(reprocess("out", "-n")) == {"rendered": 1, "processed": 1}


@pytest.mark.parametrize("archive", [[], ["--archive", "crawl.warc.gz"]])
def test_new_extractors_read_the_stored_snapshots(archive, run, sample, reprocess, rendered, tmp_path):
    expected = run(sample, "--extractors", "text,links,metadata", output="fresh")
    run(sample, "--extractors", "text,snapshot")
    rendered.clear()
    output = reprocess("out", "-o", "next", "--extractors", "text,links,metadata", *archive)
    assert (counted(output), rendered) == ({"extracted": 3, "changed": 3}, [])
    result = read_output(tmp_path / "next")
    assert [record | {"fingerprint": 0} for record in result] == [record | {"fingerprint": 0} for record in expected]


def test_a_new_archive_completes_partial_pages_alone(first, reprocess, rendered, tmp_path):
    first([NEEDS_SCRIPT, page(1)])
    output = reprocess("out", "-o", "next", "--archive", write_lines(tmp_path / "scripts.jsonl", [SCRIPT]))
    assert "partial to rendered" in output
    assert rendered == [NEEDS_SCRIPT["url"]]
    assert read_output(tmp_path / "next")[0]["text"] == "Served\nfrom the script"


def test_what_fell_back_is_tried_again_on_request(first, reprocess, rendered):
    blanked = page(2, content="<p>Served text</p><script>document.body.textContent = ''</script>")
    chain = "--extractors", "text,snapshot"
    assert [record["status"] for record in first([page(1), blanked], *chain)] == ["rendered", "fallback"]
    assert counted(reprocess("out", "-n", *chain)) == {"skipped": 2}
    reprocess("out", "-n", "--retry", "Fallback, failed", *chain)
    assert rendered == [blanked["url"]]


def test_a_failure_is_mended_by_a_retry_and_never_replaces_a_result(first, reprocess, tmp_path):
    (tmp_path / "broken").touch()
    assert first([page(1)], *FRAGILE)[0]["status"] == "failed"
    (tmp_path / "broken").unlink()
    assert "failed to rendered" in reprocess("out", "-o", "good", "--retry", "failed", *FRAGILE)
    (tmp_path / "broken").touch()
    assert "the new result is failed (fragile failed" in reprocess("good", "-o", "next", "--force", *FRAGILE)
    assert read_output(tmp_path / "next")[0]["status"] == "rendered"


def test_a_worse_result_is_declined_once(first, reprocess, rendered, tmp_path):
    [before] = first([NEEDS_SCRIPT], "--archive", write_lines(tmp_path / "scripts.jsonl", [SCRIPT]))
    output = reprocess("out", "-o", "next", "--allow-popups")
    assert "the new result is partial (http://a.example/app.js is missing)" in output
    [after] = read_output(tmp_path / "next")
    del after["fingerprint"]["declined"]
    assert after == before
    assert counted(reprocess("next", "-n", "--allow-popups")) == {"skipped": 1}
    assert counted(reprocess("next", "-n", "--allow-popups", "--retry", "kept")) == {"rendered": 1, "kept": 1}


def test_output_without_content_keeps_its_results(first, reprocess, tmp_path):
    first([page(1)], "--drop-content")
    assert counted(reprocess("out", "-o", "next"))["kept"] == 1
    assert "lapsang" in read_output(tmp_path / "next")[0]["text"]


def test_a_page_that_is_fetched_again_does_not_count_as_changed(first, reprocess, tmp_path):
    first([NEEDS_SCRIPT], "--drop-content", "--archive", write_lines(tmp_path / "scripts.jsonl", [SCRIPT]))
    assert "the new result is partial" in reprocess("out", "-n", "--archive", "in.jsonl")


def test_a_mended_record_loses_its_old_faults(first, reprocess, tmp_path):
    _, broken = first([page(1), {"content": "<p>Found"}])
    reprocess(write_lines(tmp_path / "mended.jsonl", [broken | {"url": "http://a.example/"}]), "-o", "next")
    [record] = read_output(tmp_path / "next")
    assert (record["status"], record["text"], record["diagnostics"]["problems"]) == ("rendered", "Found", [])


def test_a_dry_run_writes_nothing(first, reprocess, tmp_path):
    first([page(1)])
    before = set(tmp_path.rglob("*"))
    output = reprocess("out", "-o", "next", "--dry-run", "--extractors", "text")
    assert (counted(output), set(tmp_path.rglob("*"))) == ({"rendered": 1, "changed": 1}, before)


def test_the_same_command_goes_on_and_another_is_refused(first, reprocess, rendered, tmp_path):
    first([page(number) for number in range(4)])
    command = "out", "-o", "next", "--shards", 4, "--extractors", "text", "--changes", "changes.jsonl"
    reprocess(*command)
    (tmp_path / "next/part-00002.jsonl").unlink()
    rendered.clear()
    assert "3 of them done earlier" in reprocess(*command)
    assert (rendered, len(read_lines(tmp_path / "changes.jsonl"))) == (["http://a.example/2"], 4)
    assert "other retries" in reprocess(*command, "--force", code=2)


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ([], "give --output, --in-place or --dry-run"),
        (["--in-place"], "--in-place is for a live index"),
        (["-o", "out"], "is an input"),
        (["-n", "--changes", "out/part-00000.jsonl"], "is an input"),
        (["-n", "--retry", "falback"], "fallback"),
        (["-n", "--query", "tea"], "--query is for reading a live index"),
    ],
)
def test_mistakes(arguments, told, first, reprocess):
    first([page(1)])
    assert told in reprocess("out", *arguments, code=2)


def result(status, text="", missing=(), content="same", problem="", error="", engine="", links=0):
    diagnostics = {
        "missing_dependencies": [{"url": url} for url in missing],
        "problems": [{"code": problem}] * bool(problem),
        "script_errors": [{"message": error, "source": "a.js", "line": 1}] * bool(error),
    }
    made = {"diagnostics": diagnostics, "fingerprint": {"content": content, "engine": engine}}
    return Document(content="<p>", status=status, text=text, links=[{}] * links, **made)


@pytest.mark.parametrize(
    ("stored", "new", "worse"),
    [
        (result("RENDERED", "long"), result("FALLBACK", "much longer"), True),
        (result("RENDERED", "long"), result("PARTIAL", "long"), True),
        (result("RENDERED", "long"), result("PARTIAL", "much longer"), False),
        (result("RENDERED", "long"), result("RENDERED", ""), False),
        (result("RENDERED", "long"), result("FILTERED"), True),
        (result("PARTIAL", "long", "a"), result("PARTIAL", "", "ab"), True),
        (result("PARTIAL", "long", "a"), result("PARTIAL", "long", "ab"), False),
        (result("FALLBACK", "long"), result("PARTIAL", ""), False),
        (result("FAILED"), result("UNREADABLE"), False),
        (
            result("FALLBACK", "Loading", problem="script_timeout"),
            result("PARTIAL", "Tea", problem="script_timeout"),
            False,
        ),
        (result("FAILED", "long", problem="extractor_failed"), result("PARTIAL", "", "a"), False),
        (result("UNREADABLE", problem="markup_limit"), result("RENDERED"), False),
        (result("RENDERED", "long"), result("PARTIAL", "long", "a", links=1), False),
        (result("PARTIAL", "long", problem="cpu_backstop"), result("PARTIAL", "", problem="cpu_backstop"), True),
        (result("RENDERED", "long", error="One"), result("RENDERED", "", error="Other"), True),
        (result("RENDERED", "long", error="One"), result("RENDERED", "", error="Reworded", engine="new"), False),
        (result("RENDERED", "long", content="former"), result("FALLBACK"), False),
        (result("RENDERED", "long", content="former"), result("FAILED"), True),
    ],
)
def test_which_result_is_worse(stored, new, worse):
    assert bool(shortcoming(new, stored, Fingerprint(content="same"))) == worse
