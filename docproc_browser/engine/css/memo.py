"""Remembers the results of pure functions across pages, within a bound on memory."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

_LONGEST_REMEMBERED = 400


def remember_short(function: F) -> F:
    """For functions whose first argument is a page's text."""
    remembering = lru_cache(maxsize=2048)(function)

    @wraps(function)
    def choose(text: str, *rest: Any) -> Any:
        return (remembering if len(text) <= _LONGEST_REMEMBERED else function)(text, *rest)

    return cast(F, choose)
