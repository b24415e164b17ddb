"""Declares a setting once, for Python, the flags and the XML file alike."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class About:
    help: str
    xml: str | None = None  # the name in the XML file, or a path from its root; by default the field's in camel case
    flag: str | None = None  # the flag, where it is not --section-field
    minimum: float | None = None
    maximum: float | None = None
    check: Callable[[Any], object] | None = None  # raises for a bad value, or for a bad item of a list
    file: bool = False  # names one file, which must travel to remote workers
    path: bool = False  # names files that stay where they are
    commas: bool = False  # a list whose items hold no comma, so one string may give several
    secret: bool = False  # never printed or logged
    neutral: bool = False  # cannot change a result, so the fingerprint ignores it


def setting(default: T, help: str, **about: Any) -> T:
    """A dataclass field. The keywords are those of `About`."""
    declared = About(help, **about)
    return field(default=default, repr=not declared.secret, metadata={"about": declared})
