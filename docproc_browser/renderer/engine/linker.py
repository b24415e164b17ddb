"""Links the ES modules under web/ so that a realm pays only for what its page uses.

All that main.js imports becomes one module, the core. Every other file is loaded on first use, which the tags above
its exports declare; docs/architecture.md describes them. The linker reads patterns, not JavaScript, so
it refuses every form of import, export and tag but the few that it knows.
"""

import os
import posixpath
import re
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[2] / "web"
CORE = "main.js"
FIELDS = "dom/fields.js"
INTRINSICS = "webidl/intrinsics.js"
_BUILT_INS = ("Array", "BigInt", "Date", "Function", "Number", "String")  # those that main.js adds partials to

# Each text is kept with a line break before it: a search for that is several times quicker than one for "^".
_IMPORT = re.compile(r'\nimport\b(?: (?:\{((?:\s*\w+,)*(?:\s*\w+)?)\s*\} from )?"(\.\.?/[^"]+)";$)?', re.MULTILINE)
_DECLARATION = re.compile(r"\n(export )?(?:async )?(?:function\*?|class|const|let|var) ([\w$]+|[{\[][^=]*)")
_BOUND_NAME = re.compile(r"([\w$]+)\s*(?:[,}\]]|$)")
_UNKNOWN_EXPORT = re.compile(r"\nexport\b(?! (?:async )?(?:function\*?|class|const|let) )")
_LATE_IMPORT = re.compile(r"import(?:\(|\.meta)")
_CLASS = re.compile(r"\n(?:export )?class (\w+)(?: extends (\w+))?")
_TAG = re.compile(
    r"@(?<=[\s*]@)(\w++)(?!-)(?:([\w\s:-]*)\*/\nexport (?:async )?(function|class|const) (\w+)\b( \{\}?\n)?)?"
)
_MEMBER = re.compile(r"\n  (?![ })/\n]|\*[ /])(?:(static )?(?:async )?(get |set )?\*?(\w+)\()?")
_FIELD = re.compile(r'export const (\w+) = Symbol\.for\("([^"]+)"\)')
_FIELD_USE = re.compile(r"\[([A-Z_]+)\](:?)")
_CAPTURED = re.compile(r"export const \{([^}]*)\} =\s*globalThis;")


class LinkError(ValueError):
    def __init__(self, file: str, problem: str, at: re.Match[str] | None = None) -> None:
        line = "" if at is None else ":" + str(at.string.count("\n", 0, at.start() + 1))
        super().__init__(f"web/{file}{line}: {problem}")


class Platform:
    """The linked sources, and the tables that tell a realm where each lazy name lives."""

    def __init__(self, files: dict[str, str]) -> None:
        self._files = {name: "\n" + text for name, text in sorted(files.items())}
        self._captured = re.findall(r"\w+", _CAPTURED.findall(files[INTRINSICS])[0])
        self._fields = dict(_FIELD.findall(files[FIELDS]))
        self._imports, self._declarations = cache(self._read_imports), cache(self._read_declarations)
        self._core: dict[str, None] = {}
        self._add_to_core(INTRINSICS, set())
        self._add_to_core(CORE, set())
        self.globals: dict[str, tuple[str, str, bool]] = {}  # name: file, export, whether it is that class's member
        self.elements: dict[str, tuple[str, str]] = {}  # tag: file, export
        self.partials: dict[str, list[Any]] = {}  # interface: [file, export, methods, accessors, static methods]
        self._claimed: dict[str, str] = {}  # the file that defines each of those
        for name, text in self._files.items():
            for tag in _TAG.finditer(text):
                self._read_tag(name, tag)
        for interface in self.partials.keys() - self.globals.keys() - set(_BUILT_INS):
            raise LinkError(self.partials[interface][0][0], f"there is no interface {interface}")

    def source(self, name: str) -> str:
        if name == CORE:
            return self._link_core()
        if name in self._core:
            raise LinkError(name, f"is part of the core, so load {CORE} and not a second copy")
        text = _IMPORT.sub(lambda found: self._redirect(name, found), self._checked_text(name))
        classes = [export for tag, _, kind, export, _ in _TAG.findall(text) if kind == "class" and tag != "partial"]
        # Pages replace globals such as Promise, so the names of built-ins are bound to the originals.
        names = [word for word in self._captured if word in text and word not in self._declarations(name)]
        head = f'import {{ {", ".join([*names, "exposeInterface as $expose"])} }} from "{CORE}";'
        return head + text[1:] + "".join(f"$expose({export});" for export in classes)

    def field_symbols(self) -> dict[str, str]:
        """The property names in `source` that must become symbols in its bytecode, and those symbols' keys."""
        return {f"$${name}": key for name, key in self._fields.items()}

    def _read_imports(self, name: str) -> list[tuple[str, str]]:
        """Pairs of a file and a name that is taken from it, or "" for none."""
        imports = []
        for found in _IMPORT.finditer(self._files[name]):
            if not found[2] or (target := _resolve(name, found[2])) not in self._files:
                raise LinkError(name, 'an import must be `import { a, b } from "./file.js";`, of a file here', found)
            imports += [(target, each) for each in (found[1] or "").replace(",", " ").split() or [""]]
        return imports

    def _read_declarations(self, name: str) -> dict[str, bool]:
        """The names at the top level, and whether each is exported."""
        found = _DECLARATION.findall(self._files[name])
        return {each: bool(export) for export, names in found for each in _BOUND_NAME.findall(names)}

    def _checked_text(self, name: str) -> str:
        text = self._files[name]
        if found := _UNKNOWN_EXPORT.search(text) or _LATE_IMPORT.search(text):
            raise LinkError(name, "only declarations can be exported, and only load() imports late", found)
        for target, each in self._imports(name):
            if each and not self._declarations(target).get(each):
                raise LinkError(name, f"{target} does not export {each}")
        fields = {each for target, each in self._imports(name) if target == FIELDS}
        return _with_named_fields(text, fields & self._fields.keys())

    def _link_core(self) -> str:
        # Imports form cycles, so the order is by need: plain files, then classes after those that they extend.
        homes = {name: file for file in self._core for name, _ in _CLASS.findall(self._files[file])}
        bases = {
            file: {homes.get(base, file) for _, base in _CLASS.findall(self._files[file])} for file in homes.values()
        }
        with_classes = TopologicalSorter({file: sorted(found - {file}) for file, found in bases.items()}).static_order()
        order = [*(file for file in self._core if file not in bases), *with_classes]
        for file in order:
            self._claim(file, [f"{each} in the core's one scope" for each in self._declarations(file)])
        return "".join(_IMPORT.sub("", self._checked_text(name)) for name in order)

    def _add_to_core(self, name: str, visiting: set[str]) -> None:
        if name not in self._core and name not in visiting:
            visiting.add(name)
            for target, _ in self._imports(name):
                self._add_to_core(target, visiting)
            self._core[name] = None

    def _redirect(self, importer: str, found: re.Match[str]) -> str:
        target = _resolve(importer, found[2])
        return found[0].replace(f'"{found[2]}"', f'"{CORE if target in self._core else target}"')

    def _claim(self, file: str, names: list[str], owner: str = "") -> None:
        for name in names:
            if (first := self._claimed.setdefault(name, file + owner)) != file + owner:
                raise LinkError(file, f"{name} is defined by {first} too")

    def _read_tag(self, file: str, found: re.Match[str]) -> None:
        tag, words, kind, export, _ = found.groups("")
        if tag not in ("global", "element", "partial") or not export:
            raise LinkError(file, "a tag must be global, element or partial, and come last before an export", found)
        home = CORE if file in self._core else file
        names = words.split() if tag == "global" and words.strip() else [export]
        if export not in names or (tag != "global" and (kind != "class" or not words.strip())):
            raise LinkError(file, "@global's names must include the export's; other tags need names and a class", found)
        if tag == "partial":
            self._add_partial(file, home, found)
            return
        tags = words.split() if tag == "element" else []
        self._claim(file, [*(f"Window.{name}" for name in names), *(f"<{each}>" for each in tags)], f" ({export})")
        self.globals.update(dict.fromkeys(names, (home, export, False)))
        self.elements.update(dict.fromkeys(tags, (home, export)))

    def _add_partial(self, file: str, home: str, found: re.Match[str]) -> None:
        _, words, _, export, opening = found.groups("")
        interfaces, _, tabled = (part.split() for part in words.partition(":"))
        end = found.string.find("\n}", found.end()) if opening == " {\n" else 0
        members = _MEMBER.findall(found.string, found.end() - 1, end) + [("", "get ", name) for name in tabled]
        methods = [name for static, accessor, name in members if not static and not accessor]
        accessors = list(dict.fromkeys(name for static, accessor, name in members if accessor and not static))
        statics = [name for static, _, name in members if static]
        is_lost = any(static and (accessor or "Window" in interfaces) for static, accessor, _ in members)
        if not opening or not interfaces or is_lost or "" in methods or "constructor" in methods:
            raise LinkError(file, "a partial extends nothing, and has only plainly named methods and accessors", found)
        for interface in interfaces:
            self._claim(file, [f"{interface}.{name}" for name in methods + accessors + statics], f" ({export})")
            if interface == "Window":
                self.globals.update(dict.fromkeys(methods + accessors, (home, export, True)))
            else:
                self.partials.setdefault(interface, []).append([home, export, methods, accessors, statics])


def _with_named_fields(text: str, fields: set[str]) -> str:
    """Turns `node[PARENT]` into `node.$$PARENT`, which the engine reads twice as fast."""

    def rename(found: re.Match[str]) -> str:
        before = text[found.start() - 1]
        if found[1] in fields and (before.isalnum() or before in ")]"):
            return f".$${found[1]}{found[2]}"
        is_key = found[2] and before == " "
        return f"$${found[1]}{found[2]}" if found[1] in fields and (before == "." or is_key) else found[0]

    return _FIELD_USE.sub(rename, text) if fields else text


def _resolve(importer: str, specifier: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), specifier))


@cache
def platform() -> Platform:
    files = {}
    for folder, _, names in os.walk(ROOT):  # pathlib would take longer than all the linking
        for path in (os.path.join(folder, name) for name in names if name.endswith(".js")):
            with open(path, "rb", buffering=0) as file:
                files[path[len(str(ROOT)) + 1 :].replace(os.sep, "/")] = file.read().decode().replace("\r", "")
    return Platform(files)
