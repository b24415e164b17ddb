"""What Chromium knows of each property. tests/css/record_properties.py regenerates the table."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import orjson

from docproc_browser.renderer.css.memo import remember_short

TABLE = Path(__file__).with_name("properties.json")
WIDE_KEYWORDS = frozenset({"inherit", "initial", "unset", "revert", "revert-layer"})

# Measuring an element or reading its text takes most of these, so they are looked up together.
BOX_PROPERTIES = (
    *("display", "position", "float", "box-sizing", "font-size", "overflow-y", "flex-grow", "left", "top"),
    *("visibility", "flex-direction", "text-transform", "text-wrap-mode", "white-space-collapse"),
    *(f"{limit}{axis}" for limit in ("", "min-", "max-") for axis in ("width", "height")),
    *(
        pattern.format(side)
        for pattern in ("margin-{}", "padding-{}", "border-{}-style", "border-{}-width")
        for side in ("top", "right", "bottom", "left")
    ),
)


class Property(NamedTuple):
    alias: str = ""  # the property that this is another name for
    longhands: tuple[str, ...] = ()
    initial: str = ""  # as computed
    inherited: bool = False
    kinds: str = ""  # of the values that it takes on their own: length, color and so on, and whether negative
    keywords: str = ""


@cache
def properties() -> dict[str, Property]:
    return {name: Property(**row) for name, row in orjson.loads(TABLE.read_bytes()).items()}


def canonical_name(name: str) -> str | None:
    if name.startswith("--"):
        return name
    found = properties().get(name.lower())
    return found and (found.alias or name.lower())


@remember_short
def name_for_attribute(key: str) -> str | None:
    """https://drafts.csswg.org/cssom/#idl-attribute-to-css-property"""
    dashed = re.sub("[A-Z]|^(?=webkit[A-Z])", lambda found: f"-{found[0].lower()}", key)
    if key == "cssFloat":
        return "float"
    return canonical_name(dashed) if dashed in properties() else None


@cache
def attribute_names() -> list[str]:
    return [re.sub("-(.)", lambda found: found[1].upper(), name.lstrip("-")) for name in properties()]


def longhands_of(name: str) -> tuple[str, ...]:
    return (name,) if name.startswith("--") else properties()[name].longhands or (name,)


@cache
def _setters() -> dict[str, list[str]]:
    setters: dict[str, list[str]] = {}
    for name, row in properties().items():
        for longhand in longhands_of(row.alias or name):
            setters.setdefault(longhand, []).append(name)
    return setters


@lru_cache(maxsize=1024)
def names_that_set(longhands: tuple[str, ...]) -> frozenset[str]:
    """In lower case."""
    return frozenset(name for longhand in longhands for name in _setters().get(longhand, [longhand.lower()]))
