"""Media and feature queries. https://drafts.csswg.org/mediaqueries-4/ https://drafts.csswg.org/css-conditional-4/"""

import operator
import re
from collections.abc import Callable

from docproc_browser.css.syntax import MAX_DEPTH, split_on, words_of
from docproc_browser.renderer.css.declarations import parse_declaration
from docproc_browser.renderer.css.memo import remember_short
from docproc_browser.renderer.css.selectors import parse_selectors
from docproc_browser.renderer.css.units import HEIGHT, WIDTH, to_pixels

_RANGES = {
    **dict.fromkeys(("width", "device-width", "inline-size"), WIDTH),
    **dict.fromkeys(("height", "device-height", "block-size"), HEIGHT),
    **dict.fromkeys(("aspect-ratio", "device-aspect-ratio"), WIDTH / HEIGHT),
    "resolution": 1,
    "-webkit-device-pixel-ratio": 1,
    "color": 8,
    "color-index": 0,
    "monochrome": 0,
    "grid": 0,
    "-webkit-transform-3d": 1,
}
_DISCRETE = {
    "orientation": "landscape",
    "hover": "hover",
    "any-hover": "hover",
    "pointer": "fine",
    "any-pointer": "fine",
    "prefers-color-scheme": "light",
    "forced-colors": "none",
    "display-mode": "browser",
    "color-gamut": "srgb",
    "scripting": "enabled",
    "update": "fast",
    "dynamic-range": "standard",
    "overflow-block": "scroll",
    **{f"prefers-{name}": "no-preference" for name in ("contrast", "reduced-motion", "reduced-transparency")},
}
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
_RESOLUTIONS = {"dppx": 1, "x": 1, "dpi": 1 / 96, "dpcm": 2.54 / 96}
_RESOLUTION = re.compile(r"(\d+(?:\.\d+)?|\.\d+)(dppx|x|dpi|dpcm)")

Test = Callable[[str], bool | None]  # None is the standard's "unknown"


@remember_short
def media_matches(text: str) -> bool:
    return not text.strip() or any(_condition(query, _media_term, 0) for query in split_on(text.lower(), ","))


@remember_short
def is_supported(text: str) -> bool:
    return bool(_condition(text, _supports_term, 0))


def _condition(text: str, test: Test, depth: int) -> bool | None:
    words = words_of(" ".join(text.replace(")and", ") and").replace(")or", ") or").split()))
    prefix = words.pop(0).lower() if words and words[0].lower() in ("not", "only") else ""
    joiners = {word.lower() for word in words[1::2]}
    if len(words) % 2 == 0 or joiners not in (set(), {"and"}, {"or"}) or depth > MAX_DEPTH:
        return None
    results = [_term(word, test, depth) for word in words[::2]]
    decisive = "or" in joiners
    if decisive not in results and None in results:
        return None
    return (decisive == (decisive in results)) != (prefix == "not")


def _term(word: str, test: Test, depth: int) -> bool | None:
    inside = word[1:-1].strip()
    is_group = word[0] == "(" and inside.lower().startswith(("(", "not ", "selector("))
    return _condition(inside, test, depth + 1) if is_group else test(word)


def _supports_term(word: str) -> bool | None:
    function, parenthesis, inside = word.removesuffix(")").partition("(")
    if function.lower() == "selector":
        return len(parse_selectors(inside) or []) == 1
    return (not function and parse_declaration(inside, False) is not None) if parenthesis else None


def _media_term(word: str) -> bool | None:
    if word[0] != "(":
        return word in ("all", "screen")
    name, colon, value = (part.strip() for part in word[1:].removesuffix(")").partition(":"))
    if name in _DISCRETE:
        return _DISCRETE[name] == value if colon else _DISCRETE[name] not in ("none", "no-preference")
    if colon:
        comparison = ">=" if "min-" in name else "<=" if "max-" in name else "="
        return _compare([re.sub("m(in|ax)-", "", name), comparison, value])
    return bool(_RANGES[name]) if name in _RANGES else _compare(re.split("([<>]=?|=)", name))


def _compare(pieces: list[str]) -> bool | None:
    parsed = [_quantity(piece.strip()) for piece in pieces[::2]]
    numbers = [number for number in parsed if number is not None]
    if len(numbers) != len(parsed) or len(numbers) < 2:
        return None
    return all(_COMPARISONS[sign](*numbers[index : index + 2]) for index, sign in enumerate(pieces[1::2]))


def _quantity(text: str) -> float | None:
    if text in _RANGES:
        return _RANGES[text]
    if resolution := _RESOLUTION.fullmatch(text):
        return float(resolution[1]) * _RESOLUTIONS[resolution[2]]
    return to_pixels(f"({text.replace('/', ' / ')})")
