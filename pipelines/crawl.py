"""Puts a run together from the command line's flags: inputs, ledger, sink and runner."""

import argparse
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from hashlib import sha256
from time import monotonic

from docproc_browser.archives.index import ArchiveIndex
from docproc_browser.browser.chain import Chain
from docproc_browser.browser.fingerprint import code_digests, settings_digests
from docproc_browser.config.digests import ENGINE_SECTIONS, profile
from docproc_browser.config.options import make_settings
from docproc_browser.config.settings import Settings
from docproc_browser.errors import UserError
from docproc_browser.pipelines import storage
from docproc_browser.pipelines.arguments import reading_from_args
from docproc_browser.pipelines.formats.splits import Cut
from docproc_browser.pipelines.inputs import InputFile, Reading, find_inputs, plan
from docproc_browser.pipelines.job import Job
from docproc_browser.pipelines.ledger import Ledger
from docproc_browser.pipelines.runners import beam_options, cores
from docproc_browser.pipelines.running import Execution, Outcome, run_job
from docproc_browser.pipelines.sinks import DeadLetterSink, FileSink, Sink
from docproc_browser.pipelines.summary import Summary
from docproc_browser.pipelines.terminal import plural
from docproc_browser.software.build import build_id
from docproc_browser.stages.worker import documents_in_flight

_LEAST_SHARDS = 32
_SHARDS_A_WORKER = 8


def run_command(args: argparse.Namespace, extra: Sequence[str], settings: Settings) -> int:
    started = monotonic()
    chain = Chain(settings)
    execution = execution_of(args, extra)
    reading = reading_from_args(args)
    sink = file_sink(args, reading)
    inputs, dependencies = find_files(args.inputs, [args.output, args.dead_letter], reading, settings)

    ledger = Ledger(storage.absolute(args.output))
    in_flight = documents_in_flight(settings, args.in_flight)
    cut = choose_cut(args.shards, execution, in_flight)
    cut = ledger.begin(identity([*inputs, *dependencies], reading, chain, sink), cut, sink, args.overwrite)
    splits, index = plan(inputs, reading, cut, dependencies, ledger.folder)
    outcome = run_job(Job(with_index(settings, index), sink, ledger, in_flight), splits, execution)

    if not args.quiet:
        print(headline(outcome, args.output, monotonic() - started), *outcome.summary.lines(), sep="\n")
    check_some_were_read(outcome.summary)
    return 0


def execution_of(args: argparse.Namespace, extra: Sequence[str]) -> Execution:
    return Execution(args.workers or cores(), beam_options(extra, args.parser), not args.quiet)


def find_files(
    patterns: Sequence[str], outputs: Sequence[str | None], reading: Reading, settings: Settings
) -> tuple[list[InputFile], list[InputFile]]:
    """The inputs, and the files that only supply dependencies."""
    folders = [storage.absolute(folder) for folder in outputs if folder]
    for pattern in patterns:
        if storage.absolute(pattern) in folders:
            raise UserError(f"{pattern} is an input, so it cannot take the output")
    inputs = find_inputs(patterns, reading, skip=folders)
    dependencies = find_inputs(settings.resources.archives, replace(reading, format=None), skip=folders)
    for file in (*inputs, *dependencies):
        if file.url.rpartition("/")[0] in folders and file.format in ("jsonl", "parquet", "protobuf"):
            raise UserError(f"{file.url} is an input, so its folder cannot take the output")
    return inputs, dependencies


def choose_cut(shards: int | None, execution: Execution, in_flight: int) -> Cut:
    cut = Cut(shards or max(_LEAST_SHARDS, _SHARDS_A_WORKER * execution.workers))
    return replace(cut, least=1 if shards else max(cut.least, in_flight))


def check_some_were_read(summary: Summary) -> None:
    if summary.failures and summary.counts["status_unreadable"] == summary.counts["documents"]:
        raise UserError(f"no record could be read: {summary.failures[0]}")


def file_sink(args: argparse.Namespace, reading: Reading) -> Sink:
    sink = FileSink(args.output, args.format, args.compression, reading.names, args.drop_content)
    if not args.dead_letter:
        return sink
    failed = replace(sink, folder=args.dead_letter, drop_content=False)
    if failed.folder == sink.folder:
        raise UserError("--dead-letter and --output must be different folders")
    return DeadLetterSink(sink, failed)


def identity(inputs: Sequence[object], reading: Reading, chain: Chain, sink: Sink) -> dict[str, str]:
    """A digest of each thing that shapes the output, by the name that messages give it."""
    settings = chain.settings
    parts = {
        "inputs": (inputs, reading, _index_digests(settings.resources.index)),
        "settings": (settings_digests(chain, profile(settings, ENGINE_SECTIONS)), settings.client.engines),
        "output options": sink,
        # Other code may cut the input differently, and would leave one output with two kinds of result.
        "software": code_digests(chain, build_id()),
    }
    return {name: sha256(ascii(part).encode()).hexdigest() for name, part in parts.items()}


def _index_digests(url: str | None) -> tuple[str, ...]:
    if not url:
        return ()
    with closing(ArchiveIndex(url)) as index:
        return index.digests


def with_index(settings: Settings, own: str) -> Settings:
    """Pages find their dependencies in the run's `own` index, unless the settings name a ready-made one."""
    return make_settings(settings, index=settings.resources.index or own)


def headline(outcome: Outcome, destination: str, seconds: float) -> str:
    earlier = f", {outcome.resumed:,} of them done earlier" if outcome.resumed else ""
    return f"{plural(outcome.summary.counts['documents'], 'record')} in {destination}{earlier} ({seconds:.1f} s)"
