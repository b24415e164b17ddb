"""Describes the code of a user's extractor or filter, in a form that is the same in every process and folder."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from itertools import accumulate
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from docproc_browser.software.files import files_digest, read_file, read_folder
from docproc_browser.software.libraries import version_of

_IMPORT = re.compile(rb"^[ \t]*(?:from +(\w[\w.]*) +)?import +(\([^)]*|.*)", re.MULTILINE)
_IMPORTED_NAME = re.compile(rb"(?:^|[(,])\s*(\w[\w.]*)")
_LIBRARY_FOLDERS = frozenset({"site-packages", "dist-packages"})


def describe_code(plugin: object) -> list[Any]:
    """Plain values that change with the code of a function, or of an object's class. Nothing for our own code."""
    walk = _Walk()
    walk.visit(plugin, is_plugin=True)
    return [walk.functions, walk.packages] if walk.functions or walk.packages else []


class _Walk:
    """Modules count by their source. Scripts and notebooks reach workers without one, so they count by bytecode."""

    def __init__(self) -> None:
        self.functions: list[Any] = []
        self.packages: dict[str, str] = {}
        self._seen: dict[int, object] = {}

    def visit(self, value: object, *, is_plugin: bool) -> None:
        if id(value) in self._seen:
            return
        self._seen[id(value)] = value
        if isinstance(value, ModuleType):
            self._add_package(value.__name__, is_plugin=False)
        elif isinstance(value, partial):
            self.visit(value.func, is_plugin=is_plugin)
        elif isinstance(value, MethodType):
            self.visit(value.__self__, is_plugin=is_plugin)
        elif isinstance(value, FunctionType | type):
            self._visit_definition(value, is_plugin)
        else:
            self.visit(type(value), is_plugin=is_plugin)
            # As functools.cache holds a function.
            self.visit(getattr(value, "__dict__", {}).get("__wrapped__"), is_plugin=is_plugin)

    def _visit_definition(self, definition: FunctionType | type, is_plugin: bool) -> None:
        module = definition.__module__ or "__main__"
        if _is_in_the_build(module):
            return
        has_source = self._add_package(module, is_plugin=is_plugin)
        if isinstance(definition, type):
            members = [] if has_source else [member for _, member in sorted(vars(definition).items())]
            for member in members:
                # Static and class methods and properties wrap their function.
                function = member.fget if isinstance(member, property) else getattr(member, "__func__", member)
                if isinstance(function, FunctionType):
                    self.visit(function, is_plugin=False)
            for base in definition.__bases__:
                self.visit(base, is_plugin=False)
        elif is_plugin or not has_source:  # a module's source does not tell its lambdas or closures apart
            self._add_function(definition, has_source, is_plugin)

    def _add_function(self, function: FunctionType, has_source: bool, is_plugin: bool) -> None:
        held = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
        for cell in function.__closure__ or ():
            with suppress(ValueError):  # not assigned yet
                held.append(cell.cell_contents)
        codes = list(_with_nested(function.__code__))
        names = [] if has_source else [name for code in codes for name in code.co_names]
        used = {name: function.__globals__[name] for name in names if name in function.__globals__}
        # Other values may be caches or counters, which differ from process to process.
        constants = [*held, *(value for name, value in used.items() if name.isupper())]
        bytecode = [(code.co_code.hex(), code.co_names, list(filter(_is_constant, code.co_consts))) for code in codes]
        self.functions.append([bytecode, list(filter(_is_constant, constants))])
        for value in held:
            self.visit(value, is_plugin=is_plugin and isinstance(value, FunctionType))  # as a decorator holds it
        for value in used.values():
            self.visit(value, is_plugin=False)

    def _add_package(self, module: str, *, is_plugin: bool) -> bool:
        """Adds the package that holds the module, and what that imports. False if it has no source."""
        if _is_in_the_build(module) or not (found := _package_of(module)):
            return False
        name, path = found
        if name in self.packages:
            return True
        is_library = not _LIBRARY_FOLDERS.isdisjoint(path.split(os.sep))
        files = [("", read_file(path))]
        if is_library and not is_plugin:
            # A library that is installed under another name is known by its first file.
            self.packages[name] = version_of(name) or files_digest(files)
            return True
        if os.path.basename(path) == "__init__.py":
            files = list(read_folder(os.path.dirname(path), (".py",)))
        self.packages[name] = files_digest(files)
        for imported in sorted({imported for _, source in files for imported in _imports(source)}):
            self._add_package(imported, is_plugin=False)
        return True


def _is_in_the_build(module: str) -> bool:
    top = module.partition(".")[0]
    return top == "docproc_browser" or (top in sys.stdlib_module_names and top != "__main__")


def _package_of(module: str) -> tuple[str, str] | None:
    """The name and file of the outermost package or module that is more than a namespace. Runs none of its code."""
    with suppress(ImportError, ValueError):
        for name in accumulate(module.split("."), "{}.{}".format):
            if name == "__main__" or not (spec := find_spec(name)):
                break
            if spec.origin:
                return (name, spec.origin) if os.path.isfile(spec.origin) else None
    return None


def _imports(source: bytes) -> Iterator[str]:
    for module, names in _IMPORT.findall(source):
        for name in _IMPORTED_NAME.findall(names) or [b"*"]:
            yield b".".join(filter(None, (module, name))).decode()


def _with_nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_nested(constant)


def _is_constant(value: object) -> bool:
    if isinstance(value, tuple | frozenset):
        return all(map(_is_constant, value))
    return isinstance(value, str | bytes | int | float | re.Pattern | None)
