"""Show one page's result readably, for debugging."""

import argparse
import re
from typing import TYPE_CHECKING

from docproc_browser.config.flags import add_settings_flags, settings_from_args
from docproc_browser.errors import UserError
from docproc_browser.pipelines.arguments import add_reading_flags, reading_from_args

if TYPE_CHECKING:
    from docproc_browser.pipelines.formats.splits import Split
    from docproc_browser.schemas import Document


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s FILE|URL [options]"
    parser.add_argument("input", metavar="FILE|URL", help="a file in any input format, or a page's address")
    parser.add_argument("--url", help="which of the file's pages to show (default: the first)")
    parser.add_argument("--json", action="store_true", help="print the record that `run` would write")
    add_reading_flags(parser)
    add_settings_flags(parser)


def main(args: argparse.Namespace, extra: list[str]) -> int:
    from docproc_browser.browser.browser import Browser
    from docproc_browser.pipelines.formats.splits import Cut
    from docproc_browser.pipelines.inputs import Reading, find_inputs, plan
    from docproc_browser.pipelines.readable import describe
    from docproc_browser.record.dicts import to_json
    from docproc_browser.schemas import Document

    settings, reading = settings_from_args(args), reading_from_args(args)
    is_address = re.match(r"https?://", args.input, re.IGNORECASE)
    if is_address and not (settings.resources.live or settings.resources.archives):
        raise UserError(f"{args.input} is an address: add --network to fetch it, or --archive FILE to replay it")
    inputs = [] if is_address else find_inputs([args.input], reading)
    dependencies = find_inputs(settings.resources.archives, Reading())
    splits, index = plan(inputs, reading, Cut(), dependencies)
    document = Document(url=args.input) if is_address else _choose(splits, args.input, args.url)
    with Browser(settings, index=index) as browser:
        browser.enrich(document)
    print(to_json(document, reading.names).decode() if args.json else "\n".join(describe(document)))
    return 0


def _choose(splits: "list[Split]", name: str, url: str | None) -> "Document":
    from docproc_browser.urls import normalize

    example = ""
    for split in splits:
        for document in split.documents():
            if url is None or document.url == url or normalize(document.url) == (normalize(url) or url):
                return document
            example = example or document.url
    raise UserError(f"{name} holds no page" + (f" at {url}; its first is {example}" if example else ""))
