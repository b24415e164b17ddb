"""Declares a setting once, for Python, the flags and the XML file alike."""

from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class About:
    help: str
    xml: str | None = None  # the name in the XML file, where it is not the field's in camel case
    flag: str | None = None  # the flag, where it is not --section-field
    minimum: float | None = None
    file: bool = False  # names a file that must travel to remote workers
    secret: bool = False  # never printed or logged


def setting(
    default: T,
    help: str,
    *,
    xml: str | None = None,
    flag: str | None = None,
    minimum: float | None = None,
    file: bool = False,
    secret: bool = False,
) -> T:
    return field(default=default, metadata={"about": About(help, xml, flag, minimum, file, secret)})
