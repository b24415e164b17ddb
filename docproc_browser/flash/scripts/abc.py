"""Reads an abcFile, as chapter 4 of the AVM2 Overview describes it. Names are kept without their namespaces."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple, TypeVar

from docproc_browser.flash.limits import Budget, FormatError
from docproc_browser.flash.reader import Reader
from docproc_browser.flash.scripts.values import NOTHING, UNKNOWN, Value

T = TypeVar("T")


class Name(NamedTuple):
    text: str | None = None  # None where it comes from the stack
    has_stack_namespace: bool = False
    is_attribute: bool = False  # of XML


class TraitKind(IntEnum):
    SLOT, METHOD, GETTER, SETTER, CLASS, FUNCTION, CONST = range(7)


class Trait(NamedTuple):
    name: str
    kind: int
    slot: int
    target: int  # the index of the method or class
    value: Value | None


@dataclass
class Method:
    parameter_count: int
    defaults: list[Value]
    takes_rest: bool
    code: bytes = b""
    handlers: list[int] = field(default_factory=list)  # the offsets of catch blocks
    traits: list[Trait] = field(default_factory=list)  # of the activation


class Traits(NamedTuple):
    initializer: int
    members: list[Trait]


@dataclass
class Class:
    name: str
    base: str
    instance: Traits
    static: Traits | None = None


class AbcFile:
    """After a FormatError in `read`, it holds what came before."""

    def __init__(self, data: bytes, budget: Budget) -> None:
        self._reader = Reader(data, 9)
        self._budget = budget
        self.integers: list[Value] = [UNKNOWN]
        self.unsigned: list[Value] = [UNKNOWN]
        self.doubles: list[Value] = [UNKNOWN]
        self.strings: list[str] = [""]
        self.names: list[Name] = [Name("*")]
        self.methods: list[Method] = []
        self.classes: list[Class] = []
        self.scripts: list[Traits] = []

    def read(self) -> None:
        reader = self._reader
        reader.take(4)  # version
        self._read_constants()
        self.methods.extend(self._method() for _ in self._each())
        for _ in self._each():  # metadata
            reader.varint()
            self._skip(2 * reader.varint())
        self.classes.extend(self._instance() for _ in self._each())
        for definition in self.classes:
            definition.static = Traits(reader.varint(), self._traits())
        self.scripts.extend(Traits(reader.varint(), self._traits()) for _ in self._each())
        for _ in self._each():
            self._read_body(item(self.methods, reader.varint()))

    def _each(self, implied: int = 0) -> range:
        count = max(self._reader.varint() - implied, 0)
        self._budget.count_records(2 * min(count, self._reader.remaining))
        return range(count)

    def _skip(self, count: int) -> None:
        self._budget.count_records(min(count, self._reader.remaining) // 8)
        for _ in range(count):
            self._reader.varint()

    def _read_constants(self) -> None:
        reader = self._reader
        self.integers.extend((float((reader.varint() ^ 1 << 31) - (1 << 31)),) for _ in self._each(1))
        self.unsigned.extend((float(reader.varint()),) for _ in self._each(1))
        self.doubles.extend((reader.double(),) for _ in self._each(1))
        self.strings.extend(reader.take(reader.varint()).decode("utf-8", "replace") for _ in self._each(1))
        self._skip(2 * len(self._each(1)))  # namespaces: a kind, which is below 128, and a name
        for _ in self._each(1):  # namespace sets
            self._skip(reader.varint())
        for _ in self._each(1):
            self.names.append(self._multiname())

    def _multiname(self) -> Name:
        reader = self._reader
        kind = reader.u8()
        is_attribute = kind in (0x0D, 0x0E, 0x10, 0x12, 0x1C)
        if kind in (0x07, 0x0D):  # QName
            reader.varint()
            return Name(item(self.strings, reader.varint()), False, is_attribute)
        if kind in (0x09, 0x0E):  # Multiname
            text, _namespaces = item(self.strings, reader.varint()), reader.varint()
            return Name(text, False, is_attribute)
        if kind in (0x0F, 0x10):  # RTQName
            return Name(item(self.strings, reader.varint()), True, is_attribute)
        if kind in (0x11, 0x12):  # RTQNameL
            return Name(None, True, is_attribute)
        if kind in (0x1B, 0x1C):  # MultinameL
            reader.varint()
            return Name(None, False, is_attribute)
        if kind == 0x1D:  # a Vector of some type
            reader.varint()
            self._skip(reader.varint())
            return Name("Vector")
        raise FormatError(f"unknown kind {kind} of name")

    def _name(self) -> str:
        return item(self.names, self._reader.varint()).text or ""

    def _constant(self, index: int) -> Value:
        kind = self._reader.u8()
        if kind == 0x01:
            return (item(self.strings, index),)
        pools = {0x03: self.integers, 0x04: self.unsigned, 0x06: self.doubles}
        return item(pools[kind], index) if kind in pools else _LITERALS.get(kind, UNKNOWN)

    def _method(self) -> Method:
        reader = self._reader
        count = reader.varint()
        self._skip(count + 2)  # the types of the result and parameters, and the name
        flags = reader.u8()
        defaults = [self._constant(reader.varint()) for _ in self._each()] if flags & 0x08 else []
        if flags & 0x80:
            self._skip(count)  # the parameters' names
        return Method(count, defaults, bool(flags & 0x04))

    def _instance(self) -> Class:
        reader = self._reader
        name, base = self._name(), self._name()
        if reader.u8() & 0x08:
            reader.varint()  # protected namespace
        self._skip(reader.varint())  # interfaces
        return Class(name, base, Traits(reader.varint(), self._traits()))

    def _traits(self) -> list[Trait]:
        reader = self._reader
        traits = []
        for _ in self._each():
            name, flags, slot, index = self._name(), reader.u8(), reader.varint(), reader.varint()
            kind, value = flags & 0x0F, None
            if kind in (TraitKind.SLOT, TraitKind.CONST) and (constant := reader.varint()):
                value = self._constant(constant)
            if flags & 0x40:
                self._skip(reader.varint())  # metadata
            traits.append(Trait(name, kind, slot, index, value))
        return traits

    def _read_body(self, method: Method) -> None:
        reader = self._reader
        self._skip(4)  # the sizes of the stack, registers and scopes
        size = reader.varint()
        method.code = reader.take(min(size, reader.remaining))
        for _ in self._each():
            self._skip(2)
            method.handlers.append(reader.varint())
            self._skip(2)
        method.traits = self._traits()


_LITERALS: dict[int, Value] = {0x00: NOTHING, 0x0A: (False,), 0x0B: (True,), 0x0C: NOTHING}


def item(pool: list[T], index: int) -> T:
    if index >= len(pool):
        raise FormatError(f"index {index} is outside its table")
    return pool[index]
