"""Puts a `run` or a `reprocess` together from the command line's flags: inputs, ledger, sink and runner."""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from hashlib import sha256
from tempfile import TemporaryDirectory
from time import monotonic
from uuid import uuid4

from docproc_browser.archives.index import ArchiveIndex
from docproc_browser.browser.chain import Chain
from docproc_browser.browser.fingerprint import code_digests, settings_digests
from docproc_browser.config.digests import ENGINE_SECTIONS, profile
from docproc_browser.config.options import make_settings
from docproc_browser.config.settings import Settings
from docproc_browser.errors import UserError
from docproc_browser.pipelines import storage
from docproc_browser.pipelines.arguments import OUTPUT_FORMATS, indexes_from_args, reading_from_args, refuse_unused
from docproc_browser.pipelines.formats.splits import Cut
from docproc_browser.pipelines.inputs import InputFile, Reading, find_inputs, plan
from docproc_browser.pipelines.job import Job
from docproc_browser.pipelines.ledger import Ledger
from docproc_browser.pipelines.reprocessing.changes import count_lines, example_lines
from docproc_browser.pipelines.reprocessing.job import RevisingJob, change_lines, tell_changes
from docproc_browser.pipelines.reprocessing.revision import Policy
from docproc_browser.pipelines.runners import beam_options, cores
from docproc_browser.pipelines.running import Execution, run_job
from docproc_browser.pipelines.sinks import FileSink, Sink
from docproc_browser.pipelines.summary import Summary
from docproc_browser.pipelines.terminal import plural
from docproc_browser.software.build import build_id
from docproc_browser.stages.worker import documents_in_flight

_LEAST_SHARDS = 32
_SHARDS_A_WORKER = 8


def crawl(args: argparse.Namespace, extra: Sequence[str], settings: Settings, policy: Policy | None = None) -> int:
    """With a `policy`, or with an index at either end, earlier results are revised. Otherwise all is done afresh."""
    started = monotonic()
    source, target = indexes_from_args(args)
    revises = bool(policy or source or target)
    if not revises:
        refuse_unused(args, ("scratch", "changes"), "is for a search index")
    chain, reading = Chain(settings), reading_from_args(args)
    execution = Execution(args.workers or cores(), beam_options(extra, args.parser), not args.quiet)
    folder = None if target or args.dry_run else args.output
    sink = _file_sink(args, reading) if folder else Sink()
    inputs, dependencies = _find_files([] if source else args.inputs, [folder, args.dead_letter], reading, settings)
    if args.changes and storage.absolute(args.changes) in {file.url for file in (*inputs, *dependencies)}:
        raise UserError(f"{args.changes} is an input, so it cannot take the list of changes")
    policy = replace(policy or Policy(), names=reading.names, keeps_fetched=not target)
    in_flight = documents_in_flight(settings, args.in_flight)
    cut = Cut(args.shards or max(_LEAST_SHARDS, _SHARDS_A_WORKER * execution.workers))
    cut = replace(cut, least=1 if args.shards else max(cut.least, in_flight))

    with _ledger(folder, args.scratch, execution) as ledger:
        selection = writer = None
        if source or target:  # these need an extra
            from docproc_browser.pipelines.opensearch.reading import select
            from docproc_browser.pipelines.opensearch.writing import IndexWriter

            selection = select(source, args.query) if source else None
            options = args.id_field, args.overwrite, args.drop_content, args.dry_run
            if target:
                writer = IndexWriter(target, reading.names, target == source, *options).prepare()
        identity = _identity([selection, *inputs, *dependencies], reading, chain, sink)
        cut = ledger.begin(identity | ({"retries": repr(policy)} if revises else {}), cut, sink, args.overwrite)
        splits, index = plan(inputs, reading, cut, dependencies, ledger.folder)
        splits += selection.slices(reading.names, cut) if selection else []
        # Pages find their dependencies in the run's own index, unless the settings name a ready-made one.
        parts = make_settings(settings, index=settings.resources.index or index), sink, ledger, in_flight
        job = RevisingJob(*parts, policy=policy, index=writer) if revises else Job(*parts)
        try:
            summary, resumed = run_job(job, splits, execution)
        finally:  # what was refused before an interruption is told too
            refused = revises and tell_changes(ledger, args.changes)
        if writer:
            writer.finish()
        if not args.quiet:
            print(_headline(args, target, summary, resumed, f"({monotonic() - started:.1f} s)"))
            if revises:
                examples = example_lines(change_lines(ledger), summary.counts)
                print(*count_lines(summary.counts), *examples, "Statuses:", sep="\n")
            print(*summary.lines(), sep="\n")
    if summary.failures and summary.counts["status_unreadable"] == summary.counts["documents"]:
        raise UserError(f"no record could be read: {summary.failures[0]}")
    return 1 if refused else 0


def _find_files(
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
        if file.url.rpartition("/")[0] in folders and file.format in OUTPUT_FORMATS:
            raise UserError(f"{file.url} is an input, so its folder cannot take the output")
    return inputs, dependencies


def _file_sink(args: argparse.Namespace, reading: Reading) -> Sink:
    sink = FileSink(args.output, args.format, args.compression, reading.names, args.drop_content)
    failed = replace(sink, folder=args.dead_letter, drop_content=False) if args.dead_letter else None
    if failed and failed.folder == sink.folder:
        raise UserError("--dead-letter and --output must be different folders")
    return replace(sink, dead_letter=failed)


@contextmanager
def _ledger(output: str | None, scratch: str | None, execution: Execution) -> Iterator[Ledger]:
    """An index needs no lasting one: its fingerprints say what is done."""
    if output:
        yield Ledger(storage.absolute(output))
    elif scratch:
        folder = f"{storage.absolute(scratch)}/docproc-browser-{uuid4().hex}"
        try:
            yield Ledger(folder)
        finally:
            storage.remove(folder)
    elif execution.options:
        raise UserError("with no output folder, a runner needs --scratch DIR, a folder that its workers share")
    else:
        with TemporaryDirectory(prefix="docproc-browser-") as private:
            yield Ledger(private)


def _identity(inputs: Sequence[object], reading: Reading, chain: Chain, sink: Sink) -> dict[str, str]:
    """A digest of each thing that shapes the output, by the name that messages give it."""
    settings, digests = chain.settings, None
    if settings.resources.index:
        with closing(ArchiveIndex(settings.resources.index)) as index:
            digests = index.digests
    parts = {
        "inputs": (inputs, reading, digests),
        "settings": (settings_digests(chain, profile(settings, ENGINE_SECTIONS)), settings.client.engines),
        "output options": sink,
        # Other code may cut the input differently, and would leave one output with two kinds of result.
        "software": code_digests(chain, build_id()),
    }
    return {name: sha256(ascii(part).encode()).hexdigest() for name, part in parts.items()}


def _headline(args: argparse.Namespace, index: object, summary: Summary, resumed: int, time: str) -> str:
    if args.dry_run:
        return f"Dry run of {plural(sum(summary.named('work_').values()), 'record')} {time}; nothing written"
    earlier = f", {resumed:,} of them done earlier" if resumed else ""
    detail = f", {summary.counts['written']:,} written" if index else earlier
    return f"{plural(summary.counts['documents'], 'record')} in {index or args.output}{detail} {time}"
