"""A style sheet, indexed as far as scripts have asked. It depends on nothing but its text, so pages share it."""

import re
from base64 import urlsafe_b64encode
from collections.abc import Iterable
from functools import cached_property
from hashlib import sha256
from itertools import pairwise
from typing import NamedTuple

from docproc_browser.css.syntax import IMPORT_ADDRESS, MAX_DEPTH, at_rule, split_items, split_on, unescape, words_of
from docproc_browser.renderer.css.conditions import is_supported, media_matches
from docproc_browser.renderer.css.declarations import Declaration, parse_declaration
from docproc_browser.renderer.css.properties import names_that_set
from docproc_browser.renderer.css.selectors import Selector, parse_selectors

Layer = tuple[str, ...]

_MAX_SELECTOR_CHARACTERS = 100_000  # nesting can double a selector at each level
_MAX_INDEXES = 1000
_IMPORT = re.compile(rf"(?:{IMPORT_ADDRESS})?\s*\)?(.*)", re.DOTALL)
_PLAIN_COMPOUND = re.compile(r"(?:^|[\s>+~])([\w-]*)(?:[.#][\w-]+)*?([.#][\w-]+)?(?::[\w:-]+)?$")


class Import(NamedTuple):
    href: str
    layer: Layer
    supports: str
    media: str


class Entry(NamedTuple):
    """One selector of a rule, with those of the rule's declarations that were asked for."""

    selector: str
    target: str  # "" for the element itself, "host", or the name of a pseudo-element
    ancestor: str  # an id or class, in lower case, that some ancestor of a match has
    specificity: int
    order: int
    layer: Layer
    declarations: list[Declaration]


class _Rule:
    def __init__(self, selectors: str, body: str, layer: Layer, order: int) -> None:
        self.selectors, self.body, self.layer, self.order = selectors, body, layer, order

    @cached_property
    def keyed(self) -> list[tuple[str, str]]:
        return [(_key_of(selector), selector) for selector in split_on(self.selectors, ",")]

    def entry(self, text: str, names: frozenset[str]) -> Entry | None:
        heads = [head for head, _ in split_items(self.body) if head.partition(":")[0].strip().lower() in names]
        declarations = [found for head in heads if (found := parse_declaration(head, False))]
        parsed = declarations and parse_selectors(self.selectors) and parse_selectors(text)
        if not parsed:
            return None
        selector = parsed[0]
        target, ancestor = _target_of(selector), _ancestor_of(selector)
        return Entry(text, target, ancestor, selector["specificity"], self.order, self.layer, declarations)


class _Index:
    """The rules that mention some properties, by key: "*", a tag, "#id" or ".class" in lower case."""

    def __init__(self, rules: list[_Rule], longhands: tuple[str, ...]) -> None:
        self._names = names_that_set(longhands)
        self.rules: dict[str, list[tuple[_Rule, str]]] = {}
        self._entries: dict[str, list[Entry]] = {}
        mentions = re.compile("|".join(map(re.escape, self._names))).search if len(longhands) == 1 else bool
        for rule in rules:
            if mentions(rule.body.lower()):
                for key, selector in rule.keyed:
                    self.rules.setdefault(key, []).append((rule, selector))

    def entries(self, key: str) -> list[Entry]:
        if key not in self._entries:
            found = [rule.entry(selector, self._names) for rule, selector in self.rules[key]]
            self._entries[key] = [entry for entry in found if entry]
        return self._entries[key]


class Sheet:
    def __init__(self, text: str) -> None:
        self.text = text
        # Stands for the sheet in JavaScript, and in caches that must not keep it alive.
        self.digest = urlsafe_b64encode(sha256(text.encode()).digest()[:9]).decode()
        self.imports: list[Import] = []
        self.layers: list[Layer] = []  # in the order of their first mention
        self._rules: list[_Rule] = []
        self._indexes: dict[tuple[str, ...], _Index] = {}
        self._add_block(text, "", (), 0)

    def entries(self, longhands: tuple[str, ...], keys: Iterable[str] | None = None) -> list[Entry]:
        """What could set these properties of an element with these keys, or of any element."""
        if longhands not in self._indexes:
            if len(self._indexes) >= _MAX_INDEXES:
                self._indexes.clear()
            self._indexes[longhands] = _Index(self._rules, longhands)
        index = self._indexes[longhands]
        return [entry for key in keys or index.rules if key in index.rules for entry in index.entries(key)]

    def _add_block(self, text: str, selectors: str, layer: Layer, depth: int) -> None:
        if depth > MAX_DEPTH or len(selectors) > _MAX_SELECTOR_CHARACTERS:
            return
        if selectors and "{" not in text:
            self._rules.append(_Rule(selectors, text, layer, len(self._rules)))
            return
        for head, body in split_items(text):
            if head.startswith("@"):
                self._add_at_rule(head, body, selectors, layer, depth)
            elif body is not None and head:
                self._add_block(body, _nest(head, selectors) if selectors else head, layer, depth + 1)
            elif selectors:
                self._rules.append(_Rule(selectors, head, layer, len(self._rules)))

    def _add_at_rule(self, head: str, body: str | None, selectors: str, layer: Layer, depth: int) -> None:
        name, prelude = at_rule(head)
        if name == "layer":
            names = split_on(prelude or f" {len(self.text)} {len(self.layers)}", ",")
            self.layers += [(*layer, *each.split(".")) for each in names]
            self._add_block(body or "", selectors, self.layers[-1], depth + 1)
        elif body is None:
            if name == "import" and depth == 0 and not self._rules:
                self.imports.append(parse_import(prelude))
        elif name == "scope":
            root = words_of(prelude)[0] if prelude.startswith("(") else "(*)"
            self._add_block(body.replace(":scope", "&"), f":where{root}", layer, depth + 1)
        elif _condition_holds(name, prelude):
            self._add_block(body, selectors, layer, depth + 1)


def _condition_holds(name: str, prelude: str) -> bool:
    if name == "container":  # without a layout, every container is as large as the screen
        return media_matches(re.sub(r"^(?!not\b)[\w-]+\s", "", prelude))
    return media_matches(prelude) if name == "media" else name == "supports" and is_supported(prelude)


def parse_import(prelude: str) -> Import:
    """https://drafts.csswg.org/css-cascade-5/#at-import"""
    found = _IMPORT.match(prelude)
    assert found  # every part of the pattern is optional
    href, words = unescape(found["imported"] or ""), words_of(found[2])
    layer = words.pop(0)[6:-1] or f" {href}" if words and words[0].startswith("layer") else ""
    supports = words.pop(0)[8:] if words and words[0].startswith("supports(") else ""
    return Import(href, tuple(layer.split(".")) if layer else (), supports, " ".join(words))


def _nest(selectors: str, parent: str) -> str:
    """https://drafts.csswg.org/css-nesting/#nest-selector"""
    if selectors.count("&") * len(parent) + selectors.count(",") * len(parent) > _MAX_SELECTOR_CHARACTERS:
        return ":not(*)"
    parents = split_on(parent, ",")
    nested = []
    for selector in split_on(selectors, ","):
        if selector.count("&") == 1 and selector[0] == "&" and len(parents) == 1:
            nested.append(parent + selector[1:])  # keeps the parent's key
        else:
            nested.append((selector if "&" in selector else f"& {selector}").replace("&", f":is({parent})"))
    return ",".join(nested)


def _key_of(text: str) -> str:
    """Most selectors end plainly, and need no parsing until an element has their key."""
    if "\\" not in text and (plain := _PLAIN_COMPOUND.search(text[-200:])) and (plain.start() or len(text) <= 200):
        return (plain[2] or plain[1] or "*").lower()
    parsed = parse_selectors(text)
    if not parsed or _target_of(parsed[0]) in ("slotted", "part"):
        return "*"
    parts = {part[0]: part[1] for part in parsed[0]["compounds"][0]["parts"] if len(part) > 1}
    keys = [sign + parts[kind] for kind, sign in (("id", "#"), ("class", "."), ("tag", "")) if kind in parts]
    return keys[0].lower() if keys else "*"


def _target_of(selector: Selector) -> str:
    if selector["element"]:
        return str(selector["element"][0])
    return (
        "host" if any(part[0] == "pseudo" and "host" in part[1] for part in selector["compounds"][0]["parts"]) else ""
    )


def _ancestor_of(selector: Selector) -> str:
    compounds = selector["compounds"]
    for right, left in pairwise(compounds):
        names = [part[1] for part in left["parts"] if part[0] in ("id", "class")]
        if names and right["combinator"] in (" ", ">"):
            return str(names[0]).lower()
    return ""
