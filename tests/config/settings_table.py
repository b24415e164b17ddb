"""The settings table of docs/configuration.md. `python -m tests.config.settings_table` brings it up to date."""

import re
from pathlib import Path

from docproc_browser.config.schema import options_of
from docproc_browser.config.settings import Settings

PAGE = Path(__file__).parents[2] / "docs/configuration.md"
HEAD = "| Python | Flag | XML | Default | Meaning |\n| --- | --- | --- | --- | --- |\n"


def updated(text):
    return re.sub(re.escape(HEAD) + r"(\|.*\n)*", lambda _: HEAD + "".join(map(_row, options_of(Settings))), text)


def _row(option):
    default = "" if option.default in (None, ()) else str(option.default)
    choices = f" ({', '.join(option.choices)})" if option.choices else ""
    meaning = option.about.help.replace("*", "\\*") + choices + " (a list)" * option.many
    cells = [f"`{option.name}`", f"`{option.flag}`", f"`{'/'.join(option.xml_path)}`", default, meaning]
    return f"| {' | '.join(cells)} |\n"


if __name__ == "__main__":
    PAGE.write_text(updated(PAGE.read_text()))
