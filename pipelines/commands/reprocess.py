"""Bring an earlier output, an index dump or a live index up to date.

Records whose content, settings and engine are unchanged are skipped, and a worse result never replaces a better one.
"""

import argparse

from docproc_browser.config.flags import settings_from_args
from docproc_browser.config.names import unknown
from docproc_browser.pipelines.arguments import add_job_flags
from docproc_browser.pipelines.startup import import_beam

TAKES_BEAM_OPTIONS = True

_RETRIED = ("fallback", "partial", "failed", "unreadable", "filtered", "kept")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s INPUT... (--output DIR|INDEX | --in-place | --dry-run) [options]"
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
    add_job_flags(parser, needs_output=False)


def main(args: argparse.Namespace, extra: list[str]) -> int:
    if args.output and args.in_place:
        args.parser.error("give --output or --in-place, not both")
    if not (args.output or args.in_place or args.dry_run):
        args.parser.error("give --output, --in-place or --dry-run")
    settings = settings_from_args(args)
    import_beam()
    from docproc_browser.pipelines.crawl import crawl
    from docproc_browser.pipelines.reprocessing.revision import Policy

    return crawl(args, extra, settings, Policy(tuple(sorted(set(args.retry))), args.force))


def _retried(text: str) -> list[str]:
    names = [name.strip().lower() for name in text.split(",")]
    for name in names:
        if name not in _RETRIED:
            raise argparse.ArgumentTypeError(unknown("status", name, _RETRIED))
    return names
