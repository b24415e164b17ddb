"""Holds the engine, before any page runs, to all that the binding assumes beyond the names of its functions."""

from collections.abc import Callable
from typing import Any

from docproc_browser.native.quickjs.binding import Context, Runtime, ThrownError, Value
from docproc_browser.native.quickjs.bytecode_names import name_entry, with_symbols
from docproc_browser.native.quickjs.internals import layout, require

_MEMORY_BYTES = 16 << 20
_LONG = 10_000  # strings of this length are joined as ropes
_VALUES = {
    "-7": -7,
    "0.5": 0.5,
    "true": True,
    "null": None,
    "undefined": None,
    "'\\xe9'": "é",
    f"'a'.repeat({_LONG}) + 'b'.repeat({_LONG})": "a" * _LONG + "b" * _LONG,
    "Uint8Array.of(1, 2)": b"\1\2",
}


class _Embedder:
    """Knows one global, `found`."""

    def find_global(self, context: Context, name: str) -> Any:
        return _evaluate(context, "({ value: 7 })") if name == "found" else None

    def __getattr__(self, _name: str) -> Callable[..., bool]:
        return lambda *_: False


def check_engine() -> None:
    """Raises IncompatibleBuildError."""
    layout()
    embedder: Any = _Embedder()
    runtime = Runtime(embedder, _MEMORY_BYTES)
    context = Context(runtime)
    for what, check in _CHECKS.items():
        try:
            require(check(context), what)
        except ThrownError:
            require(False, what)
    runtime.close()


def _evaluate(context: Context, source: str) -> Any:
    return context.run(context.compile(source, "check", 1, module=False), keep_result=True)


def _values_convert(context: Context) -> bool:
    same = _evaluate(context, "value => value")
    return isinstance(same, Value) and all(
        _evaluate(context, source) == value == context.call(same, value) for source, value in _VALUES.items()
    )


def _bytecode_can_be_renamed(context: Context) -> bool:
    code = context.compile("new Error().stack", "first-name", 7, module=False)
    bytecode = context.write(code).replace(name_entry("first-name"), name_entry("other"))
    context.run(code)
    return "other:7:" in context.run(context.read(bytecode), keep_result=True)


def _names_can_become_symbols(context: Context) -> bool:
    code = context.compile("({ [Symbol.for('key')]: 7 }).$$FIELD", "check", 1, module=False)
    bytecode = with_symbols(context.write(code), {"$$FIELD": "key"})
    context.run(code)
    return bool(context.run(context.read(bytecode), keep_result=True) == 7)


def _globals_can_be_found(context: Context) -> bool:
    return bool(context.call(_evaluate(context, "finder => finder.found"), context.global_finder()) == 7)


def _realms_are_alike(context: Context) -> bool:
    names = "Object.getOwnPropertyNames(globalThis).sort().join()"
    return bool(_evaluate(Context(context.runtime), names) == _evaluate(context, names))


def _realms_share_maps(context: Context) -> bool:
    filled = _evaluate(context, "new Map(Array.from({ length: 99 }, (_, key) => [key, key]))")
    has_all = _evaluate(Context(context.runtime), "map => [...map.keys()].every(Map.prototype.has, map)")
    return bool(context.call(has_all, filled))


_CHECKS = {
    "the layout of values": _values_convert,
    "the names in its bytecode": _bytecode_can_be_renamed,
    "the symbols in its bytecode": _names_can_become_symbols,
    "its exotic objects": _globals_can_be_found,
    "the globals of its realms": _realms_are_alike,
    "the hashes of its realms": _realms_share_maps,
}
