"""Lengths in pixels, on the one screen that every page sees. https://drafts.csswg.org/css-values-4/#lengths"""

import math
import re

from docproc_browser.css.syntax import MAX_DEPTH, split_on, words_of

WIDTH, HEIGHT = 1280, 720  # as in web/cssom-view/viewport.js
FONT_SIZE = 16

_OF_VIEWPORT = {"w": WIDTH, "i": WIDTH, "max": WIDTH, "h": HEIGHT, "b": HEIGHT, "min": HEIGHT}
PIXELS = {
    "px": 1,
    "in": 96,
    "cm": 96 / 2.54,
    "mm": 96 / 25.4,
    "q": 96 / 101.6,
    "pt": 4 / 3,
    "pc": 16,
    "rem": FONT_SIZE,
    **{kind + axis: size / 100 for kind in ("v", "sv", "lv", "dv", "cq") for axis, size in _OF_VIEWPORT.items()},
}
_OF_FONT = {"em": 1, "ex": 0.5, "ch": 0.5, "lh": 1.15}
_QUANTITY = re.compile(r"([+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?)([a-z%]*)")
_CALL = re.compile(r"(calc|-webkit-calc|min|max|clamp|)\((.*)\)")


def format_number(number: float) -> str:
    return f"{min(max(number, -3.40282e38), 3.40282e38) + 0.0:.6g}"


def to_pixels(
    text: str, font_size: float = FONT_SIZE, whole: float | None = None, root_size: float = FONT_SIZE
) -> float | None:
    """A length, number or calculation. Percentages are of `whole`."""
    units = {**PIXELS, **{unit: share * font_size for unit, share in _OF_FONT.items()}, "rem": root_size, "": 1}
    if whole is not None:
        units["%"] = whole / 100
    try:
        pixels = _evaluate(text, units, 0)
    except (LookupError, ValueError, ZeroDivisionError):
        return None
    return pixels if math.isfinite(pixels) else None


def _evaluate(text: str, units: dict[str, float], depth: int) -> float:
    if quantity := _QUANTITY.fullmatch(text):
        return float(quantity[1]) * units[quantity[2]]
    call = _CALL.fullmatch(text)
    if not call or depth > MAX_DEPTH:
        raise ValueError(text)
    arguments = [_sum(words_of(argument), units, depth + 1) for argument in split_on(call[2], ",")]
    if call[1] == "clamp":
        return max(arguments[0], min(arguments[1], arguments[2]))
    return max(arguments) if call[1] == "max" else min(arguments)


def _sum(words: list[str], units: dict[str, float], depth: int) -> float:
    terms: list[float] = []
    for operator, word in zip(["+", *words[1::2]], words[::2], strict=True):
        operand = _evaluate(word, units, depth)
        if operator in ("*", "/"):
            terms[-1] *= operand if operator == "*" else 1 / operand
        else:
            terms.append({"+": operand, "-": -operand}[operator])
    return sum(terms)
