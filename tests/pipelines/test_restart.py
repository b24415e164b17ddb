import signal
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

TWO_WORKERS = [*COMMAND, "run", "in.jsonl", "-o", "out", "--workers", "2", *HOLD]


@pytest.fixture
def gate(tmp_path):
    """While this file exists, the run stops in the middle of its third shard."""
    gate = tmp_path / "gate"
    gate.touch()
    records = pages(48, script=True)
    records[20]["hold"] = str(gate)
    write_lines(tmp_path / "in.jsonl", records)
    return gate


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_the_same_command_finishes_a_killed_run(cli, run, gate, tmp_path, ending):
    with started(TWO_WORKERS, stderr=PIPE) as command:
        held_process(gate)
        wait_for(lambda: len(list(tmp_path.glob("out/_docproc/*.done"))) == 5)
        family = psutil.Process(command.pid).children(recursive=True)
        command.send_signal(ending)
        assert b"Traceback" not in command.communicate()[1]
        wait_for(lambda: all(map(has_ended, family)))
    assert [record["id"] for record in read_output(tmp_path / "out")] == [*range(16), *range(24, 48)]
    untouched = {path: path.stat().st_mtime_ns for path in tmp_path.glob("out/*.jsonl")}

    gate.unlink()
    assert "48 records in out, 40 of them done earlier" in cli("run", "in.jsonl", "-o", "out", *HOLD).out
    assert read_output(tmp_path / "out") == run("in.jsonl", *HOLD, output="straight")
    assert untouched == {path: path.stat().st_mtime_ns for path in untouched}
    assert not (tmp_path / "out/_docproc/unfinished").exists()


def test_a_killed_workers_shard_is_done_again(gate, tmp_path):
    with started(TWO_WORKERS, cwd=tmp_path) as command:
        held_process(gate).kill()
        gate.unlink()
        assert command.wait(60) == 0
    assert [record["id"] for record in read_output(tmp_path / "out")] == list(range(48))


def test_a_deleted_shard_is_written_again_whatever_the_new_shard_count(run, tmp_path):
    write_lines(tmp_path / "in.jsonl", pages(20))
    whole = run("in.jsonl")
    (tmp_path / "out/part-00001.jsonl").unlink()
    assert run("in.jsonl", "--shards", 7) == whole


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (["more.jsonl"], "inputs"),
        (["--archive", "more.jsonl"], "inputs"),
        (["--extractors", "text"], "settings"),
        (["--drop-hidden-text"], "settings"),
        (["--format", "parquet"], "output options"),
    ],
)
def test_other_output_is_never_mixed_in(cli, run, tmp_path, change, named):
    write_lines(tmp_path / "in.jsonl", pages(2))
    write_lines(tmp_path / "more.jsonl", pages(1))
    before = run("in.jsonl")
    ended = cli("run", "in.jsonl", *change, "-o", "out")
    assert ended.code == 2
    assert f"other {named}" in ended.err
    assert read_output(tmp_path / "out") == before


def test_a_changed_input_needs_overwrite_which_removes_only_our_files(cli, run, tmp_path):
    write_lines(tmp_path / "in.jsonl", pages(20))
    run("in.jsonl")
    (tmp_path / "out/notes.txt").write_text("mine")
    write_lines(tmp_path / "in.jsonl", pages(2))
    assert "--overwrite" in cli("run", "in.jsonl", "-o", "out").err
    assert len(run("in.jsonl", "--overwrite")) == 2
    assert (tmp_path / "out/notes.txt").exists()


@pytest.mark.parametrize(("name", "flags"), [("mine.jsonl", ["--overwrite"]), ("part-00000.jsonl", [])])
def test_records_of_unknown_origin_are_left_alone(cli, tmp_path, name, flags):
    write_lines(tmp_path / "in.jsonl", pages(1))
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / name).write_text("mine")
    assert cli("run", "in.jsonl", "-o", "out", *flags).code == 2
    assert [path.read_text() for path in (tmp_path / "out").iterdir()] == ["mine"]
