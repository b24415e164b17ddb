"""Puts a reprocessing together from the command line's flags. `run` comes here too when it reads or writes an index."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from tempfile import TemporaryDirectory
from time import monotonic
from typing import TYPE_CHECKING
from uuid import uuid4

from docproc_browser.browser.chain import Chain
from docproc_browser.config.settings import Settings
from docproc_browser.errors import UserError
from docproc_browser.pipelines import crawl, storage
from docproc_browser.pipelines.arguments import reading_from_args, refuse_unused
from docproc_browser.pipelines.inputs import plan
from docproc_browser.pipelines.ledger import Ledger
from docproc_browser.pipelines.opensearch.address import Address, names_an_index
from docproc_browser.pipelines.reprocessing import changes
from docproc_browser.pipelines.reprocessing.job import NoFiles, RevisingJob, change_lines
from docproc_browser.pipelines.reprocessing.revision import Policy
from docproc_browser.pipelines.running import Execution, Outcome, run_job
from docproc_browser.pipelines.terminal import plural
from docproc_browser.record.dicts import FieldNames
from docproc_browser.stages.worker import documents_in_flight

if TYPE_CHECKING:
    from docproc_browser.pipelines.opensearch.reading import Selection
    from docproc_browser.pipelines.opensearch.writing import IndexWriter


def reprocess(
    args: argparse.Namespace,
    extra: Sequence[str],
    settings: Settings,
    policy: Policy | None = None,
    *,
    in_place: bool = False,
    dry_run: bool = False,
) -> int:
    started = monotonic()
    chain, reading, execution = Chain(settings), reading_from_args(args), crawl.execution_of(args, extra)
    source, target = _indexes(args, in_place)
    folder = None if target or dry_run else args.output
    sink = crawl.file_sink(args, reading) if folder else NoFiles()
    patterns = [] if source else args.inputs
    inputs, dependencies = crawl.find_files(patterns, [folder, args.dead_letter], reading, settings)
    if args.changes and storage.absolute(args.changes) in {file.url for file in (*inputs, *dependencies)}:
        raise UserError(f"{args.changes} is an input, so it cannot take the list of changes")
    selection = _select(source, args.query) if source else None
    policy = replace(policy or Policy(), names=reading.names, keeps_fetched=not target)

    with _ledger(folder, args.scratch, execution) as ledger:
        writer = _writer(args, target, reading.names, target == source, dry_run) if target else None
        identity = crawl.identity([selection, *inputs, *dependencies], reading, chain, sink) | {"retries": repr(policy)}
        in_flight = documents_in_flight(settings, args.in_flight)
        cut = ledger.begin(identity, crawl.choose_cut(args.shards, execution, in_flight), sink, args.overwrite)
        splits, replay_index = plan(inputs, reading, cut, dependencies, ledger.folder)
        if selection:
            splits += selection.slices(reading.names, cut)
        job = RevisingJob(
            crawl.with_index(settings, replay_index), sink, ledger, in_flight, policy=policy, index=writer
        )
        try:
            outcome = run_job(job, splits, execution)
        finally:  # what was refused before an interruption is told too
            refused = _tell_changes(ledger, args.changes)
        if writer:
            writer.finish()
        if not args.quiet:
            _print_outcome(outcome, ledger, str(target or args.output), dry_run, monotonic() - started)
    crawl.check_some_were_read(outcome.summary)
    return 1 if refused else 0


def _indexes(args: argparse.Namespace, in_place: bool) -> tuple[Address | None, Address | None]:
    """The one to read and the one to write."""
    sources = [Address.parse(text) for text in args.inputs if names_an_index(text)]
    if sources and len(args.inputs) > 1:
        raise UserError("an index must be the only input; its name may be an alias, a pattern or a list such as a,b")
    if in_place and not sources:
        raise UserError("--in-place is for a live index; give --output another folder")
    source = sources[0] if sources else None
    target = Address.parse(args.output) if names_an_index(args.output) else None if args.output else source
    if not source:
        refuse_unused(args, ["query"], "is for reading a live index")
    if target:
        refuse_unused(args, ["format", "compression", "dead_letter"], "is for output to files")
    if not target or target == source:
        refuse_unused(args, ["id_field"], "is for adding records to an index")
    if target and target == source:
        refuse_unused(args, ["drop_content", "overwrite"], "does not apply in place, where your fields never change")
    return source, target


def _select(address: Address, query: str | None) -> "Selection":
    from docproc_browser.pipelines.opensearch.reading import select

    return select(address, query)


def _writer(args: argparse.Namespace, to: Address, names: FieldNames, in_place: bool, dry_run: bool) -> "IndexWriter":
    from docproc_browser.pipelines.opensearch.writing import IndexWriter

    return IndexWriter(to, names, in_place, args.id_field, args.overwrite, args.drop_content, dry_run).prepare()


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


def _tell_changes(ledger: Ledger, file: str | None) -> int:
    """Prints each record that the index did not take, and gives their number."""
    if file:
        with storage.create(file) as stream:
            stream.writelines(change_lines(ledger))
    refused = 0
    for entry in map(json.loads, change_lines(ledger)):
        if entry["outcome"] in changes.NOT_WRITTEN:
            print(f"{entry['outcome']}: {changes.describe(entry)}", file=sys.stderr)
            refused += 1
    return refused


def _print_outcome(outcome: Outcome, ledger: Ledger, destination: str, dry_run: bool, seconds: float) -> None:
    summary = outcome.summary
    counts = summary.counts
    if dry_run:
        print(f"Dry run of {plural(sum(summary.named('work_').values()), 'record')} ({seconds:.1f} s); nothing written")
    elif names_an_index(destination):
        print(
            f"{plural(counts['documents'], 'record')} in {destination}, {counts['written']:,} written ({seconds:.1f} s)"
        )
    else:
        print(crawl.headline(outcome, destination, seconds))
    print(*changes.count_lines(counts), *changes.example_lines(change_lines(ledger), counts), sep="\n")
    print("Statuses:", *summary.lines(), sep="\n")
