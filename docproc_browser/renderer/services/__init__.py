"""What the web platform asks of Python. `host("url.resolve", a, b)` calls `resolve(realm, a, b)` in url.py."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import TypeVar

F = TypeVar("F", bound=Callable[..., object])

_services: set[Callable[..., object]] = set()


def service(function: F) -> F:
    _services.add(function)
    return function


@cache
def find_service(name: str) -> Callable[..., object]:
    module, _, function = name.partition(".")
    found: Callable[..., object] = getattr(import_module(f"{__name__}.{module}"), function)
    if found not in _services:
        raise LookupError(name)
    return found
