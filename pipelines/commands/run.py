"""Render and extract every record of a crawl.

The same command finishes a run that was cut short.
"""

import argparse

from docproc_browser.config.flags import add_settings_flags, settings_from_args
from docproc_browser.pipelines.arguments import (
    add_execution_flags,
    add_index_flags,
    add_output_flags,
    add_reading_flags,
    refuse_unused,
)
from docproc_browser.pipelines.opensearch.address import names_an_index
from docproc_browser.pipelines.startup import import_beam

TAKES_BEAM_OPTIONS = True


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s INPUT... --output DIR [options]"
    parser.add_argument(
        "inputs", nargs="+", metavar="INPUT", help="a file, folder or glob on any fsspec URL, or an index"
    )
    add_output_flags(parser)
    add_reading_flags(parser)
    add_index_flags(parser)
    add_execution_flags(parser)
    add_settings_flags(parser)


def main(args: argparse.Namespace, extra: list[str]) -> int:
    settings = settings_from_args(args)
    import_beam()
    if any(map(names_an_index, [*args.inputs, args.output])):
        from docproc_browser.pipelines.reprocessing.command import reprocess

        return reprocess(args, extra, settings)
    refuse_unused(args, ("query", "id_field", "scratch", "changes"), "is for a search index")
    from docproc_browser.pipelines.crawl import run_command

    return run_command(args, extra, settings)
