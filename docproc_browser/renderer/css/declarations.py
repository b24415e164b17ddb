"""Declaration blocks, as functions of their text. https://drafts.csswg.org/cssom/#css-declaration-blocks

Shorthands stay as they were written until one of their longhands changes.
"""

import re
from typing import NamedTuple

from docproc_browser.css.syntax import split_items
from docproc_browser.renderer.css import shorthands
from docproc_browser.renderer.css.memo import remember_short
from docproc_browser.renderer.css.properties import canonical_name, longhands_of
from docproc_browser.renderer.css.values import has_substitution, normalize

_QUOTING = re.compile(r"""["'\\]""")
_IMPORTANT = re.compile(r"!\s*important$", re.IGNORECASE)

# A weight, a longhand's value, and the property that this is a value of: a shorthand, until var() is substituted.
Cascaded = tuple[int, str, str]


class Declaration(NamedTuple):
    name: str
    value: str
    important: bool
    longhands: dict[str, str]  # empty strings where a shorthand waits for var()

    def __str__(self) -> str:
        return f"{self.name}: {self.value}{' !important' if self.important else ''};"


@remember_short
def parse_declaration(text: str, quirks: bool) -> Declaration | None:
    written, _, value = text.partition(":")
    name = canonical_name(written.strip())
    value, important = _IMPORTANT.subn("", value)
    value = value.strip()
    if name is None or not value or _runs_on(value):
        return None
    longhands = longhands_of(name)
    if name.startswith("--") or has_substitution(value):
        return Declaration(name, value, bool(important), {each: value if each == name else "" for each in longhands})
    if len(longhands) > 1:
        expanded = shorthands.expand(name, value, quirks)
        return expanded and Declaration(name, expanded[0], bool(important), expanded[1])
    normal = normalize(name, value, quirks)
    return Declaration(name, normal, bool(important), {name: normal}) if normal else None


def _runs_on(value: str) -> bool:
    """Whether an open string or a last backslash would swallow the next declaration."""
    return _QUOTING.search(value) is not None and list(split_items(f"{value};end"))[-1] != ("end", None)


@remember_short
def parse_block(text: str, quirks: bool) -> dict[str, Declaration]:
    """The declaration that wins for each longhand. Callers must not change it."""
    block: dict[str, Declaration] = {}
    for head, body in split_items(text):
        if declaration := body is None and parse_declaration(head, quirks):
            for longhand in declaration.longhands:
                if declaration.important or longhand not in block or not block[longhand].important:
                    block[longhand] = declaration
    return block


def serialize(block: dict[str, Declaration]) -> str:
    written: dict[str, Declaration] = {}
    for longhand, declaration in block.items():
        if declaration.name == longhand or all(block.get(each) is declaration for each in declaration.longhands):
            written[declaration.name] = declaration
        elif value := declaration.longhands[longhand]:
            written[longhand] = declaration._replace(name=longhand, value=value)
        else:  # what is left of it cannot be written apart, so it goes before whatever overrides it
            written = {declaration.name: declaration, **written}
    return " ".join(map(str, written.values()))


def value_of(block: dict[str, Declaration], name: str) -> str:
    found = [block[longhand] for longhand in longhands_of(name) if longhand in block]
    if len(found) < len(longhands_of(name)):
        return ""
    if all(each is found[0] for each in found) and found[0].name == name:
        return found[0].value
    parts = {longhand: block[longhand].longhands[longhand] for longhand in longhands_of(name)}
    if name in parts:
        return parts[name]
    return shorthands.compose(name, parts) if all(parts.values()) else ""


@remember_short
def with_value(text: str, name: str, value: str, important: bool, quirks: bool) -> str | None:
    """The block's new text; an empty value removes the property. None where nothing changes."""
    block = parse_block(text, quirks)
    if not value:
        removed = longhands_of(name)
        rest = {longhand: declaration for longhand, declaration in block.items() if longhand not in removed}
        return serialize(rest) if len(rest) < len(block) else None
    declaration = _parse_value(value, name, quirks)
    if declaration is None:
        return None
    return serialize(block | dict.fromkeys(declaration.longhands, declaration._replace(important=important)))


@remember_short
def _parse_value(value: str, name: str, quirks: bool) -> Declaration | None:
    items = list(split_items(f"{name}:{value}"))
    declaration = parse_declaration(items[0][0], quirks) if len(items) == 1 and items[0][1] is None else None
    return declaration if declaration and not declaration.important else None


def cascaded(declaration: Declaration, longhand: str, weight: int) -> Cascaded:
    value = declaration.longhands[longhand]
    return (weight, value, longhand) if value else (weight, declaration.value, declaration.name)
