"""Links the ES modules under web/ so that a realm pays only for what its page uses.

All that main.js imports becomes one module, the core. Every other file is loaded on first use, which the tags above
its exports declare; docs/architecture.md describes them.
"""

import posixpath
import re
from collections import Counter
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[2] / "web"
CORE = "main.js"
FIELDS = "dom/fields.js"
INTRINSICS = "webidl/intrinsics.js"

_IMPORT = re.compile(r'^import (?:\{([^}]*)\} from )?"([^"]+)";$', re.MULTILINE)
_DECLARATION = re.compile(r"^(?:export )?(?:async )?(?:function\*?|class|const|let) (\w+)", re.MULTILINE)
_CLASS = re.compile(r"^(?:export )?class (\w+)(?: extends (\w+))?", re.MULTILINE)
_TAGGED = re.compile(r"@(global|partial|element)\b([^*]*)\*/\nexport (?:async )?(function|class|const) (\w+)")
_MEMBER = re.compile(r"^  (static )?(?:async )?(get |set )?\*?(\w+)\(", re.MULTILINE)
_FIELD = re.compile(r'export const (\w+) = Symbol\.for\("([^"]+)"\)')
_FIELD_USE = re.compile(r"\[([A-Z_]+)\](:?)")
_CAPTURED = re.compile(r"export const \{([^}]*)\} =\s*globalThis;")


class Platform:
    """The linked sources, and the tables that tell a realm where each lazy name lives."""

    def __init__(self) -> None:
        self._files = {path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in ROOT.rglob("*.js")}
        self._captured = re.findall(r"\w+", _CAPTURED.findall(self._files[INTRINSICS])[0])
        self._fields = dict(_FIELD.findall(self._files[FIELDS]))
        self._core: dict[str, None] = {}
        self._add_to_core(INTRINSICS, set())
        self._add_to_core(CORE, set())
        self.globals: dict[str, tuple[str, str, bool]] = {}  # name: file, export, whether it is that class's member
        self.elements: dict[str, tuple[str, str]] = {}  # tag: file, export
        self.partials: dict[str, list[Any]] = {}  # interface: [file, export, methods, accessors, static methods]
        for name, text in sorted(self._files.items()):
            self._read_tags(name, text)

    def source(self, name: str) -> str:
        if name == CORE:
            return self._link_core()
        text = _IMPORT.sub(lambda found: self._redirect(name, found), self._with_named_fields(name))
        classes = [export for tag, _, kind, export in _TAGGED.findall(text) if kind == "class" and tag != "partial"]
        # Pages replace globals such as Promise, so the names of built-ins are bound to the originals.
        names = [word for word in self._captured if word in text and f"class {word} " not in text]
        head = f'import {{ {", ".join([*names, "exposeInterface as $expose"])} }} from "{CORE}";'
        return head + text + "".join(f"$expose({export});" for export in classes)

    def field_symbols(self) -> dict[str, str]:
        """The property names in `source` that must become symbols in its bytecode, and those symbols' keys."""
        return {f"$${name}": key for name, key in self._fields.items()}

    def _with_named_fields(self, name: str) -> str:
        """Turns `node[PARENT]` into `node.$$PARENT`, which the engine reads twice as fast."""
        text = self._files[name]
        imports = (names for names, specifier in _IMPORT.findall(text) if _resolve(name, specifier) == FIELDS)
        fields = self._fields.keys() & re.findall(r"\w+", " ".join(imports))

        def rename(found: re.Match[str]) -> str:
            before = text[found.start() - 1]
            if found[1] in fields and (before.isalnum() or before in ")]"):
                return f".$${found[1]}{found[2]}"
            is_key = found[2] and before == " "
            return f"$${found[1]}{found[2]}" if found[1] in fields and (before == "." or is_key) else found[0]

        return _FIELD_USE.sub(rename, text) if fields else text

    def _link_core(self) -> str:
        # Imports form cycles, so the order is by need: plain files, then classes after those that they extend.
        homes = {name: file for file in self._core for name, _ in _CLASS.findall(self._files[file])}
        bases = {
            file: {homes.get(base, file) for _, base in _CLASS.findall(self._files[file])} for file in homes.values()
        }
        with_classes = TopologicalSorter({file: sorted(found - {file}) for file, found in bases.items()}).static_order()
        order = [*(file for file in self._core if file not in bases), *with_classes]
        text = "".join(_IMPORT.sub("", self._with_named_fields(name)) for name in order)
        repeated = [name for name, count in Counter(_DECLARATION.findall(text)).items() if count > 1]
        if repeated:
            raise ValueError(f"the core's files share one scope, and declare {repeated} twice")
        return text

    def _add_to_core(self, name: str, visiting: set[str]) -> None:
        if name not in self._core and name not in visiting:
            for _, specifier in _IMPORT.findall(self._files[name]):
                self._add_to_core(_resolve(name, specifier), visiting | {name})
            self._core[name] = None

    def _redirect(self, importer: str, found: re.Match[str]) -> str:
        target = _resolve(importer, found[2])
        return found[0].replace(f'"{found[2]}"', f'"{CORE if target in self._core else target}"')

    def _read_tags(self, name: str, text: str) -> None:
        home = CORE if name in self._core else name
        for found in _TAGGED.finditer(text):
            head, _, tabled = found[2].partition(": ")
            tag, words, export = found[1], head.split(), found[4]
            if tag == "partial":
                members = _MEMBER.findall(text, found.end(), text.index("\n}", found.end()))
                self._add_partial(home, export, words, members + [("", "get ", name) for name in tabled.split()])
                continue
            aliases = words if tag == "global" else []
            self.globals.update(dict.fromkeys(aliases or [export], (home, export, False)))
            if tag == "element":
                self.elements.update(dict.fromkeys(words, (home, export)))

    def _add_partial(self, home: str, export: str, interfaces: list[str], members: list[tuple[str, str, str]]) -> None:
        methods = [name for static, accessor, name in members if not static and not accessor]
        accessors = list(dict.fromkeys(name for static, accessor, name in members if accessor and not static))
        statics = [name for static, accessor, name in members if static and not accessor]
        for interface in interfaces:
            if interface == "Window":
                self.globals.update(dict.fromkeys(methods + accessors, (home, export, True)))
            else:
                self.partials.setdefault(interface, []).append([home, export, methods, accessors, statics])


def _resolve(importer: str, specifier: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), specifier))


@cache
def platform() -> Platform:
    return Platform()
