"""Reads the XML configuration file."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from docproc_browser.config.component import Component
from docproc_browser.config.files import beside, load_bytes, load_text
from docproc_browser.config.names import unknown
from docproc_browser.config.schema import Option, options_of
from docproc_browser.config.settings import Settings
from docproc_browser.errors import UserError

Path = tuple[str, ...]
Element = etree._Element

ROOT = "config"
# Each list of components: its element, the element of one item, and the field of Settings.
_LISTS = (("pipeline", "extractor", "extractors"), ("filters", "filter", "filters"))
SORT_KEY = ("filters", "sortKey")
_VALUE_ATTRIBUTES = ("value", "src")
_SWITCH = "enabled"  # a section that has this setting can be given its value directly


def read_config(name: str) -> dict[Path, Any]:
    """The values that the file gives, by their path in Settings."""
    data = load_bytes(name)
    parser = etree.XMLParser(remove_comments=True, remove_pis=True, resolve_entities="internal")  # type: ignore[arg-type]
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise UserError(f"{name}:{error.lineno}: not well-formed XML: {error.msg}") from None
    reader = _Reader(name, data)
    # The root's name is free, and a file may hold a single section.
    is_section = _tag(root) in reader.children(())
    reader.read_group(root, (_tag(root),) if is_section else ())
    return reader.values


class _Reader:
    def __init__(self, name: str, data: bytes) -> None:
        self.values: dict[Path, Any] = {}
        self._name = name
        self._lines = data.split(b"\n")
        self._options = {option.xml_path: option for option in options_of(Settings)}
        self._items = {(holder, item): field for holder, item, field in _LISTS}
        self._leaves = [*self._options, *self._items, SORT_KEY]

    def children(self, path: Path) -> list[str]:
        return [leaf[len(path)] for leaf in self._leaves if leaf[: len(path)] == path and len(leaf) > len(path)]

    def read_group(self, element: Element, path: Path) -> None:
        if (*path, _SWITCH) in self._options and not len(element) and set(element.keys()) <= {"value"}:
            if text := self._value(element):  # <flash>false</flash>
                self._set(path, text, self._place(element))
            return
        self._refuse_text(element)
        for key, text in _attributes(element):
            self._set((*path, key), text, self._place(element, key))
        for child in element:
            below = (*path, _tag(child))
            if below in self._items:
                self.values.setdefault((self._items[below],), []).append(self._component(child))
            elif self.children(below):
                self.read_group(child, below)
            else:
                self._require_setting(below, self._place(child))
                self._set(below, self._value(child), self._place(child))
        if path == ("pipeline",) and ("extractors",) not in self.values:
            raise UserError(f"{self._place(element)}: <pipeline> is empty; leave it out for the default chain")

    def _require_setting(self, path: Path, place: str) -> None:
        if path in self._options or path == SORT_KEY:
            return
        *parent, name = path
        if name in self.children(tuple(parent)):
            raise UserError(f"{place}: {name} must be an element, <{name}>, not an attribute")
        message = unknown("name", name, self.children(tuple(parent)))
        homes = {"/".join((ROOT, *leaf[: leaf.index(name)])) for leaf in self._leaves if name in leaf}
        if homes and parent != ["pipeline"]:  # <text/> and <links/> there are not meant as Flash's settings
            message = f"{name!r} belongs in {' or '.join(sorted(homes))}"
        raise UserError(f"{place}: in {'/'.join((ROOT, *parent))}: {message}")

    def _set(self, path: Path, text: str, place: str) -> None:
        if (*path, _SWITCH) in self._options:
            path = (*path, _SWITCH)
        self._require_setting(path, place)
        option = self._options.get(path)
        target = option.path if option else ("filter_order",)
        value = self._convert(option, text, f"{place}: {path[-1]}") if option else text
        if target not in self.values:
            self.values[target] = value
        elif option and option.many:
            self.values[target] += value
        else:
            raise UserError(f"{place}: {path[-1]} is given twice")

    def _convert(self, option: Option, text: str, place: str) -> Any:
        if text and (option.about.file or option.about.path):
            text = beside(self._name, text)
        if text and option.about.file:
            self.values.setdefault(("files",), {})[text] = self._load(text, place)
        return option.convert(text, place)

    def _load(self, name: str, place: str) -> str:
        try:
            return load_text(name)
        except UserError as error:
            raise UserError(f"{place}: {error}") from None

    def _value(self, element: Element, *others: str) -> str:
        """What an element such as <port>1</port> or <regexp value="a"/> says."""
        given = [text] if (text := (element.text or "").strip()) else []
        for key, value in _attributes(element):
            if key in _VALUE_ATTRIBUTES:
                given.append(value)
            elif key not in others:
                raise UserError(f"{self._place(element, key)}: {unknown('attribute', key, _VALUE_ATTRIBUTES + others)}")
        if len(given) > 1 or len(element):
            raise UserError(f"{self._place(element)}: <{_tag(element)}> takes one value, as its text or as value=")
        return given[0] if given else ""

    def _component(self, element: Element) -> Component:
        place = self._place(element)
        if not len(element) and not element.keys() and (name := (element.text or "").strip()):
            return Component(name, {}, place)
        self._refuse_text(element)
        naming = "name" if "name" in element.attrib or "type" not in element.attrib else "type"
        given = {key: [value] for key, value in _attributes(element) if key != naming}
        for child in element:
            if _tag(child) != "parameter":
                raise UserError(f"{self._place(child)}: {unknown('name', _tag(child), ['parameter'])}")
            value = self._value(child, "name")
            if child.get("src"):
                value = self._load(beside(self._name, value), self._place(child))
            given.setdefault(self._name_of(child), []).append(value)
        parameters = {key: values if len(values) > 1 else values[0] for key, values in given.items()}
        return Component(self._name_of(element, naming), parameters, place)

    def _name_of(self, element: Element, attribute: str = "name") -> str:
        if not (name := element.get(attribute, "").strip()):
            raise UserError(f"{self._place(element)}: <{_tag(element)}> needs a name attribute")
        return name

    def _refuse_text(self, element: Element) -> None:
        for node, text in [(element, element.text), *((child, child.tail) for child in element)]:
            if text and text.strip():
                raise UserError(f"{self._place(node)}: stray text {text.strip()[:40]!r} in <{_tag(element)}>")

    def _place(self, element: Element, attribute: str = "") -> str:
        """FILE:LINE. lxml knows only where a start tag ends, so an attribute is looked for from there upwards."""
        last = int(element.sourceline)  # type: ignore[call-overload]
        pattern = re.compile(rb"(?<!\S)%s\s*=" % re.escape(attribute.encode()))
        lines = range(min(last, len(self._lines)), 0, -1) if attribute else ()
        return f"{self._name}:{next((line for line in lines if pattern.search(self._lines[line - 1])), last)}"


def _tag(element: Element) -> str:
    return etree.QName(element).localname


def _attributes(element: Element) -> Iterator[tuple[str, str]]:
    """Those without a namespace: xsi:schemaLocation and the like are for editors."""
    return ((str(key), str(value)) for key, value in element.items() if not str(key).startswith("{"))
