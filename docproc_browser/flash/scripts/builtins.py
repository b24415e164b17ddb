"""The methods of strings, arrays and functions with which scripts put addresses and labels together."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

from docproc_browser.flash.scripts.values import (
    ANYTHING,
    HOLE,
    MAX_ALTERNATIVES,
    MAX_STRING,
    UNKNOWN,
    Atom,
    Function,
    Kind,
    Value,
    argument,
    combine,
    concatenate,
    derived,
    is_unknown,
    objects,
    to_number,
    to_string,
    union,
)

if TYPE_CHECKING:
    from docproc_browser.flash.scripts.machine import Machine


def _index(atom: Atom, default: int) -> int:
    number = to_number(atom)
    return default if number is None else int(max(-MAX_STRING, min(number, MAX_STRING)))


def _substring(text: str, start: Atom, end: Atom) -> str:
    first, last = sorted((max(_index(start, 0), 0), max(_index(end, len(text)), 0)))
    return text[first:last]


def _substr(text: str, start: Atom, length: Atom) -> str:
    return text[_index(start, 0) :][: max(_index(length, len(text)), 0)]


def _replace(text: str, old: Atom, new: Atom) -> Atom:
    return text.replace(old, to_string(new), 1) if isinstance(old, str) else ANYTHING


_STRING_METHODS: dict[str, Callable[[str, Atom, Atom], Atom]] = {
    "charat": lambda text, index, _: _substr(text, index, 1.0),
    "indexof": lambda text, part, start: float(text.find(to_string(part), max(_index(start, 0), 0))),
    "lastindexof": lambda text, part, _: float(text.rfind(to_string(part))),
    "replace": _replace,
    "slice": lambda text, start, end: text[_index(start, 0) : _index(end, len(text))],
    "substr": _substr,
    "substring": _substring,
    "tolowercase": lambda text, *_: text.lower(),
    "tostring": lambda text, *_: text,
    "touppercase": lambda text, *_: text.upper(),
}


def _escaping(safe: str) -> Callable[[str], str]:
    return lambda text: quote(text, safe + HOLE, errors="surrogateescape")


_FUNCTIONS: dict[str, Callable[[str], str]] = {
    "decodeuri": unquote,
    "decodeuricomponent": unquote,
    "encodeuri": _escaping("!#$&'()*+,/:;=?@"),
    "encodeuricomponent": _escaping("!'()*"),
    "escape": _escaping(""),
    "string": str,
    "unescape": unquote,
}


def string_method(name: str, receiver: Atom, first: Atom, second: Atom) -> Atom:
    if is_unknown(receiver) or is_unknown(first) or is_unknown(second) or not isinstance(receiver, str | float):
        return ANYTHING
    result = _STRING_METHODS[name](to_string(receiver), first, second)
    return derived(result, receiver, second) if isinstance(result, str) else result


def call(machine: Machine, receivers: Value, name: str, arguments: Sequence[Value]) -> Value:
    """The result, or no alternative at all where this is not a built-in method."""
    first, second = argument(arguments, 0), argument(arguments, 1)
    if name in _STRING_METHODS and any(isinstance(atom, str | float) for atom in receivers):
        return machine.charged(combine(lambda *atoms: string_method(name, *atoms), receivers, first, second))
    if name in _FUNCTIONS:
        return machine.charged(combine(lambda atom: derived(_FUNCTIONS[name](to_string(atom)), atom), first))
    if name in ("number", "int", "uint", "parseint"):
        return combine(lambda atom: ANYTHING if (number := to_number(atom)) is None else number, first)
    if name in ("settimeout", "setinterval") and isinstance(first[0], Function):
        return machine.invoke(first, UNKNOWN, arguments[2:])
    if name == "array":
        return machine.new_array(arguments)
    results = []
    for receiver in receivers[:8]:
        if isinstance(receiver, str):
            results.append(_call_on_string(machine, receiver, name, arguments))
        elif isinstance(receiver, Function) and name in ("call", "apply"):
            arrays = [machine.items(array) for array in objects(second)[:1]]
            passed = arguments[1:] if name == "call" else next(iter(arrays), [])
            results.append(machine.invoke((receiver,), first, passed))
    for array in objects(receivers)[:8]:
        if array.kind is not Kind.ARRAY:
            continue
        if name in ("push", "unshift"):
            machine.append(array, arguments)
        elif name == "join":
            results.append(_join(machine, machine.items(array), first if arguments else (",",)))
        elif name in ("pop", "shift"):
            results.append(union([UNKNOWN, *machine.items(array)]))
        elif name in ("concat", "slice", "reverse"):
            results.append((array,))
    return union(results) if results else ()


def _call_on_string(machine: Machine, text: str, name: str, arguments: Sequence[Value]) -> Value:
    if name == "concat":
        return _join(machine, [(text,), *arguments], ("",))
    separator = argument(arguments, 0)[0]
    if name == "split" and isinstance(separator, str) and separator:
        parts = text.split(separator, MAX_ALTERNATIVES)
        return machine.new_array([machine.charged((derived(part, text),)) for part in parts])
    return UNKNOWN


def _join(machine: Machine, items: Sequence[Value], separator: Value) -> Value:
    def extend(text: Value, item: Value) -> Value:
        if machine.exhausted():
            return UNKNOWN
        return machine.charged(combine(concatenate, combine(concatenate, text, separator), item))

    return reduce(extend, items[1:], combine(concatenate, ("",), items[0])) if items else ("",)
