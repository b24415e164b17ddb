"""Lists the settings that the dataclasses declare, and checks values against them."""

import math
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cache, reduce
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from docproc_browser.config.field import About
from docproc_browser.config.names import unknown
from docproc_browser.errors import UserError

T = TypeVar("T")

_BOOLEANS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
_EXPECTED = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}
# FAST ESP's nesting. Other sections stand directly below the root.
_XML_SECTIONS = {"javascript": ("browser", "javascript"), "flash": ("browser", "flash")}


@dataclass(frozen=True)
class Option:
    """One setting: where it lives, what it is called and what it takes."""

    path: tuple[str, ...]
    about: About
    default: Any
    kind: type  # of the value, or of each item
    choices: tuple[str, ...]
    optional: bool
    many: bool

    @property
    def name(self) -> str:
        return ".".join(self.path)

    @property
    def flag(self) -> str:
        return self.about.flag or "--" + "-".join(self.path).replace("_", "-")

    @property
    def xml_path(self) -> tuple[str, ...]:
        if self.about.xml and "/" in self.about.xml:
            return tuple(self.about.xml.split("/"))
        section, *between, last = (re.sub("_(.)", lambda word: word[1].upper(), name) for name in self.path)
        return (*_XML_SECTIONS.get(section, (section,)), *between, self.about.xml or last)

    def value_in(self, settings: object) -> Any:
        return reduce(getattr, self.path, settings)

    def convert(self, value: Any, place: str) -> Any:
        """The value in its declared type. Text is read as a user would type it. A bad one is an error at `place`."""
        if self.optional and value in (None, ""):
            return None
        if not self.many:
            return self._convert_item(value, place)
        items = list(value) if isinstance(value, list | tuple) else [value]
        if self.about.commas:
            items = [part for item in items for part in (split_commas(item) if isinstance(item, str) else [item])]
        return tuple(self._convert_item(item, place) for item in items)

    def _convert_item(self, given: Any, place: str) -> Any:
        try:
            value = convert_scalar(given, self.kind)
            return self._choose(value) if self.choices else self._check(value)
        except (ValueError, re.error) as error:
            hidden = self.about.secret or self.choices
            raise UserError(f"{place}: {error}" if hidden else f"{place}: bad value {given!r}: {error}") from None

    def _choose(self, value: str) -> str:
        for choice in self.choices:
            if choice.lower() == value.strip().lower():
                return choice
        raise ValueError(f"{unknown('value', value, self.choices)} (of {', '.join(self.choices)})")

    def _check(self, value: Any) -> Any:
        about = self.about
        if self.many and value == "":
            raise ValueError("it is empty")
        if about.minimum is not None and value < about.minimum:
            raise ValueError(f"the least is {about.minimum}")
        if about.maximum is not None and value > about.maximum:
            raise ValueError(f"the most is {about.maximum}")
        if about.check:
            about.check(value)
        return value


def split_commas(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def convert_scalar(value: Any, kind: type) -> Any:
    """`value` as a bool, int, float or str. Raises ValueError."""
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    try:
        if isinstance(value, str) and kind is not str:
            value = _BOOLEANS[value.strip().lower()] if kind is bool else float(value)
        if kind in (int, float) and type(value) in (int, float) and math.isfinite(value) and kind(value) == value:
            return kind(value)
        if kind in (bool, str) and isinstance(value, kind):
            return value
    except (KeyError, ValueError, OverflowError):
        pass
    raise ValueError(f"expected {_EXPECTED[kind]}")


@cache
def options_of(settings_class: type) -> tuple[Option, ...]:
    return tuple(_walk(settings_class, ()))


def _walk(section: type, path: tuple[str, ...]) -> Iterator[Option]:
    hints = get_type_hints(section)
    for field in fields(section):
        hint = hints[field.name]
        if isinstance(hint, type) and is_dataclass(hint):
            yield from _walk(hint, (*path, field.name))
        elif "about" in field.metadata:
            optional = get_origin(hint) in (Union, UnionType)
            if optional:
                (hint,) = (member for member in get_args(hint) if member is not NoneType)
            many = get_origin(hint) is tuple
            if many:
                hint = get_args(hint)[0]
            choices = get_args(hint) if get_origin(hint) is Literal else ()
            kind = str if choices else hint
            yield Option((*path, field.name), field.metadata["about"], field.default, kind, choices, optional, many)


def with_values(section: T, values: Mapping[tuple[str, ...], Any]) -> T:
    """A copy of a settings dataclass with the value at each path replaced."""
    return replace(section, **changed_fields(section, values))  # type: ignore[type-var]


def changed_fields(section: object, values: Mapping[tuple[str, ...], Any]) -> dict[str, Any]:
    changes = {path[0]: value for path, value in values.items() if len(path) == 1}
    for name in {path[0] for path in values if len(path) > 1}:
        below = {path[1:]: value for path, value in values.items() if path[0] == name and len(path) > 1}
        changes[name] = with_values(changes.get(name, getattr(section, name)), below)
    return changes
