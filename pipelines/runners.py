"""Runs a job's shards: on this machine's cores, or on the runner that Beam's options name."""

import argparse
import gc
import logging
import multiprocessing
import os
import re
import signal
import tempfile
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from multiprocessing.connection import Connection, wait
from threading import Thread
from typing import Any

import apache_beam as beam
from apache_beam.options.pipeline_options import DirectOptions, PipelineOptions, StandardOptions
from apache_beam.runners.portability.fn_api_runner import FnApiRunner

from docproc_browser.errors import UserError
from docproc_browser.pipelines.cli import refuse_argument
from docproc_browser.pipelines.job import Job, ProcessShard, Shard

Watch = Callable[[], AbstractContextManager[Any]]  # entered while shards run, but never before a fork

_DASK = "apache_beam.runners.dask.dask_runner.DaskRunner"
_LOCAL = ("direct", "switchingdirect", "fnapi")

log = logging.getLogger(__name__)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def beam_options(arguments: Sequence[str], ours: argparse.ArgumentParser) -> PipelineOptions | None:
    """None where our own workers run the job. Beam would ignore a mistyped option, so we refuse it."""
    if not arguments:
        return None
    options = PipelineOptions(list(arguments))
    standard = options.view_as(StandardOptions)
    runner = (standard.runner or "direct").rpartition(".")[2].lower().removesuffix("runner")
    if runner == "dask":
        try:
            from apache_beam.runners.dask.dask_runner import DaskOptions
        except (ImportError, AttributeError):
            raise UserError("the Dask runner needs: pip install 'docproc-browser[dask]'") from None
        standard.runner = _DASK
        dask = options.view_as(DaskOptions)
        if not dask.npartitions and not dask.partition_size:
            dask.partition_size = 1
    parser = argparse.ArgumentParser(conflict_handler="resolve", allow_abbrev=False)
    for kind in PipelineOptions.__subclasses__():
        kind._add_argparse_args(parser)
    # A job server's own options are known only to it.
    if runner in (*_LOCAL, "dask") and (left := parser.parse_known_args(arguments)[1]):
        refuse_argument(left[0], ours, parser)
    if runner in _LOCAL:
        standard.runner = "FnApiRunner"  # DirectRunner would first download Prism
        direct = options.view_as(DirectOptions)
        if direct.direct_running_mode == "in_memory" and direct.direct_num_workers == 1:
            return None
    return options


def run_on_runner(job: Job, shards: Sequence[Shard], options: PipelineOptions, watch: Watch) -> None:
    try:
        with watch(), beam.Pipeline(options=options) as pipeline:
            _ = pipeline | beam.Create(shards).with_output_types(Any) | beam.ParDo(ProcessShard(job))
    except Exception as error:
        raise _cause(error) from error


def run_locally(job: Job, shards: Sequence[Shard], workers: int, watch: Watch) -> None:
    """Forks after Beam is imported, which its own multi_processing mode would import again in each worker.

    Every worker runs the same pipeline, and takes the next shard that no other has. That of a killed worker stays
    unfinished.
    """
    workers = min(workers, len(shards))
    with tempfile.TemporaryDirectory(prefix="docproc-browser-") as claims:
        if workers == 1:
            with watch():
                _run_share(job, shards, claims)
            return
        gc.freeze()  # or each worker's collector would copy every page of the parent's memory
        context: Any = multiprocessing.get_context("fork" if hasattr(os, "fork") else "spawn")
        started: dict[Connection, Any] = {}
        try:
            for _ in range(workers):
                receiver, sender = context.Pipe(duplex=False)
                started[receiver] = context.Process(target=_work, args=(job, shards, claims, sender))
                started[receiver].start()
                sender.close()
            with watch():
                _supervise(started)
        finally:
            for process in started.values():
                process.kill()
                process.join()


def _supervise(workers: dict[Connection, Any]) -> None:
    waiting = list(workers)
    while waiting:
        for ended in wait(waiting):
            assert isinstance(ended, Connection)
            with suppress(EOFError):
                raise ended.recv()
            waiting.remove(ended)
            workers[ended].join()


def _work(job: Job, shards: Sequence[Shard], claims: str, errors: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers for all
    Thread(target=_die_with_parent, daemon=True).start()
    try:
        _run_share(job, shards, claims)
    except Exception as error:
        log.info("a worker's error in full", exc_info=error)
        errors.send(UserError(str(error)) if isinstance(error, UserError) else RuntimeError(str(error)))


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run_share(job: Job, shards: Sequence[Shard], claims: str) -> None:
    try:
        with beam.Pipeline(FnApiRunner(), PipelineOptions([])) as pipeline:
            mine = pipeline | beam.Impulse() | beam.FlatMap(_claim, shards, claims)
            _ = mine | beam.ParDo(ProcessShard(job))
    except Exception as error:
        raise _cause(error) from error


def _claim(_: bytes, shards: Sequence[Shard], claims: str) -> Any:
    for shard in shards:
        try:
            os.mkdir(os.path.join(claims, shard.name))
        except FileExistsError:
            continue
        yield shard


def _cause(error: Exception) -> Exception:
    """Runners add the step to an error's message, and remote ones send only the text of its traceback."""
    message = re.sub(r" \[while running .*", "", str(error).strip().rpartition("\n")[2])
    if mistake := re.search(r"\b(UserError|OSError|PermissionError|FileNotFoundError): (.*)", message):
        return UserError(mistake[2])
    return UserError(message) if isinstance(error, UserError | OSError) else RuntimeError(message or repr(error))
