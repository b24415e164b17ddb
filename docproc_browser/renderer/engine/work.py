"""The unit in which limits are counted, and what each host service costs in it.

A step is one call or jump in JavaScript. A service is charged for the call and for the bytes that pass through it,
and never by what a cache happened to hold, so one record always takes the same number of steps.
"""

from functools import cache
from typing import NamedTuple

STEPS_PER_MS = 10_000  # about what real pages' scripts take in a millisecond of one server core

TASK_STEPS = 100
CALLBACK_STEPS = 30
GLOBAL_LOOKUP_STEPS = 100
REQUEST_STEPS = 5000

# Of input that does not pass through a call, because Python holds it.
SCRIPT_BYTE_STEPS = 0.7
SHEET_BYTE_STEPS = 3.0
RESPONSE_BYTE_STEPS = 0.05


class Price(NamedTuple):
    call: int
    byte: float  # of the arguments and the result


# By service, or by its module: the CPU that each took on real sites, rounded.
_USUAL = Price(80, 0.3)
_PRICES = {
    "binary": Price(100, 0.1),
    "cookies": Price(800, 1),
    "encoding": Price(100, 0.05),
    "forms": Price(500, 1),
    "frames.create_realm": Price(20_000, 0),
    "interaction": Price(200, 0.5),
    "interaction.reveal_controls": Price(30_000, 0.5),
    "interaction.reveal_named": Price(10_000, 0.5),
    "interaction.reveal_samples": Price(3000, 0.5),
    "intl": Price(200, 1),
    "platform.load": Price(1500, 0),
    "results.frame": Price(500, 0.05),
    "scripts": Price(300, 0.05),
    "selectors": Price(150, 0.5),
    "sheets.candidates": Price(800, 0.5),
    "style": Price(120, 0.7),
    "tree.advance": Price(1000, 0.3),
    "tree.markup": Price(80, 0.05),
    "tree.reveal": Price(800, 0.3),
    "tree.text": Price(80, 0.05),
    "url.parts": Price(300, 0.3),
    "url.with_part": Price(300, 0.3),
    "url_pattern": Price(1000, 1),
    "utf8": Price(60, 0.05),
    "utf8.parse_form": Price(80, 0.5),
    "xml": Price(1000, 1),
}


@cache
def price_of(service: str) -> Price:
    return _PRICES.get(service) or _PRICES.get(service.partition(".")[0], _USUAL)
