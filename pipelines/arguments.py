"""Flags that several commands share, and one-line messages for wrong ones."""

import argparse
from collections.abc import Iterable
from typing import TYPE_CHECKING, NoReturn

from docproc_browser.config.flags import add_settings_flags
from docproc_browser.config.names import unknown
from docproc_browser.errors import UserError
from docproc_browser.pipelines.opensearch.address import Address, names_an_index

if TYPE_CHECKING:
    from docproc_browser.pipelines.inputs import Reading

INPUT_FORMATS = ("archive", "jsonl", "parquet", "protobuf", "saved")
OUTPUT_FORMATS = ("jsonl", "parquet", "protobuf")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}; see {self.prog} --help")


def refuse_argument(argument: str, *parsers: argparse.ArgumentParser) -> NoReturn:
    if not argument.startswith("-"):
        parsers[0].error(f"unexpected argument {argument!r}")
    flags = [flag for parser in parsers for action in parser._actions for flag in action.option_strings]
    raise UserError(unknown("option", argument.partition("=")[0], flags))


def refuse_unused(args: argparse.Namespace, names: Iterable[str], why: str) -> None:
    """A flag that would do nothing is a mistake."""
    for name in names:
        if getattr(args, name) != args.parser.get_default(name):
            raise UserError(f"--{name.replace('_', '-')} {why}")


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def add_reading_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("input")
    group.add_argument("--input-format", choices=INPUT_FORMATS, help="by default, told from each file's name or start")
    group.add_argument("--url-field", default="url", metavar="NAME", help="the records' field for the address")
    group.add_argument("--content-field", default="content", metavar="NAME", help="the records' field for the body")
    group.add_argument("--base-url", metavar="URL", help="the address that a folder of saved files was saved from")
    group.add_argument("--all-records", action="store_true", help="also give a record for each script, image and so on")


def reading_from_args(args: argparse.Namespace) -> "Reading":
    from docproc_browser.pipelines.inputs import Reading
    from docproc_browser.record.dicts import FieldNames

    return Reading(args.input_format, FieldNames(args.url_field, args.content_field), args.base_url, args.all_records)


def indexes_from_args(args: argparse.Namespace) -> tuple[Address | None, Address | None]:
    """The one to read and the one to write."""
    sources = [Address.parse(text) for text in args.inputs if names_an_index(text)]
    if sources and len(args.inputs) > 1:
        raise UserError("an index must be the only input; its name may be an alias, a pattern or a list such as a,b")
    if args.in_place and not sources:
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


def add_job_flags(parser: argparse.ArgumentParser, *, needs_output: bool) -> None:
    """Those of `run` and `reprocess`."""
    parser.add_argument(
        "inputs", nargs="+", metavar="INPUT", help="a file, folder or glob on any fsspec URL, or an index"
    )
    group = parser.add_argument_group("output")
    group.add_argument(
        "-o", "--output", required=needs_output, metavar="DIR", help="a folder on any fsspec URL, or an index"
    )
    group.add_argument("--format", choices=OUTPUT_FORMATS, default="jsonl", help="the output's format (default: jsonl)")
    group.add_argument("--compression", choices=("gzip", "zstd"), help="compress the output")
    group.add_argument("--drop-content", action="store_true", help="leave the served body out of the output")
    group.add_argument("--dead-letter", metavar="DIR", help="write unreadable and failed records here instead")
    group.add_argument("--overwrite", action="store_true", help="replace the output of an earlier run")
    add_reading_flags(parser)

    group = parser.add_argument_group(
        "search index", "An index is opensearch://HOST:PORT/INDEX, or opensearch+http://HOST:PORT/INDEX without TLS."
    )
    group.add_argument("--query", help="read only the documents that match, in the query string syntax or as JSON")
    group.add_argument("--id-field", metavar="NAME", help="the records' field for a document's ID (default: _id)")
    group.add_argument("--scratch", metavar="DIR", help="a folder that a cluster's workers share, for bookkeeping")
    group.add_argument("--changes", metavar="FILE", help="list here each record that was new, changed, kept or refused")

    group = parser.add_argument_group("execution", "Beam's own options, such as --runner, are passed on.")
    group.add_argument("--workers", type=count, metavar="N", help="processes on this machine (default: one a core)")
    group.add_argument("--shards", type=count, metavar="N", help="about how many parts to cut the input into")
    group.add_argument(
        "--in-flight",
        type=count,
        metavar="N",
        help="documents at once in each worker (default: 16 with the network or remote engines, else 1)",
    )
    group.add_argument("-q", "--quiet", action="store_true", help="print no progress bar or summary")
    add_settings_flags(parser)
