"""Puts filters in order and calls their hooks."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from docproc_browser.config.component import Component
from docproc_browser.config.names import unknown
from docproc_browser.config.plugins import installed, load, parameters_for
from docproc_browser.config.settings import Settings
from docproc_browser.filters import Filter, NoRepeat, RequestHeaders, Scope, Statistics
from docproc_browser.filters.base import HOOKS, STOP_CODE, STOP_MARK
from docproc_browser.record.outcome import USER_FAULTS, describe, end
from docproc_browser.resources.messages import FetchError, Request, Response
from docproc_browser.schemas import Document, Status

BUILT_IN = {built_in.name: built_in for built_in in (NoRepeat, RequestHeaders, Scope, Statistics)}


@dataclass(frozen=True)
class NamedFilter:
    """A filter as a sort key sees it."""

    name: str
    weight: float
    filter: Any
    component: Component


class FilterChain:
    def __init__(self, settings: Settings) -> None:
        wanted = list(settings.filters)
        if settings.filtering.installed:
            named = {component.name for component in wanted}
            wanted += [Component(name) for name in sorted(installed("filter")) if name not in named]
        key = load(Component(settings.filter_order or (lambda each: each.weight)), "sort key", {})
        self.members = sorted(map(_resolve, wanted), key=key)
        self._hooks = {
            hook: [
                (member.name, getattr(member.filter, hook))
                # The first filter is outermost: it is called first before a component, and last after it.
                for member in (reversed(self.members) if hook.startswith("after_") else self.members)
                if defines(member.filter, hook)
            ]
            for hook in HOOKS
        }

    def call(self, hook: str, document: Document, *arguments: str) -> bool:
        """Calls a hook that takes the document, in place. False if a filter returned None or failed."""
        for name, method in self._hooks[hook]:
            try:
                result = _checked(method(document, *arguments), Document)
            except USER_FAULTS as error:
                end(document, Status.FAILED, "filter_failed", _failure(name, hook, error, document))
                return False
            if result is None:
                if hook != "before_extractor":
                    end(document, Status.FILTERED, STOP_CODE, f"{name}{STOP_MARK}{hook}")
                return False
            if result is not document:
                document.CopyFrom(result)
        return True

    def around_fetches(self, document: Document) -> "FetchFilters | None":
        if not self._hooks["before_fetch"] and not self._hooks["after_fetch"]:
            return None
        return FetchFilters(self._hooks["before_fetch"], self._hooks["after_fetch"], document)

    def close(self) -> None:
        for member in self.members:
            if hasattr(member.filter, "close"):
                member.filter.close()


@dataclass
class FetchFilters:
    """The fetch hooks for one record. A failure is kept for later, because the page is still loading."""

    before: list[tuple[str, Callable[..., Any]]]
    after: list[tuple[str, Callable[..., Any]]]
    document: Document
    failure: str = ""

    def __call__(self, request: Request, fetch: Callable[[Request], Response]) -> Response:
        for name, method in self.before:
            answer = self._call(name, "before_fetch", method, (request,), Request, Response)
            if isinstance(answer, Response):
                response = answer
                break
            request = answer
        else:
            response = fetch(request)
        for name, method in self.after:
            response = self._call(name, "after_fetch", method, (response, request), Response)
        return response

    def report_failure(self) -> bool:
        """Fails the record if a hook raised, and says whether one did."""
        if self.failure:
            end(self.document, Status.FAILED, "filter_failed", self.failure)
        return bool(self.failure)

    def _call(self, name: str, hook: str, method: Callable[..., Any], arguments: tuple[Any, ...], *kinds: type) -> Any:
        try:
            result = _checked(method(*arguments, self.document), *kinds)
        except FetchError:
            raise
        except USER_FAULTS as error:
            self.failure = self.failure or _failure(name, hook, error, self.document)
            raise FetchError("filter_failed") from None
        if result is None:
            raise FetchError("filtered")
        return result


def defines(candidate: object, hook: str) -> bool:
    method = getattr(candidate, hook, None)
    return callable(method) and getattr(method, "__func__", None) is not getattr(Filter, hook)


def _resolve(component: Component) -> NamedFilter:
    parameters = dict(component.parameters)
    weight = parameters_for(_weigh, replace(component, parameters={"weight": parameters.pop("weight", None)}))["weight"]
    found = load(component, "filter", BUILT_IN)
    if callable(found) and (isinstance(found, type) or not any(defines(found, hook) for hook in HOOKS)):
        arguments = parameters_for(found, replace(component, parameters=parameters))
        try:
            found = found(**arguments)
        except Exception as error:
            raise component.error(f"the filter {component.name} cannot be made: {describe(error)}") from None
    elif parameters:
        raise component.error(f"the filter {component.name} is already made, so it takes no parameter but weight")
    if not any(defines(found, hook) for hook in HOOKS):
        own = [name for name in vars(type(found)) if not name.startswith("_") and callable(getattr(found, name))]
        cause = unknown("hook", own[0], HOOKS) if own else f"it needs one of {', '.join(HOOKS)}"
        raise component.error(f"{component.name} is not a filter: {cause}")
    name = getattr(found, "name", component.target if isinstance(component.target, str) else type(found).__name__)
    return NamedFilter(name, getattr(found, "weight", Filter.weight) if weight is None else weight, found, component)


def _weigh(weight: float | None) -> None:
    """Declares the one parameter that every filter takes."""


def _checked(result: Any, *kinds: type) -> Any:
    if result is not None and not isinstance(result, kinds):
        expected = ", ".join(kind.__name__ for kind in kinds)
        raise TypeError(f"it returned a {type(result).__name__}, not {expected} or None")
    return result


def _failure(name: str, hook: str, error: BaseException, document: Document) -> str:
    return f"{name} failed in {hook}: {describe(error, document.url)}"
