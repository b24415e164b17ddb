"""Turns ICU's formatted text and its nested fields into the flat lists that the formatToParts methods give."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any, NamedTuple

from docproc_browser.native.icu.api import ffi, icu

Formatted = str | list[dict[str, str]]

DATE, NUMBER, LIST = 1, 2, 3  # UFieldCategory
RANGE_ENDS = (0x1002, 0x1005)  # the categories that mark the two ends of a range of numbers or dates


class Field(NamedTuple):
    category: int
    kind: int
    start: int
    end: int


def text_of(value: Any) -> str:
    size = ffi.new("int *")
    text: str = ffi.unpack(icu.ufmtval_getString(value, size), size[0])
    return text


def fields_of(value: Any) -> list[Field]:
    position = icu.ucfpos_open()
    span = ffi.new("int[2]")
    fields = []
    while icu.ufmtval_nextPosition(value, position):
        icu.ucfpos_getIndexes(position, span, span + 1)
        fields.append(Field(icu.ucfpos_getCategory(position), icu.ucfpos_getField(position), *span))
    return fields


def split(
    text: str, fields: Iterable[Field], name: Callable[[Field], str | None], is_range: bool = False
) -> list[dict[str, str]]:
    """Each character belongs to the innermost field that has a `name`, or else to a literal."""
    units = text.encode("utf-16-le")
    size = len(units) // 2
    types, sources = [("literal", 0)] * size, ["shared"] * size
    for field in sorted(fields, key=lambda field: field.start - field.end):
        width = field.end - field.start
        if field.category in RANGE_ENDS:
            sources[field.start : field.end] = ["endRange" if field.kind else "startRange"] * width
        elif found := name(field):
            types[field.start : field.end] = [(found, field.start)] * width
    parts, start = [], 0
    for ((found, _), source), run in groupby(zip(types, sources, strict=True)):
        end = start + 2 * len(list(run))
        part = {"type": found, "value": units[start:end].decode("utf-16-le")}
        parts.append(part | {"source": source} if is_range else part)
        start = end
    return parts
