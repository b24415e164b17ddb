"""Resolves the extractors and filters that the settings name. Building a chain checks it, and starts nothing."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from docproc_browser.config.component import Component
from docproc_browser.config.plugins import load, parameters_for
from docproc_browser.config.settings import Settings
from docproc_browser.errors import UserError
from docproc_browser.extractors.registry import DEFAULT_CHAIN, EXTRACTORS, INTERACTION, SCRIPT, SNAPSHOT, Entry
from docproc_browser.extractors.script import page_scripts
from docproc_browser.filters.chain import FilterChain
from docproc_browser.record.guard import Guard
from docproc_browser.schemas import Document


@dataclass(frozen=True)
class Extractor:
    name: str
    component: Component
    function: Callable[..., Any] | None  # None for a step that only tells Render what to do or keep
    parameters: Mapping[str, Any] = field(default_factory=dict)
    after: tuple[str, ...] = ()  # those of these that are in the chain must come earlier
    requires: tuple[str, ...] = ()  # at least one of these must be in the chain
    built_in: bool = False

    def run(self, document: Document, settings: Settings) -> None:
        """An error in a user's extractor is raised. One in ours becomes a problem of the record."""
        if not self.built_in:
            self._call(document, settings)
            return
        guard = Guard(document, self.name)
        if not self.parameters:  # with them it may stand in a chain twice, and the errors may be its twin's
            guard.forget()
        with guard():
            self._call(document, settings)

    def _call(self, document: Document, settings: Settings) -> None:
        result = self.function(document, settings, **self.parameters) if self.function else None
        if result is not None and result is not document:
            raise TypeError(f"an extractor changes the document in place, but it returned a {type(result).__name__}")


class Chain:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        wanted = DEFAULT_CHAIN if settings.extractors is None else settings.extractors
        self.extractors = tuple(map(resolve_extractor, wanted))
        check_order(self.extractors)
        self.filters = FilterChain(settings)
        names = [extractor.component.target for extractor in self.extractors]
        self.interact = INTERACTION in names
        self.keeps_snapshot = SNAPSHOT in names
        self.scripts = tuple(
            script
            for each in self.extractors
            if each.component.target == SCRIPT
            for script in page_scripts(**each.parameters)
        )

    def __str__(self) -> str:
        filters = ", ".join(f"{member.name} ({member.weight:g})" for member in self.filters.members) or "none"
        return f"extractors: {', '.join(extractor.name for extractor in self.extractors)}; filters: {filters}"


def resolve_extractor(given: Any) -> Extractor:
    """From anything that `Component.of` takes."""
    component = Component.of(given)
    found = load(component, "extractor", EXTRACTORS)
    return _built_in(found, component) if isinstance(found, Entry) else _users(found, component)


def check_order(extractors: Sequence[Extractor]) -> None:
    if not extractors:
        raise UserError("the chain has no extractor")
    names = [extractor.name for extractor in extractors]
    for position, extractor in enumerate(extractors):
        refuse = extractor.component.error
        if any(extractor.component == earlier.component for earlier in extractors[:position]):
            raise refuse(f"the extractor {extractor.name} is in the chain twice")
        if late := [name for name in extractor.after if name in names[position + 1 :]]:
            raise refuse(f"the extractor {extractor.name} must come after {' and '.join(late)}")
        if extractor.requires and set(extractor.requires).isdisjoint(names):
            raise refuse(f"the extractor {extractor.name} needs {' or '.join(extractor.requires)} in the chain")


def _built_in(entry: Entry, component: Component) -> Extractor:
    function = entry.load()
    parameters = parameters_for(function or (lambda document, settings: None), component, skip=2)
    try:
        entry.check(parameters)
    except UserError as error:
        raise component.error(str(error)) from None
    return Extractor(entry.name, component, function, parameters, entry.after, entry.requires, built_in=True)


def _users(function: Any, component: Component) -> Extractor:
    if not callable(function) or isinstance(function, type):
        raise component.error(f"the extractor {component.name} is not a function of (document, settings)")
    needs = getattr(function, "requires", ())
    requires = (needs,) if isinstance(needs, str) else tuple(needs)
    name = component.name.rpartition(":")[2].rpartition(".")[2]
    return Extractor(name, component, function, parameters_for(function, component, skip=2), requires, requires)
