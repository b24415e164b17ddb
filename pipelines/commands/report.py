"""Write one HTML page that sums up an output.

The page needs no other file and no network.
"""

import argparse
from collections.abc import Iterator
from typing import TYPE_CHECKING

from docproc_browser.errors import UserError
from docproc_browser.pipelines.arguments import OUTPUT_FORMATS, add_reading_flags, reading_from_args
from docproc_browser.pipelines.opensearch.address import Address, names_an_index

if TYPE_CHECKING:
    from docproc_browser.pipelines.formats.splits import Split
    from docproc_browser.pipelines.inputs import Reading


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s DIR... [--output FILE]"
    parser.add_argument("inputs", nargs="+", metavar="DIR", help="output of run or reprocess: folder, file or index")
    parser.add_argument("-o", "--output", metavar="FILE", help="the page (default: report.html in the current folder)")
    add_reading_flags(parser)


def main(args: argparse.Namespace, extra: list[str]) -> int:
    from docproc_browser.pipelines import storage
    from docproc_browser.pipelines.report.figures import Figures
    from docproc_browser.pipelines.report.page import report_page
    from docproc_browser.pipelines.terminal import plural

    output = args.output or "report.html"
    if not output.lower().endswith((".html", ".htm")):
        raise UserError(f"the report is one page, so --output must end in .html, unlike {output}")
    reading, figures = reading_from_args(args), Figures()
    for given in args.inputs:
        for split in _splits(given, reading):
            for document in split.documents():
                figures.add(document)
    title = ", ".join(map(_name, args.inputs))
    if not figures.processed:
        raise UserError(f"{title} holds no processed record; `report` reads the output of `run` or `reprocess`")
    with storage.create(output) as stream:
        stream.write(report_page(figures, title))
    print(f"{output} reports on {plural(figures.statuses.total(), 'record')}")
    return 0


def _splits(given: str, reading: "Reading") -> "Iterator[Split]":
    from docproc_browser.pipelines.formats.splits import Cut
    from docproc_browser.pipelines.inputs import find_inputs, record_splits

    if names_an_index(given):
        from docproc_browser.pipelines.opensearch.reading import select

        yield from select(Address.parse(given)).slices(reading.names, Cut())
        return
    for file in find_inputs([given], reading):
        if file.format in OUTPUT_FORMATS:
            yield from record_splits(file, reading, Cut())


def _name(given: str) -> str:
    """Reports are passed around, so without the server or the folders above."""
    return Address.parse(given).index if names_an_index(given) else given.rstrip("/").rpartition("/")[2]
