"""The actions of ActionScript 1 and 2, as the SWF specification's chapter "Actions" describes them."""

import struct
from dataclasses import dataclass
from typing import Any

from docproc_browser.flash.limits import FormatError
from docproc_browser.flash.reader import Reader
from docproc_browser.flash.scripts import avm1_actions as actions
from docproc_browser.flash.scripts import operations
from docproc_browser.flash.scripts.paths import END, Code, Frame, Instruction, Operation
from docproc_browser.flash.scripts.values import NOTHING, UNKNOWN, Kind, Object, Value

# What DefineFunction2 may preload into registers from 1 on, by flag.
_PRELOADS = {0x01: "this", 0x04: "arguments", 0x10: "super", 0x40: "_root", 0x80: "_parent", 0x100: "_global"}


@dataclass
class Signature:
    parameters: list[tuple[int, str]]  # the register, or 0 for a variable, and the name
    flags: int = 0


class Actions(Code):
    def __init__(self, data: bytes, version: int, start: int = 0) -> None:
        super().__init__(start)
        self.data = data
        self.version = version
        self.end = len(data)
        self.signature: Signature | None = None  # of a function
        self.constants: list[Value] = []

    def enter(self, frame: Frame) -> None:
        if self.signature is None:
            return
        machine = frame.machine
        variables = Object(Kind.LOCALS)
        frame.scope = (variables, *frame.scope)
        preloads = [name for flag, name in _PRELOADS.items() if self.signature.flags & flag]
        for register, name in enumerate(preloads, 1):
            frame.registers[register] = actions.variable(frame, name)
        machine.heap.work += len(self.signature.parameters)
        for index, (register, name) in enumerate(self.signature.parameters):
            value = frame.arguments[index] if index < len(frame.arguments) else UNKNOWN
            if register:
                frame.registers[register] = value
            else:
                machine.heap.write(variables, machine.key(name), value)

    def decode(self, offset: int) -> Instruction:
        data = self.data
        if offset >= self.end or not data[offset]:
            return operations.stop, None, END
        code = data[offset]
        if code < 0x80:
            return *actions.SIMPLE.get(code, (operations.opaque, (0, 0))), offset + 1
        following = offset + 3 + int.from_bytes(data[offset + 1 : offset + 3], "little")
        reader = Reader(data[offset + 3 : following], self.version)
        if code in (0x9B, 0x8E):
            name, signature = _signature(reader, extended=code == 0x8E)
            body = Actions(data, self.version, following)
            body.end, body.signature, body.constants = (
                min(following + reader.u16(), len(data)),
                signature,
                self.constants,
            )
            return actions.define_function, (name, body), max(body.end, following)
        return *self._with_operands(code, reader, following), following

    def _with_operands(self, code: int, reader: Reader, following: int) -> tuple[Operation, Any]:
        match code:
            case 0x83:
                return actions.get_url, (reader.string(), reader.string() if reader.remaining else "")
            case 0x87:
                return actions.store_register, reader.u8()
            case 0x88:
                self.constants = [(reader.string(),) for _ in range(reader.u16()) if reader.remaining]
            case 0x8F:
                _flags, try_size, catch_size = reader.u8(), reader.u16(), reader.u16()
                if catch_size:
                    return actions.begin_try, following + try_size
            case 0x94:
                return actions.begin_with, following + reader.u16()
            case 0x96:
                return actions.push_all, self._pushed(reader)
            case 0x99 | 0x9D:
                target = max(following + reader.signed(2), END)
                return operations.jump if code == 0x99 else operations.jump_if, target
            case 0x9A:
                return actions.get_url_2, reader.u8()
            case 0x9E:
                return actions.call_frame, None
            case 0x8D | 0x9F:  # WaitForFrame2 and GotoFrame2
                return operations.opaque, (1, 0)
        return operations.opaque, (0, 0)

    def _pushed(self, reader: Reader) -> list[Value | int]:
        """Values, and the numbers of registers."""
        items: list[Value | int] = []
        while reader.remaining:
            match kind := reader.u8():
                case 0:
                    items.append((reader.string(),))
                case 1:
                    items.append(struct.unpack("<f", reader.take(4)))
                case 2 | 3:
                    items.append(NOTHING)
                case 4:
                    items.append(reader.u8())
                case 5:
                    items.append((bool(reader.u8()),))
                case 6:
                    high, low = reader.take(4), reader.take(4)
                    items.append(struct.unpack("<d", low + high))
                case 7:
                    items.append((float(reader.signed(4)),))
                case 8 | 9:
                    index = reader.u8() if kind == 8 else reader.u16()
                    items.append(self.constants[index] if index < len(self.constants) else UNKNOWN)
                case _:
                    raise FormatError(f"unknown type {kind} of a pushed value")
        return items


def _signature(reader: Reader, extended: bool) -> tuple[str, Signature]:
    name, count = reader.string(), reader.u16()
    flags = int.from_bytes(reader.take(3)[1:], "little") if extended else 0  # after the number of registers
    return name, Signature([(reader.u8() if extended else 0, reader.string()) for _ in range(count)], flags)
