"""Names an extractor or a filter, with its parameters."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from docproc_browser.config.schema import split_commas
from docproc_browser.errors import UserError


@dataclass(frozen=True)
class Component:
    target: Any  # a built-in or entry point name, an import path, or the function, class or filter itself
    parameters: Mapping[str, Any] = field(default_factory=dict, hash=False)
    place: str = field(default="", compare=False)  # the file and line that named it, for messages

    @classmethod
    def of(cls, given: Any) -> "Component":
        """From a target, a (target, parameters) pair, or a mapping with the target as "type" among the parameters."""
        match given:
            case Component():
                return given
            case {"type": target, **parameters} | [target, {**parameters}]:
                return cls(target, {str(name): value for name, value in parameters.items()})
            case Mapping() | list() | tuple() | None | int() | float():
                raise UserError(
                    f"{given!r} names no extractor or filter: give a name, (name, parameters) or {{'type': name, ...}}"
                )
        return cls(given)

    @property
    def name(self) -> str:
        if isinstance(self.target, str):
            return self.target
        named = self.target if hasattr(self.target, "__qualname__") else type(self.target)
        return f"{named.__module__}:{named.__qualname__}"

    def error(self, message: str) -> UserError:
        return UserError(f"{self.place}: {message}" if self.place else message)


def components(given: Any) -> tuple[Component, ...]:
    """From a list of anything that `Component.of` takes, or from names joined by commas."""
    if isinstance(given, str):
        given = split_commas(given)
    elif isinstance(given, Mapping) or not isinstance(given, Iterable):
        given = [given]
    return tuple(map(Component.of, given))
