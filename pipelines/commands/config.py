"""Print the effective configuration as an XML file."""

import argparse

from docproc_browser.config.flags import add_settings_flags, settings_from_args


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_settings_flags(parser, without=())


def main(args: argparse.Namespace, extra: list[str]) -> int:
    from docproc_browser.browser.chain import Chain
    from docproc_browser.browser.config_writer import write_config

    print(write_config(Chain(settings_from_args(args))))
    return 0
