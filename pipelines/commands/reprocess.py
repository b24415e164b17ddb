"""Bring an earlier output, an index dump or a live index up to date.

Records whose content, settings and engine are unchanged are skipped, and a worse result never replaces a better one.
"""

import argparse

from docproc_browser.config.flags import add_settings_flags, settings_from_args
from docproc_browser.config.names import unknown
from docproc_browser.pipelines.arguments import (
    add_execution_flags,
    add_index_flags,
    add_output_flags,
    add_reading_flags,
)
from docproc_browser.pipelines.startup import import_beam

TAKES_BEAM_OPTIONS = True

_RETRIED = ("fallback", "partial", "failed", "unreadable", "filtered", "kept")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s INPUT... (--output DIR|INDEX | --in-place | --dry-run) [options]"
    parser.add_argument(
        "inputs", nargs="+", metavar="INPUT", help="a file, folder or glob on any fsspec URL, or an index"
    )
    group = parser.add_argument_group("reprocessing")
    group.add_argument("--in-place", action="store_true", help="write back to the index that is read")
    group.add_argument("-n", "--dry-run", action="store_true", help="process and report, but write no record")
    group.add_argument(
        "--retry",
        type=_retried,
        action="extend",
        default=[],
        metavar="STATUSES",
        help=f"render these again although nothing changed: {', '.join(_RETRIED)}",
    )
    group.add_argument("--force", action="store_true", help="render every record again")
    add_output_flags(parser, required=False)
    add_reading_flags(parser)
    add_index_flags(parser)
    add_execution_flags(parser)
    add_settings_flags(parser)


def main(args: argparse.Namespace, extra: list[str]) -> int:
    if args.output and args.in_place:
        args.parser.error("give --output or --in-place, not both")
    if not (args.output or args.in_place or args.dry_run):
        args.parser.error("give --output, --in-place or --dry-run")
    settings = settings_from_args(args)
    import_beam()
    from docproc_browser.pipelines.reprocessing.command import reprocess
    from docproc_browser.pipelines.reprocessing.revision import Policy

    policy = Policy(tuple(sorted(set(args.retry))), args.force)
    return reprocess(args, extra, settings, policy, in_place=args.in_place, dry_run=args.dry_run)


def _retried(text: str) -> list[str]:
    names = [name.strip().lower() for name in text.split(",")]
    for name in names:
        if name not in _RETRIED:
            raise argparse.ArgumentTypeError(unknown("status", name, _RETRIED))
    return names
