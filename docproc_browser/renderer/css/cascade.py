"""A document's style sheets, and the order of their declarations. https://drafts.csswg.org/css-cascade-5/#cascade-sort"""

import math
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from docproc_browser.css.defaults import USER_AGENT_SHEET
from docproc_browser.lru import SizedCache
from docproc_browser.renderer.css.declarations import Cascaded, cascaded
from docproc_browser.renderer.css.sheet import Layer, Sheet

# By whether the author wrote it and whether it is important. Those of the style attribute lie in between.
_WEIGHTS = {(False, False): 10, (True, False): 20, (True, True): 40, (False, True): 50}

Candidate = tuple[str, dict[str, Cascaded]]  # a selector, or "" where it surely matches, and values by longhand

_remembered: SizedCache[list[Candidate]] = SizedCache(4 << 20)


class Subject(NamedTuple):
    tag: str
    id: str
    classes: str
    lineage: str  # holds the ids and classes of all ancestors; empty where they are not known


class Placed(NamedTuple):
    """A sheet as one document uses it."""

    sheet: Sheet
    layer: Layer  # that of the rule that imported it


@cache
def user_agent_sheet() -> Sheet:
    return Sheet(USER_AGENT_SHEET)


def candidates(sheets: list[Placed], longhands: tuple[str, ...], target: str, subject: Subject) -> list[Candidate]:
    """The rules that could apply, weakest first."""
    key = (tuple((sheet.digest, layer) for sheet, layer in sheets), longhands, target, subject)
    found = _remembered.get(key)
    if found is None:
        found = _sort_and_merge(sheets, longhands, target, subject)
        size = 500 + 100 * len(sheets) + sum(map(len, subject)) + sum(200 * len(values) for _, values in found)
        _remembered.put(key, found, size)
    return found


def _sort_and_merge(sheets: list[Placed], longhands: tuple[str, ...], target: str, subject: Subject) -> list[Candidate]:
    own = ["*", subject.tag, f"#{subject.id}", *(f".{name}" for name in subject.classes.split())]
    keys = dict.fromkeys(name.lower() for name in own)
    lineage = subject.lineage.lower()
    ranks = _rank_layers(sheets)
    ranked = []
    for position, (sheet, outer) in enumerate([Placed(user_agent_sheet(), ()), *sheets]):
        for entry in sheet.entries(longhands, keys):
            if entry.target == target and (entry.ancestor in lineage or not lineage):
                layer = outer + entry.layer
                rank = [*(ranks[layer[: length + 1]] for length in range(len(layer))), math.inf]
                selector = "" if entry.selector in own else entry.selector
                for declaration in entry.declarations:
                    weight = _WEIGHTS[position > 0, declaration.important]
                    layer_rank = [-each for each in rank] if declaration.important else rank
                    ranked.append(
                        ((weight, layer_rank, entry.specificity, position, entry.order), selector, declaration)
                    )
    merged: list[Candidate] = []
    for (weight, *_), selector, declaration in sorted(ranked, key=itemgetter(0)):
        if not merged or merged[-1][0] != selector:
            merged.append((selector, {}))
        merged[-1][1].update(
            {name: cascaded(declaration, name, weight) for name in declaration.longhands if name in longhands}
        )
    return [candidate for candidate in merged if candidate[1]]


def _rank_layers(sheets: list[Placed]) -> dict[Layer, int]:
    ranks: dict[Layer, int] = {}
    for sheet, outer in sheets:
        if outer or sheet.layers:
            for layer in [outer, *(outer + inner for inner in sheet.layers)]:
                for length in range(len(layer)):
                    ranks.setdefault(layer[: length + 1], len(ranks))
    return ranks
