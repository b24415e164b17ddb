"""Finds the function or class that a component names, and checks the parameters given to it."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from pkgutil import resolve_name
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

from docproc_browser.config.component import Component
from docproc_browser.config.names import unknown
from docproc_browser.config.schema import convert_scalar

_SCALARS = {"bool": bool, "int": int, "float": float}


def installed(kind: str) -> dict[str, str]:
    """The import paths of the extractors or filters that installed packages offer, by name."""
    from importlib.metadata import entry_points

    return {entry.name: f"{entry.module}:{entry.attr}" for entry in entry_points(group=f"docproc_browser.{kind}s")}


def load(component: Component, kind: str, built_in: Mapping[str, Any]) -> Any:
    """What the component names. `kind` is "extractor" or "filter"."""
    name = component.target
    if not isinstance(name, str):
        return name
    if name in built_in:
        return built_in[name]
    offered = {} if ":" in name else installed(kind)
    path = offered.get(name, name)
    if ":" not in path and "." not in path:
        raise component.error(unknown(kind, name, [*built_in, *offered]))
    try:
        return resolve_name(path)
    except Exception as error:  # importing runs the user's module
        raise component.error(f"cannot import the {kind} {name!r}: {type(error).__name__}: {error}") from None


def parameters_for(function: Callable[..., Any], component: Component, *, skip: int = 0) -> dict[str, Any]:
    """The component's parameters as `function` takes them after `skip` arguments. Text becomes the annotated type."""
    signature = inspect.signature(function)
    declared = list(signature.parameters.values())[skip:]
    named = {each.name: each for each in declared if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)}
    open_ended = any(each.kind is each.VAR_KEYWORD for each in declared)
    values = dict(component.parameters)
    for name, value in component.parameters.items():
        if name in named:
            try:
                values[name] = _convert(value, named[name])
            except ValueError as error:
                raise component.error(f"{component.name}: bad value {value!r} for {name}: {error}") from None
        elif not open_ended:
            raise component.error(f"{component.name}: {unknown('parameter', name, named)}")
    try:
        signature.bind(*range(skip), **values)
    except TypeError as error:
        raise component.error(f"{component.name}: {error}") from None
    return values


def _convert(value: Any, parameter: inspect.Parameter) -> Any:
    kind: Any = type(parameter.default) if parameter.annotation is parameter.empty else parameter.annotation
    if get_origin(kind) in (Union, UnionType) and NoneType in get_args(kind):
        kind = None if value is None or len(get_args(kind)) > 2 else get_args(kind)[0]
    if isinstance(kind, str):  # a postponed annotation
        kind = _SCALARS.get(kind)
    if kind in _SCALARS.values():
        return convert_scalar(value, kind)
    if (get_origin(kind) or kind) in (list, tuple, Sequence) and isinstance(value, str):
        return [value]
    return value
