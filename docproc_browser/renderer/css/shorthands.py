"""Takes shorthands apart and puts them together. https://drafts.csswg.org/css-cascade/#shorthand"""

import re

from docproc_browser.css.syntax import split_on, words_of
from docproc_browser.renderer.css.properties import WIDE_KEYWORDS, longhands_of, properties
from docproc_browser.renderer.css.values import normalize

Longhands = dict[str, str]

_REPEATING = re.compile(  # a missing value repeats that of the opposite side
    r"(scroll-)?(margin|padding)(-block|-inline)?|inset(-block|-inline)?|border(-block|-inline)?-(width|style|color)"
    r"|border-(radius|spacing)|overflow|overscroll-behavior|gap|place-\w+"
)
_SLASHED = frozenset({"grid-area", "grid-row", "grid-column", "container", "grid-template"})
_LAYERED = frozenset({"transition", "animation", "background", "mask"})
_WHITE_SPACE = {
    "normal": ("collapse", "wrap"),
    "nowrap": ("collapse", "nowrap"),
    "pre": ("preserve", "nowrap"),
    "pre-wrap": ("preserve", "wrap"),
    "pre-line": ("preserve-breaks", "wrap"),
    "break-spaces": ("break-spaces", "wrap"),
}
_FLEX = {"none": "0 0 auto", "auto": "1 1 auto"}
_SIDES = ("top", "right", "bottom", "left")


def expand(name: str, value: str, quirks: bool) -> tuple[str, Longhands] | None:
    """The value as it is written back, and the longhands that it sets. None where it is invalid."""
    longhands = longhands_of(name)
    if value.lower() in WIDE_KEYWORDS:
        return value.lower(), dict.fromkeys(longhands, value.lower())
    if name == "white-space" and value.lower() in _WHITE_SPACE:
        return value.lower(), dict(zip(longhands, _WHITE_SPACE[value.lower()], strict=True))
    value = " ".join(value.split())
    if _REPEATING.fullmatch(name):
        parts = _repeat(longhands, words_of(split_on(value, "/")[0]), quirks)
    elif name in _SLASHED:
        parts = _in_order(longhands, split_on(value, "/"), quirks)
    elif name == "flex":
        parts = _flex(value)
    elif name == "font":
        parts = _font(value)
    else:
        return _layers(name, value)
    if parts is None:
        return None
    parts = {longhand: parts.get(longhand, "initial") for longhand in longhands}
    return (value if name == "font" or "/" in value else compose(name, parts)), parts


def compose(name: str, parts: Longhands) -> str:
    """`parts` has a value for each longhand."""
    values = [parts[longhand] for longhand in longhands_of(name)]
    if len(set(values)) == 1 and values[0] in WIDE_KEYWORDS:
        return values[0]
    if _REPEATING.fullmatch(name):
        while len(values) > 1 and values[-1] == values[max(len(values) - 3, 0)]:
            values.pop()
    elif name == "white-space":
        return next((word for word, pair in _WHITE_SPACE.items() if list(pair) == values), " ".join(values))
    elif name == "border":
        sides = {compose(f"border-{side}", parts) for side in _SIDES}
        return sides.pop() if len(sides) == 1 else ""
    elif name == "font":
        leading = [parts[each] for each in ("font-style", "font-weight") if parts[each] not in ("normal", "400")]
        height = [] if parts["line-height"] == "normal" else ["/", parts["line-height"]]
        values = [*leading, parts["font-size"], *height, parts["font-family"]]
    return (" / " if name in _SLASHED else " ").join(value for value in values if value != "initial")


def _in_order(longhands: tuple[str, ...], words: list[str], quirks: bool = False) -> Longhands | None:
    parts = {name: normalize(name, word, quirks) or "" for name, word in zip(longhands, words, strict=False)}
    return parts if len(words) <= len(longhands) and all(parts.values()) else None


def _repeat(longhands: tuple[str, ...], words: list[str], quirks: bool) -> Longhands | None:
    while 0 < len(words) < len(longhands):
        words.append(words[max(len(words) - 2, 0)])
    return _in_order(longhands, words, quirks) or None


def _flex(value: str) -> Longhands | None:
    words = words_of(_FLEX.get(value.lower(), value))
    factors = [word for word in words if normalize("flex-grow", word) and "(" not in word][:2]
    for factor in factors:
        words.remove(factor)
    return _in_order(longhands_of("flex"), [*[*factors, "1", "1"][:2], *(words or ["0%"])])


def _font(value: str) -> Longhands | None:
    words = words_of(" / ".join(split_on(value, "/")))
    parts = dict.fromkeys(("font-style", "font-weight", "line-height"), "normal")
    for index, word in enumerate(words[:-1]):
        if size := normalize("font-size", word):
            rest = words[index + 1 :]
            if rest[0] == "/" and len(rest) > 2:
                parts["line-height"], rest = normalize("line-height", rest[1]) or "normal", rest[2:]
            return {**parts, "font-size": size, "font-family": " ".join(rest)}
        parts.update(
            {name: word for name in ("font-style", "font-weight") if word != "normal" and normalize(name, word)}
        )
    return None


def _layers(name: str, value: str) -> tuple[str, Longhands] | None:
    """Shorthands whose components come in any order."""
    longhands = longhands_of("border-top" if name == "border" else name)
    layers, written = [], []
    for layer in split_on(value, ",") if name in _LAYERED else [value]:
        parts: Longhands = {}
        words = []
        for word in words_of(" / ".join(split_on(layer, "/"))):
            claimed = word if word == "/" else _claim(longhands, word, parts)
            if claimed is None and not parts:
                return None
            words.append(claimed or word)
        layers.append(parts)
        written.append(" ".join(words))
    if not all(written):
        return None
    result = {each: _join_layers(name, each, layers) for each in longhands}
    if name == "border":
        result = {each: result.get(re.sub("right|bottom|left", "top", each), "initial") for each in longhands_of(name)}
    return ", ".join(written), result


def _claim(longhands: tuple[str, ...], word: str, parts: Longhands) -> str | None:
    """Gives a component to the first free longhand that takes it. One that takes any name comes last."""
    for longhand in sorted(longhands, key=lambda each: "name" in properties()[each].kinds):
        if longhand not in parts and (value := normalize(longhand, word)):
            parts[longhand] = value
            return value
    return None


def _join_layers(shorthand: str, longhand: str, layers: list[Longhands]) -> str:
    if longhand == "background-color":
        layers = layers[-1:]
    missing = properties()[longhand].initial if shorthand in ("transition", "animation") or layers[1:] else "initial"
    return ", ".join(layer.get(longhand, missing) for layer in layers)
