"""Run the browser engine as a service for crawlers and remote stages."""

import argparse

from docproc_browser.config.flags import add_settings_flags, settings_from_args
from docproc_browser.server.logs import LEVELS, start_logging


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--log-level", choices=LEVELS, default="info", type=str.lower, help="(default: info)")
    parser.add_argument("--log-json", action="store_true", help="write the log as JSON Lines")
    add_settings_flags(parser, without=("client",))


def main(args: argparse.Namespace, extra: list[str]) -> int:
    from docproc_browser.server.serve import serve_until_signalled

    settings = settings_from_args(args)
    start_logging(args.log_level, as_json=args.log_json)
    serve_until_signalled(settings)
    return 0
