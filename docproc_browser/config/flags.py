"""Gives every setting a command-line flag."""

import argparse
from itertools import groupby
from typing import Any

from docproc_browser.config.options import make_settings
from docproc_browser.config.schema import Option, options_of
from docproc_browser.config.settings import Settings

_METAVARS = {int: "N", float: "N", str: "TEXT"}


def add_settings_flags(parser: argparse.ArgumentParser, *, without: tuple[str, ...] = ("server",)) -> None:
    """Adds --config, the chain's flags, and those of every section but the ones in `without`."""
    group = parser.add_argument_group("configuration")
    group.add_argument("--config", metavar="FILE", help="an XML configuration file; flags take precedence")
    group.add_argument("--extractors", metavar="NAMES", help="the extractors in order, such as text,links")
    group.add_argument("--filters", metavar="NAMES", help="filters by name or import path, joined by commas")
    for section, options in groupby(options_of(Settings), lambda option: option.path[0]):
        if section not in without:
            group = parser.add_argument_group(f"{section} settings")
            for option in options:
                group.add_argument(option.flag, dest=option.name, default=None, **_keywords(option))


def _keywords(option: Option) -> dict[str, Any]:
    text = option.about.help
    if option.many:
        text += " (may be repeated)"
    elif option.default not in (None, ""):
        text += f" (default: {('off', 'on')[option.default] if option.kind is bool else option.default})"
    text = text.replace("%", "%%")
    if option.kind is bool:
        return {"action": argparse.BooleanOptionalAction, "help": text}
    metavar = "FILE" if option.about.file or option.about.path else "|".join(option.choices) or _METAVARS[option.kind]
    return {"action": "append" if option.many else "store", "metavar": metavar, "help": text}


def settings_from_args(args: argparse.Namespace) -> Settings:
    given = {
        option.name: option.convert(value, option.flag)
        for option in options_of(Settings)
        if (value := getattr(args, option.name, None)) is not None
    }
    return make_settings(config=args.config, extractors=args.extractors, filters=args.filters, **given)
