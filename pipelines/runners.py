"""Runs a job's shards: on this machine's cores, or on the runner that Beam's options name."""

import argparse
import gc
import multiprocessing
import os
import re
import signal
import tempfile
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any

import apache_beam as beam
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.runners.portability.fn_api_runner import FnApiRunner
from apache_beam.runners.runner import create_runner

from docproc_browser.errors import UserError
from docproc_browser.pipelines.arguments import Parser, refuse_argument
from docproc_browser.pipelines.job import Job, ProcessShard, Shard
from docproc_browser.pipelines.startup import die_with_parent
from docproc_browser.record.tracebacks import log_in_full

Watch = Callable[[], AbstractContextManager[Any]]  # entered while shards run, but never before a fork

_DASK = "apache_beam.runners.dask.dask_runner.DaskRunner"
_LOCAL = ("direct", "switchingdirect", "fnapi")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def beam_options(arguments: Sequence[str], ours: argparse.ArgumentParser) -> PipelineOptions | None:
    """None where our own workers run the job. Beam would ignore a mistyped option, so we refuse it."""
    if not arguments:
        return None
    name = _parse(arguments)[1].runner or "direct"
    kind = name.rpartition(".")[2].lower().removesuffix("runner")
    # DirectRunner would first download Prism, and Beam does not know the Dask runner by its short name.
    runner = "FnApiRunner" if kind in _LOCAL else _DASK if kind == "dask" else name
    try:
        create_runner(runner)  # which also declares the runner's options
    except (ImportError, AttributeError, ValueError) as error:
        hint = "; pip install 'docproc-browser[dask]'" if kind == "dask" else ""
        raise UserError(f"--runner {name}: {error}{hint}") from error
    parser, given, left = _parse(arguments)
    if left and kind in (*_LOCAL, "dask"):  # a job server has options that only it knows
        refuse_argument(left[0], ours, parser)
    if kind in _LOCAL and given.direct_running_mode == "in_memory" and given.direct_num_workers == 1:
        return None
    one_shard_a_task = kind == "dask" and not given.npartitions and not given.partition_size
    return PipelineOptions([*arguments, f"--runner={runner}", *["--dask_partition_size=1"] * one_shard_a_task])


def _parse(arguments: Sequence[str]) -> tuple[argparse.ArgumentParser, argparse.Namespace, list[str]]:
    parser = Parser("docproc-browser run", conflict_handler="resolve", allow_abbrev=False)
    for options in PipelineOptions.__subclasses__():
        options._add_argparse_args(parser)
    return parser, *parser.parse_known_args(arguments)


def run_on_runner(job: Job, shards: Sequence[Shard], options: PipelineOptions, watch: Watch) -> None:
    try:
        with watch(), beam.Pipeline(options=options) as pipeline:
            _ = pipeline | beam.Create(shards).with_output_types(Any) | beam.ParDo(ProcessShard(job))
    except Exception as error:
        raise _cause(error) from error


def run_locally(job: Job, shards: Sequence[Shard], workers: int, watch: Watch) -> None:
    """Forks after Beam is imported, which its own multi_processing mode would import again in each worker.

    Every worker runs the same pipeline, and takes the next shard that no other has. That of a killed worker stays
    unfinished. A single worker is this process itself, unless the user's code could end it.
    """
    workers = min(workers, len(shards))
    with tempfile.TemporaryDirectory(prefix="docproc-browser-") as claims:
        if workers == 1 and not (job.isolated or job.runs_users_code()):
            with watch():
                _run_share(job, shards, claims)
            return
        gc.freeze()  # or each worker's collector would copy every page of the parent's memory
        context = multiprocessing.get_context("fork")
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
    while workers:
        for ended in wait(workers):
            assert isinstance(ended, Connection)
            with suppress(EOFError):
                raise ended.recv()
            workers.pop(ended).join()


def _work(job: Job, shards: Sequence[Shard], claims: str, errors: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers for all
    die_with_parent()
    try:
        _run_share(job, shards, claims)
    except Exception as error:
        log_in_full(error, "a worker's error")
        errors.send(UserError(str(error)) if isinstance(error, UserError) else RuntimeError(str(error)))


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
