"""Render and extract every record of a crawl.

The same command finishes a run that was cut short.
"""

import argparse

from docproc_browser.config.flags import settings_from_args
from docproc_browser.pipelines.arguments import add_job_flags
from docproc_browser.pipelines.startup import import_beam

TAKES_BEAM_OPTIONS = True


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s INPUT... --output DIR [options]"
    parser.set_defaults(in_place=False, dry_run=False)
    add_job_flags(parser, needs_output=True)


def main(args: argparse.Namespace, extra: list[str]) -> int:
    settings = settings_from_args(args)
    import_beam()
    from docproc_browser.pipelines.crawl import crawl

    return crawl(args, extra, settings)
