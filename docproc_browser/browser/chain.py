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


@dataclass(frozen=True)
class Extractor:
    name: str
    component: Component
    built_in: Entry | None
    function: Callable[..., Any] | None  # a user's
    parameters: Mapping[str, Any] = field(default_factory=dict)
    after: tuple[str, ...] = ()  # those of these that are in the chain must come earlier
    requires: tuple[str, ...] = ()  # at least one of these must be in the chain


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
    if not isinstance(found, Entry):
        return _users(found, component)
    return Extractor(found.name, component, found, None, found.check(component), found.after, found.requires)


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


def _users(function: Any, component: Component) -> Extractor:
    if not callable(function) or isinstance(function, type):
        raise component.error(f"the extractor {component.name} is not a function of (document, settings)")
    needs = getattr(function, "requires", ())
    requires = (needs,) if isinstance(needs, str) else tuple(needs)
    name = component.name.rpartition(":")[2].rpartition(".")[2]
    return Extractor(name, component, None, function, parameters_for(function, component, skip=2), requires, requires)
