"""Checks values and writes them as Chromium does. https://drafts.csswg.org/cssom/#serializing-css-values

A value of one component is held to its property's grammar. Longer ones are accepted unless they are plainly broken.
"""

import re
from typing import Any

import tinycss2
from tinycss2.color4 import Color, parse_color
from tinycss2.serializer import serialize_string_value

from docproc_browser.css.syntax import MAX_DEPTH
from docproc_browser.renderer.css.properties import WIDE_KEYWORDS, properties
from docproc_browser.renderer.css.units import PIXELS, format_number

_KINDS_OF_UNITS = {
    **dict.fromkeys([*PIXELS, "em", "ex", "ch", "lh"], "length"),
    **dict.fromkeys(["s", "ms"], "time"),
    **dict.fromkeys(["deg", "rad", "grad", "turn"], "angle"),
}
_COLOR_FUNCTION = re.compile("rgba?|hsla?|hwb|(ok)?l(ab|ch)|color|color-mix|light-dark")
_IMAGE_FUNCTION = re.compile("url|.*gradient|.*image-set")
_MATH_FUNCTION = re.compile("(-webkit-)?calc|min|max|clamp|round|mod|rem|abs|fit-content|calc-size|anchor(-size)?")
_SYSTEM_COLOR = re.compile(
    "canvas(text)?|(link|visited|active|gray)text|button(face|text|border)|(field|highlight|mark|window)(text)?"
)
_OTHER_VENDOR = re.compile("-(moz|ms|o|khtml)-")
_CAPITAL_AXIS = re.compile("(?:(?<=translate)|(?<=scale)|(?<=rotate)|(?<=skew))[xyz]$")
_SUBSTITUTION = re.compile(r"\b(?:var|env)\(", re.IGNORECASE)


class _InvalidError(Exception):
    pass


def has_substitution(value: str) -> bool:
    return "(" in value and _SUBSTITUTION.search(value) is not None


def normalize(longhand: str, value: str, quirks: bool = False) -> str | None:
    """None where the property does not take the value."""
    if value.lower() in WIDE_KEYWORDS:
        return value.lower()
    row = properties()[longhand]
    kinds = row.kinds.split()
    nodes = _significant(tinycss2.parse_component_value_list(value))
    takes_pixels = "length" in kinds and "integer" not in kinds
    if len(nodes) == 1 and nodes[0].type == "number" and takes_pixels and (quirks or nodes[0].value == 0):
        return normalize(longhand, f"{nodes[0].representation}px")
    if not nodes or (len(nodes) == 1 and not _accepts(kinds, row.keywords, nodes[0])):
        return None
    try:
        return _write(nodes, 0, "name" in kinds, takes_pixels or longhand.endswith("shadow"))
    except _InvalidError:
        return None


def _significant(nodes: list[Any]) -> list[Any]:
    return [node for node in nodes if node.type not in ("whitespace", "comment")]


def _accepts(kinds: list[str], keywords: str, node: Any) -> bool:
    if node.type in ("number", "percentage", "dimension") and node.value < 0 and "negative" not in kinds:
        return False
    match node.type:
        case "ident":
            word = node.lower_value
            is_color = "color" in kinds and bool(parse_color(node) or _SYSTEM_COLOR.fullmatch(word))
            return is_color or "name" in kinds or word in keywords.split()
        case "number":
            return "number" in kinds or (node.is_integer and "integer" in kinds)
        case "dimension":
            return _KINDS_OF_UNITS.get(node.lower_unit) in kinds or node.lower_unit == "fr"
        case "hash":
            return "color" in kinds
        case "url":
            return "image" in kinds
        case "function":
            return _accepts_function(kinds, node.lower_name) and (bool(node.arguments) or "color" not in kinds)
    return node.type in kinds


def _accepts_function(kinds: list[str], name: str) -> bool:
    if _COLOR_FUNCTION.fullmatch(name):
        return "color" in kinds
    if _IMAGE_FUNCTION.fullmatch(name):
        return "image" in kinds
    if _MATH_FUNCTION.fullmatch(name):
        return not {"length", "integer", "time", "angle"}.isdisjoint(kinds)
    if name in ("cubic-bezier", "steps", "linear"):
        return "easing" in kinds
    return name in ("repeat", "minmax") or {"color", "time", "length"}.isdisjoint(kinds)


def _write(nodes: list[Any], depth: int, keeps_case: bool, zero_is_length: bool) -> str:
    if depth > MAX_DEPTH:
        raise _InvalidError
    words = [_write_node(node, depth, keeps_case, zero_is_length) for node in nodes]
    return "".join(word if word == "," or index == 0 else f" {word}" for index, word in enumerate(words))


def _write_node(node: Any, depth: int, keeps_case: bool, zero_is_length: bool) -> str:
    match node.type:
        case "ident" if keeps_case:
            return str(node.serialize())
        case "ident" if not node.lower_value.startswith(("nan", "undefined", "null")):
            return str(node.serialize()).lower()
        case "number" if node.value == 0 and zero_is_length:
            return "0px"
        case "number":
            return str(node.int_value) if node.is_integer else format_number(node.value)
        case "percentage":
            return f"{format_number(node.value)}%"
        case "dimension":
            return f"{format_number(node.value)}{node.lower_unit}"
        case "string":
            return f'"{serialize_string_value(node.value)}"'
        case "url":
            return f'url("{serialize_string_value(node.value)}")'
        case "hash" | "function" if color := as_rgb(node):
            return color
        case "function" if not _OTHER_VENDOR.match(node.lower_name):
            name = _CAPITAL_AXIS.sub(lambda axis: axis[0].upper(), node.lower_name)
            inside = _write(_significant(node.arguments), depth + 1, keeps_case, name.startswith("translate"))
            return f"{name}({inside})"
        case "() block" | "[] block":
            return f"{node.type[0]}{_write(_significant(node.content), depth + 1, True, False)}{node.type[1]}"
        case "literal" if node.value in (",", "/", "+", "-", "*"):
            return str(node.value)
    raise _InvalidError


def as_rgb(token: Any) -> str | None:
    """A colour in the form that Chromium gives to all those of the sRGB space."""
    try:
        color = parse_color(token)
    except (ValueError, OverflowError):  # tinycss2 does not expect an empty color() or an infinite number
        return None
    if not isinstance(color, Color) or color.space not in ("srgb", "hsl", "hwb"):
        return None
    channels = ", ".join(str(int(min(1, max(0, part or 0)) * 255 + 0.5)) for part in color.to("srgb").coordinates)
    return f"rgb({channels})" if color.alpha == 1 else f"rgba({channels}, {format_number(round(color.alpha, 3))})"
