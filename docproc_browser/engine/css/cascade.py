"""A document's style sheets, and the order of their declarations. https://drafts.csswg.org/css-cascade-5/#cascade-sort"""

import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

from docproc_browser.engine.css.declarations import cascaded
from docproc_browser.engine.css.sheet import Entry, Layer, Sheet

# The weights of origins and importance. web/css/cascade.js puts shadow trees and the style attribute in between.
USER_AGENT, AUTHOR, AUTHOR_IMPORTANT, USER_AGENT_IMPORTANT = 10, 20, 40, 50


class Placed(NamedTuple):
    """A sheet as one document uses it."""

    sheet: Sheet
    layer: Layer  # that of the rule that imported it


@cache
def user_agent_sheet() -> Sheet:
    return Sheet(Path(__file__).with_name("user-agent.css").read_text("utf-8"))


def candidates(
    sheets: list[Placed], longhand: str, target: str, keys: list[str]
) -> list[tuple[str, str, int, str, str]]:
    """Strongest first: the selector, a name that an ancestor has, the weight, the value and its property."""
    ranks = _rank_layers(sheets)
    found: list[tuple[int, list[float], int, int, int, Entry]] = []
    for position, (sheet, outer) in enumerate([Placed(user_agent_sheet(), ()), *sheets]):
        for entry in sheet.entries(longhand, keys):
            if entry.target == target:
                layer = outer + entry.layer
                rank = [*(ranks[layer[: length + 1]] for length in range(len(layer))), math.inf]
                weight = AUTHOR if position else USER_AGENT
                if entry.declaration.important:
                    weight, rank = AUTHOR_IMPORTANT if position else USER_AGENT_IMPORTANT, [-each for each in rank]
                found.append((weight, rank, entry.specificity, position, entry.order, entry))
    found.sort(key=lambda row: row[:-1], reverse=True)
    return [(each.selector, each.ancestor, weight, *cascaded(each.declaration, longhand)) for weight, *_, each in found]


def _rank_layers(sheets: list[Placed]) -> dict[Layer, int]:
    ranks: dict[Layer, int] = {}
    for sheet, outer in sheets:
        if outer or sheet.layers:
            for layer in [outer, *(outer + inner for inner in sheet.layers)]:
                for length in range(len(layer)):
                    ranks.setdefault(layer[: length + 1], len(ranks))
    return ranks
