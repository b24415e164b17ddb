"""The classes and methods of ActionScript 3, and the encoding of their instructions."""

import re
from typing import Any

from docproc_browser.flash.addresses import looks_like_address
from docproc_browser.flash.limits import FormatError
from docproc_browser.flash.reader import Reader
from docproc_browser.flash.scripts import avm2_instructions as instructions
from docproc_browser.flash.scripts import operations
from docproc_browser.flash.scripts.abc import AbcFile, Class, Method, T, Trait, TraitKind, Traits, item
from docproc_browser.flash.scripts.machine import Entry, Machine
from docproc_browser.flash.scripts.paths import END, Code, Frame, Instruction
from docproc_browser.flash.scripts.values import UNKNOWN, Function, Kind, Object, Value, objects

_PREFIXES: dict[int, str] = {
    TraitKind.METHOD: "",
    TraitKind.FUNCTION: "",
    TraitKind.GETTER: "get ",
    TraitKind.SETTER: "set ",
}
_MAX_PARAMETERS = 64
_PUSHED_STRING = re.compile(rb"(?=\x2c([\x80-\xff]{0,2}[\x00-\x7f]))")
_LOOKED_UP_NAME = re.compile(rb"(?=[\x5d\x60]([\x80-\xff]{0,2}[\x00-\x7f]))")


class Program:
    """Puts an abcFile's classes where the player would, with one object to stand for all instances of each."""

    def __init__(self, abc: AbcFile, machine: Machine) -> None:
        self.abc = abc
        self.machine = machine
        self.bodies = [Body(method, self) for method in abc.methods]
        self.classes: list[Function] = []
        self.initializers: list[Entry] = []
        self.methods: list[tuple[int, Entry]] = []  # each with its rank

    def define(self) -> None:
        root = self.machine.root
        for definition in self.abc.classes:
            self._define_class(definition)
        for script in self.abc.scripts:
            self._define_members(root, script.members, (root,), declare=True)
            # The scripts' slots are numbered apart.
            holder = Object(Kind.TIMELINE, prototype=root)
            holder.slot_names = slot_names(script.members)
            self.initializers.append((self._function(script, (root,), holder), None, ()))

    def link_bases(self) -> None:
        heap = self.machine.heap
        for definition, constructor in zip(self.abc.classes, self.classes, strict=False):
            for base in objects(heap.own(self.machine.root, definition.base) or ())[:1]:
                if isinstance(base, Function) and constructor.owner and base is not constructor:
                    constructor.parent, constructor.owner.prototype = base, base.owner

    def _define_class(self, definition: Class) -> None:
        heap, root = self.machine.heap, self.machine.root
        instance = Object(Kind.TIMELINE)
        constructor = self._function(definition.instance, (), instance)
        scope = constructor.scope = (constructor, root)
        self.classes.append(constructor)
        heap.preset(root, definition.name, (constructor,))
        heap.preset(constructor, "prototype", (instance,))
        self._add_method(constructor, definition.instance.initializer)
        self._define_members(instance, definition.instance.members, scope, declare=False)
        if definition.static:
            self._define_members(constructor, definition.static.members, scope, declare=True)
            self.initializers.append((self._function(definition.static, scope, constructor), None, ()))

    def _add_method(self, function: Function, index: int) -> None:
        """Ranks it by a glance at its bytes, so that a framework's thousands of methods come after the author's."""
        self.machine.budget.check_time()
        code = self.abc.methods[index].code
        texts = _indexed(self.abc.strings, _PUSHED_STRING, code)
        names = [name.text for name in _indexed(self.abc.names, _LOOKED_UP_NAME, code)]
        if "URLRequest" in names or "navigateToURL" in names or any(map(looks_like_address, texts)):
            rank = 0
        else:
            rank = 1 if any(not text[:1].islower() or " " in text for text in texts) else 2
        self.methods.append((rank, (function, None, ())))

    def _function(self, traits: Traits, scope: tuple[Object, ...], owner: Object) -> Function:
        return Function(item(self.bodies, traits.initializer), scope, owner)

    def _define_members(self, holder: Object, traits: list[Trait], scope: tuple[Object, ...], declare: bool) -> None:
        """An instance's empty slots are not declared: those named after clips on the stage must stay stand-ins."""
        if holder is not self.machine.root:
            holder.slot_names = slot_names(traits)
        for trait in traits:
            self.machine.heap.work += 8
            if trait.kind in _PREFIXES:
                function = Function(item(self.bodies, trait.target), scope, holder)
                self.machine.heap.preset(holder, _PREFIXES[trait.kind] + trait.name, (function,))
                self._add_method(function, trait.target)
            elif trait.value or (declare and trait.kind != TraitKind.CLASS):
                self.machine.heap.preset(holder, trait.name, trait.value or UNKNOWN)


def _indexed(pool: list[T], pattern: re.Pattern[bytes], code: bytes) -> list[T]:
    indexes = (Reader(operand, 9).varint() for operand in set(pattern.findall(code)))
    return [pool[index] for index in indexes if index < len(pool)]


def slot_names(traits: list[Trait]) -> dict[int, str]:
    names: dict[int, str] = {}
    for trait in traits:
        if trait.kind not in (TraitKind.METHOD, TraitKind.GETTER, TraitKind.SETTER):
            names[trait.slot or len(names) + 1] = trait.name
    return names


class Body(Code):
    def __init__(self, method: Method, program: Program) -> None:
        super().__init__(0)
        self.method = method
        self.program = program

    def enter(self, frame: Frame) -> None:
        method = self.method
        count = min(method.parameter_count, _MAX_PARAMETERS)
        passed: list[Value] = list(frame.arguments[:count])
        first_optional = method.parameter_count - len(method.defaults)
        for index in range(len(passed), count):
            # Run by itself, a method may have been given anything.
            passed.append((*UNKNOWN, *method.defaults[index - first_optional]) if index >= first_optional else UNKNOWN)
        if method.takes_rest and len(frame.arguments) > count:
            passed.append(frame.machine.new_array(frame.arguments[count:]))
        frame.registers.update(enumerate([frame.this, *passed]))
        for handler in method.handlers[:_MAX_PARAMETERS]:
            frame.fork(handler, possible=False)

    def decode(self, offset: int) -> Instruction:
        if offset >= len(self.method.code):
            return operations.stop, None, END
        reader = Reader(self.method.code, 9, offset)
        opcode = reader.u8()
        if opcode not in instructions.TABLE:
            raise FormatError(f"unknown instruction {opcode:#x}")
        operation, encoding, fixed = instructions.TABLE[opcode]
        operands = [self._operand(letter, reader, offset) for letter in encoding]
        operands = [operand for letter, operand in zip(encoding, operands, strict=True) if letter not in "_."]
        if fixed is not None:
            operands.append(fixed)
        return operation, operands[0] if len(operands) == 1 else tuple(operands) or None, reader.position

    def _operand(self, letter: str, reader: Reader, offset: int) -> Any:
        abc = self.program.abc
        match letter:
            case "u" | "_":
                return reader.varint()
            case "b" | ".":
                return reader.u8()
            case "n":
                return item(abc.names, reader.varint())
            case "j":
                return max(reader.signed(3) + reader.position, END)
            case "s":
                return (item(abc.strings, reader.varint()),)
            case "B":
                return (float(reader.signed(1)),)
            case "S":
                return (float((reader.varint() & 0xFFFF ^ 0x8000) - 0x8000),)
            case "I" | "U" | "D":
                return item({"I": abc.integers, "U": abc.unsigned, "D": abc.doubles}[letter], reader.varint())
            case "m":
                return item(self.program.bodies, reader.varint())
            case "c":
                return item(self.program.classes, reader.varint())
            case "t":
                return slot_names(self.method.traits)
            case _:  # a switch: its cases, then the default
                default, count = reader.signed(3), reader.varint() + 1
                self.program.machine.heap.work += min(count, reader.remaining)
                return [max(offset + jump, END) for jump in [*(reader.signed(3) for _ in range(count)), default]]
