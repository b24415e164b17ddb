"""From specified values to computed ones. https://drafts.csswg.org/css-cascade/#computed"""

import math
import re

from docproc_browser.css.syntax import split_on, words_of
from docproc_browser.renderer.css.memo import remember_short
from docproc_browser.renderer.css.properties import properties
from docproc_browser.renderer.css.units import format_number, to_pixels
from docproc_browser.renderer.css.values import as_rgb

_FONT_SIZES = {
    "xx-small": "9px",
    "x-small": "10px",
    "small": "13px",
    "medium": "16px",
    "large": "18px",
    "x-large": "24px",
    "xx-large": "32px",
    "xxx-large": "48px",
    "smaller": "83.3333%",
    "larger": "120%",
}
_FONT_WEIGHTS = {"normal": "400", "bold": "700", "bolder": "700", "lighter": "100"}
_LINE_WIDTHS = {"thin": "1px", "medium": "3px", "thick": "5px"}
_MILLISECONDS = re.compile(r"(-?\d+(?:\.\d+)?)ms\b")
_RADIANS = {"deg": math.pi / 180, "grad": math.pi / 200, "rad": 1, "turn": math.tau}
_ANGLE = re.compile(r"(-?\d+(?:\.\d+)?)(deg|grad|rad|turn)")

Matrix = tuple[float, ...]  # a to f


@remember_short
def compute(name: str, value: str, font_size: float, root_size: float) -> str:
    """`font_size` is the parent's where the property is font-size itself."""
    kinds = properties()[name].kinds
    if name == "font-weight":
        return _FONT_WEIGHTS.get(value, value)
    if name == "transform":
        matrix = None if value == "none" else transform_matrix(value, font_size)
        return f"matrix({', '.join(format_number(round(part, 9)) for part in matrix)})" if matrix else value
    if "color" in kinds:
        return as_rgb(value) or value
    if "time" in kinds:
        return _MILLISECONDS.sub(lambda found: f"{format_number(float(found[1]) / 1000)}s", value)
    if "length" not in kinds or value[-1].isdigit():
        return value
    value = (_FONT_SIZES if name == "font-size" else _LINE_WIDTHS).get(value, value)
    pixels = to_pixels(value, font_size, font_size if name in ("font-size", "line-height") else None, root_size)
    return value if pixels is None else f"{format_number(pixels)}px"


def transform_matrix(value: str, font_size: float) -> Matrix | None:
    """The product of a list of transforms, seen flat. None where it needs a layout or is not such a list."""
    a, b, c, d, e, f = 1.0, 0.0, 0.0, 1.0, 0.0, 0.0
    for word in words_of(value):
        name, _, inside = word.removesuffix(")").partition("(")
        parsed = [_argument(each, font_size) for each in split_on(inside, ",")]
        arguments = [each for each in parsed if each is not None]
        step = _step(name, arguments) if len(arguments) == len(parsed) else None
        if step is None:
            return None
        g, h, i, j, k, m = step
        a, b, c, d, e, f = (
            a * g + c * h,
            b * g + d * h,
            a * i + c * j,
            b * i + d * j,
            a * k + c * m + e,
            b * k + d * m + f,
        )
    return a, b, c, d, e, f


def _argument(text: str, font_size: float) -> float | None:
    angle = _ANGLE.fullmatch(text)
    return float(angle[1]) * _RADIANS[angle[2]] if angle else to_pixels(text, font_size)


def _step(name: str, arguments: list[float]) -> Matrix | None:
    x, y = [*arguments, arguments[0] if name.startswith("scale") else 0][:2]
    return {
        "matrix": tuple(arguments) if len(arguments) == 6 else None,
        **dict.fromkeys(("translate", "translate3d", "translateX"), (1, 0, 0, 1, x, y)),
        "translateY": (1, 0, 0, 1, 0, x),
        "translateZ": (1, 0, 0, 1, 0, 0),
        **dict.fromkeys(("scale", "scale3d"), (x, 0, 0, y, 0, 0)),
        "scaleX": (x, 0, 0, 1, 0, 0),
        "scaleY": (1, 0, 0, x, 0, 0),
        **dict.fromkeys(("rotate", "rotateZ"), (math.cos(x), math.sin(x), -math.sin(x), math.cos(x), 0, 0)),
        **dict.fromkeys(("skew", "skewX"), (1, math.tan(y), math.tan(x), 1, 0, 0)),
        "skewY": (1, math.tan(x), 0, 1, 0, 0),
    }.get(name)
