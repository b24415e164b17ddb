"""Compiles each script once a renderer, whatever address it comes from."""

import re
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, NamedTuple

from docproc_browser.lru import SizedCache
from docproc_browser.native.quickjs.binding import Context, Value
from docproc_browser.native.quickjs.bytecode_names import name_entry, with_symbols
from docproc_browser.protocol import debug
from docproc_browser.renderer.engine.linker import platform
from docproc_browser.renderer.engine.syntax import compile_leniently
from docproc_browser.renderer.engine.work import SCRIPT_BYTE_STEPS

if TYPE_CHECKING:
    from docproc_browser.renderer.engine.realm import Realm

CACHE_BYTES = 24 << 20
_WORTH_READING_AHEAD = 4096

_DECLARED = re.compile(r"var\s+(\w{3,})")
_COPIED = re.compile(r"= ?(?:window|self|this)\.(\w{3,})")  # perhaps later in a `var`'s list
_DEFAULTED = re.compile(r"window\.(\w+)\s*\|\|")
_REGEXP_STATICS = re.compile(r"RegExp(?:\.(?:\$|last[MP]|leftC|rightC)|\[)")


class Needs(NamedTuple):
    """What a realm must set up before it runs a script."""

    redeclared: list[str]  # lazy globals that a `var` could hide before they are defined
    regexp_statics: bool
    steps: int  # what compiling counts as, whether or not it was needed


class ScriptKey(NamedTuple):
    content: Hashable  # the same for the same source
    line: int
    module: bool
    name: str  # a URL, so ASCII

    @property
    def program(self) -> Hashable:
        return self[:3]


class _Program(NamedTuple):
    # Bytecode names its source in one entry of its table of strings, which is swapped for each use.
    before_name: bytes
    after_name: bytes
    needs: Needs

    def read(self, context: Context, name: str) -> tuple[Value, Needs]:
        return context.read(b"".join((self.before_name, name_entry(name), self.after_name))), self.needs


_programs = SizedCache[_Program](CACHE_BYTES)
_platform_modules: dict[str, bytes] = {}


def compile_script(realm: "Realm", script: ScriptKey, source: Callable[[], str]) -> tuple[Value, Needs]:
    """The source is asked for only if it is new."""
    name = script.name
    known = _programs.get(script.program)
    if ready := realm.read_ahead.pop(script, None):
        return ready
    if known:
        if not script.module and len(known.after_name) > _WORTH_READING_AHEAD:  # reading a module loads its imports
            realm.reread[script] = len(known.before_name) + len(known.after_name)
        return known.read(realm, name)
    text = source()
    if script.module:
        code = realm.compile(text, name, script.line, module=True)
    else:
        code = compile_leniently(realm, text, name, script.line)
    named = {*_DECLARED.findall(text), *_COPIED.findall(text), *_DEFAULTED.findall(text)}
    redeclared = named & platform().globals.keys()
    needs = Needs(sorted(redeclared), _REGEXP_STATICS.search(text) is not None, int(len(text) * SCRIPT_BYTE_STEPS))
    if name not in text:  # otherwise a string literal may share the name's entry
        before, entry, after = realm.write(code).partition(name_entry(name))
        if entry:
            _programs.put(script.program, _Program(before, after, needs), len(before) + len(after) + 200)
    return code, needs


def read_ahead(realm: "Realm", script: ScriptKey) -> None:
    if script not in realm.read_ahead and (known := _programs.get(script.program)):
        realm.read_ahead[script] = known.read(realm, script.name)


def compile_platform_module(context: Context, name: str) -> Value:
    # Always read from stripped bytecode, so that a page sees the same whether or not it came first.
    if name not in _platform_modules:
        bytecode = context.runtime.compile_apart(platform().source(name), name, keep_lines=debug.ENABLED)
        _platform_modules[name] = with_symbols(bytecode, platform().field_symbols())
    return context.read(_platform_modules[name])
