"""What each instruction of ActionScript 3 does to a frame, after chapter 5 of the AVM2 Overview."""

from collections.abc import Callable
from typing import Any

from docproc_browser.flash.scripts import operations as common
from docproc_browser.flash.scripts import values
from docproc_browser.flash.scripts.abc import Name
from docproc_browser.flash.scripts.paths import MAX_SCOPES, Code, Frame, Operation
from docproc_browser.flash.scripts.values import (
    ANYTHING,
    FOREIGN,
    NOTHING,
    UNKNOWN,
    Atom,
    Function,
    Kind,
    Object,
    Value,
    combine,
    objects,
    to_number,
    to_string,
)

Calculation = Callable[..., Atom]


def _names(frame: Frame, name: Name) -> Value:
    names = frame.pop() if name.text is None else (name.text,)
    if name.has_stack_namespace:
        frame.pop()
    return names


def _holder(frame: Frame, name: str) -> Object:
    for scope in frame.scope:
        if frame.machine.heap.has(scope, name):
            return scope
    # What the movie does not declare is inherited from one of the player's classes.
    return next((scope for scope in frame.scope if scope.kind is not Kind.LOCALS), ANYTHING)


def find_property(frame: Frame, name: Name) -> None:
    frame.stack.append((_holder(frame, to_string(_names(frame, name)[0])),))


def get_lexical(frame: Frame, name: Name) -> None:
    frame.stack.append(frame.machine.get((_holder(frame, name.text or ""),), (name.text,)))


def get_property(frame: Frame, name: Name) -> None:
    names, targets = _names(frame, name), frame.pop()
    frame.stack.append(FOREIGN if name.is_attribute else frame.machine.get(targets, names))


def set_property(frame: Frame, name: Name) -> None:
    value, names = frame.pop(), _names(frame, name)
    frame.machine.set(frame.pop(), names, value)


def replace_property(frame: Frame, operand: tuple[Name, Value]) -> None:
    _names(frame, operand[0])
    frame.pop()
    frame.stack.append(operand[1])


def _slot(targets: Value, slot: int) -> Value:
    return (next((holder.slot_names.get(slot) for holder in _first(targets).lineage() if holder.slot_names), None),)


def _first(value: Value) -> Object:
    return next(iter(objects(value)), ANYTHING)


def get_slot(frame: Frame, slot: int) -> None:
    targets = frame.pop()
    names = _slot(targets, slot)
    frame.stack.append(frame.machine.get(targets, names) if names[0] else UNKNOWN)


def set_slot(frame: Frame, slot: int) -> None:
    value, targets = frame.pop(), frame.pop()
    frame.machine.set(targets, _slot(targets, slot), value)


def get_local(frame: Frame, register: int) -> None:
    frame.stack.append(frame.registers.get(register, UNKNOWN))


def set_local(frame: Frame, register: int) -> None:
    frame.registers[register] = frame.pop()


def change_local(frame: Frame, operand: tuple[int, Calculation]) -> None:
    register, calculate = operand
    frame.registers[register] = combine(calculate, frame.registers.get(register, UNKNOWN))


def push_scope(frame: Frame, _: None) -> None:
    frame.scope = (_first(frame.pop()), *frame.scope[-MAX_SCOPES:])


def pop_scope(frame: Frame, _: None) -> None:
    if len(frame.scope) > len(frame.function.scope):
        frame.scope = frame.scope[1:]


def get_scope(frame: Frame, index: int) -> None:
    position = len(frame.scope) - len(frame.function.scope) - 1 - index
    frame.stack.append((frame.scope[position],) if position >= 0 else UNKNOWN)


def get_outer_scope(frame: Frame, index: int) -> None:
    # The scopes of base classes are not modelled, so only the two ends can be told.
    frame.stack.append(frame.function.scope[:1] if index else (frame.machine.root,))


def get_global_scope(frame: Frame, _: None) -> None:
    frame.stack.append((frame.machine.root,))


def call_property(frame: Frame, operand: tuple[Name, int, bool]) -> None:
    name, count, has_result = operand
    arguments, names = frame.pop_many(count), _names(frame, name)
    receivers = frame.pop()
    callee = frame.machine.heap.own(frame.machine.root, to_string(names[0]))
    is_cast = callee and count == 1 and isinstance(callee[0], Function) and "prototype" in callee[0].stored
    result = arguments[0] if is_cast and arguments else frame.machine.call(frame, receivers, names, arguments)
    if has_result:
        frame.stack.append(result)


def call(frame: Frame, count: int) -> None:
    arguments, this, callees = frame.pop_many(count), frame.pop(), frame.pop()
    callee = _first(callees)
    if callee.kind is Kind.UNKNOWN and callee.parent:  # a function of the player's, fetched by name
        frame.stack.append(frame.machine.call(frame, (callee.parent,), (callee.name,), arguments))
    else:
        is_method = isinstance(callee, Function) and callee.is_method
        frame.stack.append(frame.machine.invoke(callees, frame.this if is_method else this, arguments))


def call_by_index(frame: Frame, count: int) -> None:
    common.opaque(frame, (count + 1, 1))


def construct(frame: Frame, count: int) -> None:
    arguments = frame.pop_many(count)
    frame.stack.append(frame.machine.construct(frame.pop(), arguments))


def construct_property(frame: Frame, operand: tuple[Name, int]) -> None:
    arguments, names = frame.pop_many(operand[1]), _names(frame, operand[0])
    frame.stack.append(frame.machine.construct(frame.machine.get(frame.pop(), names), arguments))


def construct_super(frame: Frame, count: int) -> None:
    arguments = frame.pop_many(count)
    frame.machine.invoke((frame.function.parent,), frame.pop(), arguments)


def apply_type(frame: Frame, count: int) -> None:
    frame.pop_many(count)


def new_object(frame: Frame, count: int) -> None:
    items = frame.pop_many(2 * count)
    frame.stack.append(frame.machine.new_object(list(zip(items[::2], items[1::2], strict=False))))


def new_array(frame: Frame, count: int) -> None:
    frame.stack.append(frame.machine.new_array(frame.pop_many(count)))


def new_activation(frame: Frame, slot_names: dict[int, str]) -> None:
    activation = Object(Kind.LOCALS)
    activation.slot_names = slot_names
    for name in slot_names.values():
        frame.machine.heap.write(activation, name, UNKNOWN)
    frame.stack.append((activation,))


def new_function(frame: Frame, code: Code) -> None:
    function = Function(code, frame.scope)
    frame.machine.schedule(function)
    frame.stack.append((function,))


def new_class(frame: Frame, constructor: Function) -> None:
    frame.pop()
    frame.stack.append((constructor,))


def jump_if(frame: Frame, operand: tuple[int, tuple[Calculation, int]]) -> int:
    common.compute(frame, operand[1])
    return common.jump_if(frame, operand[0])


def switch(frame: Frame, targets: list[int]) -> int:
    indices = [to_number(atom) for atom in frame.pop()]
    known = [targets[int(index) if 0 <= index < len(targets) else -1] for index in indices if index is not None]
    possible = list(dict.fromkeys(targets if None in indices else known))
    frame.machine.heap.work += len(targets)
    for target in set(targets) - {possible[0]}:
        frame.fork(target, target in possible[: values.MAX_ALTERNATIVES])
    return possible[0]


def _members(frame: Frame, targets: Value) -> list[tuple[Object, str]]:
    holders = [holder for holder in objects(targets) if holder.kind in (Kind.ARRAY, Kind.OBJECT)]
    return [(holder, name) for holder in holders[:4] for name in frame.machine.heap.names(holder)]


def has_next(frame: Frame, registers: tuple[int, int]) -> None:
    members = _members(frame, frame.registers.get(registers[0], UNKNOWN))
    index = to_number(frame.registers.get(registers[1], UNKNOWN)[0]) or 0
    frame.registers[registers[1]] = (index + 1.0,)
    frame.stack.append((index < len(members),) if members else UNKNOWN)


def next_member(frame: Frame, wants_value: bool) -> None:
    index, members = to_number(frame.pop()[0]) or 0, _members(frame, frame.pop())
    if not 1 <= index <= len(members):
        frame.stack.append(UNKNOWN)
        return
    holder, name = members[int(index) - 1]
    frame.stack.append(frame.machine.heap.read(holder, name) if wants_value else (name,))


def _not(calculate: Calculation) -> Calculation:
    return lambda *atoms: values.negate(calculate(*atoms))


_CONDITIONS: dict[tuple[int, ...], tuple[Calculation, int]] = {
    (0x0C, 0x18): (_not(common.less), 2),
    (0x0D, 0x17): (common.greater, 2),
    (0x0E, 0x16): (_not(common.greater), 2),
    (0x0F, 0x15): (common.less, 2),
    (0x12,): (values.negate, 1),
    (0x13, 0x19): (values.equal, 2),
    (0x14, 0x1A): (_not(values.equal), 2),
}
_COMPUTED: dict[tuple[int, ...], tuple[Calculation, int]] = {
    (0x70,): (common.as_string, 1),
    (0x73, 0x74, 0x83, 0x88): (common.as_integer, 1),
    (0x75, 0x84): (common.as_number, 1),
    (0x91, 0xC0): (common.increment, 1),
    (0x93, 0xC1): (common.decrement, 1),
    (0x96,): (values.negate, 1),
    (0xA0, 0xC5): (values.add, 2),
    (0xA1, 0xC6): (common.subtract, 2),
    (0xA2, 0xC7): (common.multiply, 2),
    (0xA3,): (common.divide, 2),
    (0xA4,): (common.modulo, 2),
    (0xAB, 0xAC): (values.equal, 2),
    (0xAD,): (common.less, 2),
    (0xAE,): (_not(common.greater), 2),
    (0xAF,): (common.greater, 2),
    (0xB0,): (_not(common.less), 2),
}
# By encoding and the numbers of operands and results: coercions, debugging, bits, types and raw memory.
_OPAQUE = {
    ("", 0, 0): (0x01, 0x02, 0x09, 0x71, 0x72, 0x76, 0x77, 0x78, 0x81, 0x82, 0x85, 0x89, 0xF3),
    ("_", 0, 0): (0x06, 0x08, 0x80, 0x86, 0xF0, 0xF1, 0xF2),
    ("._._", 0, 0): (0xEF,),
    ("", 0, 1): (0x28,),
    ("_", 0, 1): (0x31, 0x5A, 0x6E),
    ("", 1, 0): (0x07, 0x29, 0x87),
    ("_", 1, 0): (0x6F,),
    ("", 1, 1): (0x35, 0x36, 0x37, 0x38, 0x39, 0x50, 0x51, 0x52, 0x90, 0x95, 0x97, 0xC4),
    ("_", 1, 1): (0xB2,),
    ("", 2, 0): (0x3A, 0x3B, 0x3C, 0x3D, 0x3E),
    ("", 2, 1): (0x1F, 0xA5, 0xA6, 0xA7, 0xA8, 0xA9, 0xAA, 0xB1, 0xB3, 0xB4),
}

# The operation, the encoding of its operands and a further, fixed operand. The letters are those of Body._operand;
# "_" and "." are a number and a byte that do not matter.
TABLE: dict[int, tuple[Operation, str, Any]] = {
    **{code: (jump_if, "j", operand) for codes, operand in _CONDITIONS.items() for code in codes},
    **{code: (common.compute, "", operand) for codes, operand in _COMPUTED.items() for code in codes},
    **{code: (common.opaque, key[0], key[1:]) for key, codes in _OPAQUE.items() for code in codes},
    **{0xD0 + register: (get_local, "", register) for register in range(4)},
    **{0xD4 + register: (set_local, "", register) for register in range(4)},
    **{code: (common.push, letter, None) for code, letter in zip(b"\x24\x25\x2c\x2d\x2e\x2f", "BSsIUD", strict=True)},
    **dict.fromkeys((0x03, 0x47), (common.stop, "", None)),
    **dict.fromkeys((0x04, 0x66), (get_property, "n", None)),
    **dict.fromkeys((0x05, 0x61, 0x68), (set_property, "n", None)),
    **dict.fromkeys((0x1C, 0x30), (push_scope, "", None)),
    **dict.fromkeys((0x20, 0x21), (common.push, "", NOTHING)),
    **dict.fromkeys((0x43, 0x44), (call_by_index, "_u", None)),
    **dict.fromkeys((0x45, 0x46, 0x4C), (call_property, "nu", True)),
    **dict.fromkeys((0x4E, 0x4F), (call_property, "nu", False)),
    **dict.fromkeys((0x5D, 0x5E, 0x5F), (find_property, "n", None)),
    **dict.fromkeys((0x92, 0xC2), (change_local, "u", common.increment)),
    **dict.fromkeys((0x94, 0xC3), (change_local, "u", common.decrement)),
    0x10: (common.jump, "j", None),
    0x11: (common.jump_if, "j", None),
    0x1B: (switch, "w", None),
    0x1D: (pop_scope, "", None),
    0x1E: (next_member, "", False),
    0x23: (next_member, "", True),
    0x26: (common.push, "", (True,)),
    0x27: (common.push, "", (False,)),
    0x2A: (common.duplicate, "", None),
    0x2B: (common.swap, "", None),
    0x32: (has_next, "uu", None),
    0x40: (new_function, "m", None),
    0x41: (call, "u", None),
    0x42: (construct, "u", None),
    0x48: (common.return_value, "", None),
    0x49: (construct_super, "u", None),
    0x4A: (construct_property, "nu", None),
    0x53: (apply_type, "u", None),
    0x55: (new_object, "u", None),
    0x56: (new_array, "u", None),
    0x57: (new_activation, "t", None),
    0x58: (new_class, "c", None),
    0x59: (replace_property, "n", FOREIGN),
    0x60: (get_lexical, "n", None),
    0x62: (get_local, "u", None),
    0x63: (set_local, "u", None),
    0x64: (get_global_scope, "", None),
    0x65: (get_scope, "b", None),
    0x67: (get_outer_scope, "u", None),
    0x6A: (replace_property, "n", UNKNOWN),
    0x6C: (get_slot, "u", None),
    0x6D: (set_slot, "u", None),
}
