"""Takes a job's shards to the end, with a progress bar."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from threading import Event, Thread
from time import monotonic

from apache_beam.options.pipeline_options import PipelineOptions

from docproc_browser.pipelines.formats.splits import Split
from docproc_browser.pipelines.job import Job, Shard
from docproc_browser.pipelines.runners import run_locally, run_on_runner
from docproc_browser.pipelines.sinks import shard_name
from docproc_browser.pipelines.summary import Summary

_FRUITLESS_ROUNDS = 3  # one for a record that ends its worker, and one for a kill from outside, may finish nothing


@dataclass(frozen=True)
class Execution:
    workers: int = 1
    options: PipelineOptions | None = None  # of a runner, in place of our own workers
    progress: bool = False


def run_job(job: Job, splits: Sequence[Split], execution: Execution) -> tuple[Summary, int]:
    """Does the shards that the job's ledger, which has been begun, does not hold yet.

    Gives the summary of the whole output, and how many records an earlier attempt had finished.
    """
    job = replace(job, sink=job.sink.for_splits(splits))
    shards = [Shard(shard_name(number), split) for number, split in enumerate(splits)]
    finished = job.ledger.finished()
    for name in finished - job.sink.holds(finished):
        job.ledger.forget(name)
    pending = _pending(job, shards)
    resumed = _records_done(job, shards)
    watch = partial(_progress_bar, job, shards, execution.progress and sys.stderr.isatty())
    fruitless = 0
    while pending:
        if execution.options:
            run_on_runner(job, pending, execution.options, watch)
        else:
            run_locally(job, pending, execution.workers, watch)
        before, pending = pending, _pending(job, shards)
        fruitless = fruitless + 1 if len(pending) == len(before) else 0
        if pending and (fruitless == _FRUITLESS_ROUNDS or execution.options):
            hint = "do the workers share the output folder?" if execution.options else "its worker keeps dying"
            raise RuntimeError(f"{pending[0].name} is unfinished: {hint}")
        job = replace(job, isolated=True)  # what is left lost its worker, perhaps to one of its records
    job.sink.tidy()
    return job.ledger.summary(), resumed


def _pending(job: Job, shards: Sequence[Shard]) -> list[Shard]:
    finished = job.ledger.finished()
    return [shard for shard in shards if shard.name not in finished]


def _records_done(job: Job, shards: Sequence[Shard]) -> int:
    finished = job.ledger.finished()
    return sum(shard.split.count for shard in shards if shard.name in finished)


@contextmanager
def _progress_bar(job: Job, shards: Sequence[Shard], shown: bool) -> Iterator[None]:
    """Follows the ledger, since most runners give no live metrics."""
    if not shown:
        yield
        return
    from tqdm import tqdm

    total, ended = sum(shard.split.count for shard in shards), Event()
    bar = tqdm(total=total, initial=_records_done(job, shards), unit=" records", leave=False, smoothing=0)

    def follow() -> None:
        pause = 0.2
        while not ended.wait(pause):
            started = monotonic()
            with suppress(OSError):  # the workers report what is wrong with the storage
                bar.n = _records_done(job, shards)
            bar.refresh()
            pause = max(0.2, 50 * (monotonic() - started))

    follower = Thread(target=follow, daemon=True)
    follower.start()
    try:
        yield
    finally:
        ended.set()
        follower.join()
        bar.close()
