"""A record whose extractor or filter ends the process costs only itself."""

import ctypes
import json
import os
import resource
import signal
from pathlib import Path
from subprocess import PIPE

import psutil
import pytest

from tests.pipelines.support import (
    COMMAND,
    HOLD,
    has_ended,
    held_process,
    pages,
    read_output,
    started,
    wait_for,
    write_lines,
)

ENDINGS = {"abort": os.abort, "segfault": lambda: ctypes.string_at(0), "exit": lambda: os._exit(0)}
CAUSES = {"abort": f"signal {signal.SIGABRT:d}", "segfault": f"signal {signal.SIGSEGV:d}", "exit": "status 0"}


def fatal(document, settings=None):
    """Notes each call, and ends the process as the record's field `ending` says."""
    fields = json.loads(document.user_fields)
    with open("calls", "a") as calls:
        print(fields["id"], file=calls)
    if "ending" in fields and not os.path.exists("mended"):
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        ENDINGS[fields["ending"]]()


class Fatal:
    def fetched(self, document):
        fatal(document)
        return document


EXTRACTOR = ["--extractors", f"text,links,{__name__}:fatal"]
FILTER = ["--extractors", "text,links", "--filters", f"{__name__}:Fatal"]


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def crawl(count, endings, **fields):
    records = pages(count)
    for number, ending in endings.items():
        records[number]["ending"] = ending
    for name, (number, value) in fields.items():
        records[number][name] = value
    write_lines(Path("in.jsonl"), records)
    return records


def command(*arguments):
    with started([*COMMAND, *arguments], stdout=PIPE, stderr=PIPE, text=True) as process:
        out, err = process.communicate(timeout=300)
    assert (process.returncode, err) == (0, "")
    return out


def check(given, folder="out"):
    results = read_output(Path(folder))
    for record, result in zip(given, results, strict=True):
        assert record.items() <= result.items()
        if "ending" in record:
            [problem] = result["diagnostics"]["problems"]
            assert (result["status"], problem["code"]) == ("failed", "worker_died")
            assert CAUSES[record["ending"]] in problem["message"]
        else:
            assert (result["status"], result["text"].splitlines()[0]) == ("rendered", f"Page {record['id']}")


@pytest.mark.parametrize(
    ("name", "plugin", "workers", "in_flight"),
    [("run", EXTRACTOR, 1, 1), ("run", FILTER, 2, 16), ("reprocess", FILTER, 2, 1), ("reprocess", EXTRACTOR, 1, 16)],
)
def test_only_the_record_that_ends_its_worker_fails(name, plugin, workers, in_flight):
    given = crawl(40, {0: "abort", 1: "segfault", 37: "exit"})
    summary = command(name, "in.jsonl", "-o", "out", *plugin, "--workers", workers, "--in-flight", in_flight)
    check(given)
    assert "3  worker_died" in summary


def test_many_such_records_do_not_multiply_the_work():
    given = crawl(40, dict.fromkeys(range(15, 40, 4), "abort"))
    command("run", "in.jsonl", "-o", "out", *EXTRACTOR, "--shards", 1)
    check(given)
    calls = Path("calls").read_text().split()
    assert max(map(calls.count, calls)) == 3


def test_such_a_record_is_skipped_by_reprocess_until_it_is_retried():
    crawl(3, {1: "abort"})
    command("run", "in.jsonl", "-o", "out", *EXTRACTOR)
    Path("mended").touch()
    assert "3  skipped" in command("reprocess", "out", "--dry-run", *EXTRACTOR)
    command("reprocess", "out", "-o", "again", "--retry", "failed", *EXTRACTOR)
    assert [record["status"] for record in read_output(Path("again"))] == ["rendered"] * 3


def test_a_death_in_extracting_a_stored_snapshot_keeps_the_stored_result():
    crawl(3, {1: "abort"})
    command("run", "in.jsonl", "-o", "out", "--extractors", "text,links,snapshot")
    summary = command("reprocess", "out", "-o", "again", "--extractors", f"text,links,snapshot,{__name__}:fatal")
    assert "3  extracted again" in summary
    assert "http://a.example/1: the new result is failed (this record ends" in summary
    assert [record["status"] for record in read_output(Path("again"))] == ["rendered"] * 3


def test_our_own_workers_finish_what_another_runner_could_not():
    given = crawl(24, {20: "abort"})
    threads = ["--runner=DirectRunner", "--direct_running_mode=multi_threading"]
    with started([*COMMAND, "run", "in.jsonl", "-o", "out", *EXTRACTOR, *threads]) as process:
        assert process.wait(120) == -signal.SIGABRT
    assert "16 of them done earlier" in command("run", "in.jsonl", "-o", "out", *EXTRACTOR)
    check(given)


BOTH = [*COMMAND, "run", "in.jsonl", "-o", "out", "--workers", 1, HOLD[0], f"{HOLD[1]},{__name__}:fatal"]


@pytest.mark.parametrize("endings", [{}, {0: "abort"}], ids=["the worker", "its helper"])
def test_a_kill_from_outside_fails_no_record(tmp_path, endings):
    (gate := tmp_path / "gate").touch()
    given = crawl(4, endings, hold=(2, str(gate)))
    with started(BOTH) as process:
        held_process(gate).kill()
        gate.unlink()
        assert process.wait(120) == 0
    check(given)


def test_helpers_end_with_the_command(tmp_path):
    (gate := tmp_path / "gate").touch()
    crawl(4, {0: "abort"}, hold=(2, str(gate)))
    with started(BOTH) as process:
        helper = held_process(gate)
        family = psutil.Process(process.pid).children(recursive=True)
        assert helper in family
        process.kill()
        wait_for(lambda: all(map(has_ended, family)))
