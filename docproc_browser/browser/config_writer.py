"""Writes settings as an XML configuration file."""

import re
from dataclasses import fields, is_dataclass
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from docproc_browser.browser.chain import Chain
from docproc_browser.config.component import Component
from docproc_browser.config.schema import options_of
from docproc_browser.config.settings import Settings
from docproc_browser.config.xml_reader import ROOT, SORT_KEY

HIDDEN = "(hidden)"
_CREDENTIALS = re.compile(r"(?<=://)[^/@\s]*@")


def write_config(chain: Chain) -> str:
    """Every setting and the resolved chain, with secrets hidden."""
    settings = chain.settings
    root = Element(ROOT)
    for option in options_of(Settings):
        value = option.value_in(settings)
        if value is not None:
            parent = _element_at(root, option.xml_path[:-1])
            for item in value if option.many else [value]:
                SubElement(parent, option.xml_path[-1], value=HIDDEN if option.about.secret else _text(item))
    if settings.filter_order:
        SubElement(_element_at(root, SORT_KEY[:-1]), SORT_KEY[-1], value=Component(settings.filter_order).name)
    for extractor in chain.extractors:
        _add(_element_at(root, ("pipeline",)), "extractor", extractor.component, set())
    for member in chain.filters.members:
        declared = fields(member.filter) if is_dataclass(member.filter) else ()
        secrets = {each.name for each in declared if each.metadata.get("secret")}
        _add(_element_at(root, ("filters",)), "filter", member.component, secrets)
    indent(root)
    return tostring(root, encoding="unicode")


def _add(parent: Element, tag: str, component: Component, secrets: set[str]) -> None:
    element = SubElement(parent, tag, name=component.name)
    for name, value in component.parameters.items():
        for item in value if isinstance(value, list | tuple) else [value]:
            SubElement(element, "parameter", name=name, value=HIDDEN if name in secrets else _text(item))


def _element_at(element: Element, path: tuple[str, ...]) -> Element:
    for tag in path:
        found = element.find(tag)
        element = SubElement(element, tag) if found is None else found
    return element


def _text(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else _CREDENTIALS.sub(f"{HIDDEN}@", str(value))
