"""Remembers the results of pure functions across pages, within a bound on memory."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

_LONGEST_REMEMBERED = 400


def remember_short(function: F) -> F:
    """Remembers calls whose text arguments are short."""
    remembering = lru_cache(maxsize=2048)(function)

    @wraps(function)
    def choose(*arguments: Any) -> Any:
        length = 0
        for argument in arguments:
            if type(argument) is str:
                length += len(argument)
        return (remembering if length <= _LONGEST_REMEMBERED else function)(*arguments)

    return cast(F, choose)
