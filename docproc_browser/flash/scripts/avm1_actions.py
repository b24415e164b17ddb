"""What each action of ActionScript 1 and 2 does to a frame."""

import re
from collections.abc import Callable
from typing import Any

from docproc_browser.flash.scripts import operations as common
from docproc_browser.flash.scripts import values
from docproc_browser.flash.scripts.builtins import string_method
from docproc_browser.flash.scripts.paths import MAX_SCOPES, Code, Frame, Operation
from docproc_browser.flash.scripts.player import TEXT_PROPERTIES
from docproc_browser.flash.scripts.values import (
    ANYTHING,
    NOTHING,
    UNKNOWN,
    Atom,
    Function,
    Kind,
    Object,
    Value,
    objects,
    strings,
    to_number,
    to_string,
    union,
)

PATH_STEP = re.compile(r"\.\.|[^/:.]+")  # of "_root.menu.link", or "../menu:link" in Flash 4
_MAX_PATH = 16
_PROPERTIES = {13.0: "_name", 15.0: "_url"}


def _scope(frame: Frame) -> list[Object]:
    return [scope for scope in frame.scope if frame.offset < frame.with_ends.get(scope, frame.offset + 1)]


def _holder(frame: Frame, name: str, writing: bool) -> Object:
    machine = frame.machine
    name = machine.key(name)
    scope = _scope(frame)
    for holder in scope[:-1]:
        if machine.heap.has(holder, name) or (holder.kind is Kind.UNKNOWN and name.lower() in TEXT_PROPERTIES):
            return holder
    timeline = scope[-1]
    is_global = not writing and not machine.heap.has(timeline, name) and machine.heap.has(machine.root, name)
    return machine.root if is_global else timeline


def _locate(frame: Frame, path: str, writing: bool) -> tuple[Value, str]:
    """The object that holds a variable, and its name there."""
    *steps, name = ["_parent" if step == ".." else step for step in PATH_STEP.findall(path)[:_MAX_PATH]] or [""]
    if path.startswith("/"):
        steps.insert(0, "_root")
    if not steps:
        return (_holder(frame, name, writing),), name
    holder = variable(frame, steps[0])
    for step in steps[1:]:
        holder = frame.machine.get(holder, (step,))
    return holder, name


def variable(frame: Frame, path: str) -> Value:
    if path == "this":
        return frame.this
    if path == "arguments":
        return frame.machine.new_array(frame.arguments) if frame.arguments else UNKNOWN
    if path == "super":
        return UNKNOWN
    if path == "":
        return (frame.scope[-1],)
    frame.machine.heap.work += len(path) // 16
    holder, name = _locate(frame, path, writing=False)
    return frame.machine.get(holder, (name,))


def _variables(frame: Frame, paths: Value) -> Value:
    return union([(path,) if isinstance(path, Object) else variable(frame, to_string(path)) for path in paths])


def _count(frame: Frame) -> int:
    return int(max(0, min(to_number(frame.pop()[0]) or 0, len(frame.stack))))


def _arguments(frame: Frame) -> list[Value]:
    return frame.pop_many(_count(frame))[::-1]


def push_all(frame: Frame, items: list[Value | int]) -> None:
    frame.machine.heap.work += len(items) // 8
    frame.stack += [frame.registers.get(item, UNKNOWN) if isinstance(item, int) else item for item in items]


def store_register(frame: Frame, register: int) -> None:
    frame.registers[register] = frame.stack[-1] if frame.stack else UNKNOWN


def get_variable(frame: Frame, _: None) -> None:
    frame.stack.append(_variables(frame, frame.pop()))


def set_variable(frame: Frame, _: None) -> None:
    value = frame.pop()
    for path in strings(frame.pop()):
        holder, name = _locate(frame, path, writing=True)
        frame.machine.set(holder, (name,), value)


def define_local(frame: Frame, has_value: bool) -> None:
    value = frame.pop() if has_value else UNKNOWN
    names = frame.pop()
    holder = next(scope for scope in frame.scope if scope not in frame.with_ends or scope is frame.scope[-1])
    if has_value or holder.kind is Kind.LOCALS:
        frame.machine.set((holder,), names, value)


def get_member(frame: Frame, _: None) -> None:
    names = frame.pop()
    frame.stack.append(frame.machine.get(frame.pop(), names))


def set_member(frame: Frame, _: None) -> None:
    value, names = frame.pop(), frame.pop()
    frame.machine.set(frame.pop(), names, value)


def get_property(frame: Frame, _: None) -> None:
    name, clips = _PROPERTIES.get(to_number(frame.pop()[0]) or 0), frame.pop()
    frame.stack.append(frame.machine.get(_variables(frame, clips), (name,)) if name else UNKNOWN)


def call_function(frame: Frame, _: None) -> None:
    holder, name = _locate(frame, to_string(frame.pop()[0]), writing=False)
    frame.stack.append(frame.machine.call(frame, holder, (name,), _arguments(frame)))


def call_method(frame: Frame, _: None) -> None:
    names, receivers, arguments = frame.pop(), frame.pop(), _arguments(frame)
    if names[0] in (None, ""):
        frame.stack.append(frame.machine.invoke(receivers, frame.this, arguments))
    else:
        frame.stack.append(frame.machine.call(frame, receivers, names, arguments))


def call_frame(frame: Frame, _: None) -> None:
    """Flash 4 has no functions: it calls the actions of a labelled frame."""
    for path in strings(frame.pop())[:4]:
        for script in frame.machine.labelled_frames.get(path.rpartition(":")[2].lower(), ())[:4]:
            frame.machine.invoke((script,), script.scope, ())


def new_object(frame: Frame, _: None) -> None:
    frame.stack.append(frame.machine.construct(_variables(frame, frame.pop()), _arguments(frame)))


def new_method(frame: Frame, _: None) -> None:
    names, holders = frame.pop(), frame.pop()
    constructors = holders if names[0] in (None, "") else frame.machine.get(holders, names)
    frame.stack.append(frame.machine.construct(constructors, _arguments(frame)))


def init_array(frame: Frame, _: None) -> None:
    frame.stack.append(frame.machine.new_array(_arguments(frame)))


def init_object(frame: Frame, _: None) -> None:
    items = frame.pop_many(2 * _count(frame))
    frame.stack.append(frame.machine.new_object(list(zip(items[::2], items[1::2], strict=False))))


def extends(frame: Frame, _: None) -> None:
    bases, classes = (objects(frame.machine.get(frame.pop(), ("prototype",))) for _ in range(2))
    if bases and classes and classes[0].kind is Kind.TIMELINE:
        classes[0].prototype = bases[0]


def cast(frame: Frame, _: None) -> None:
    instance, _class = frame.pop(), frame.pop()
    frame.stack.append(instance)


def enumerate_names(frame: Frame, _: None) -> None:
    names: list[Value] = [
        (name,) for holder in objects(_variables(frame, frame.pop()))[:4] for name in frame.machine.heap.names(holder)
    ]
    frame.stack += [NOTHING, *(names or [UNKNOWN])]


def define_function(frame: Frame, operand: tuple[str, Code]) -> None:
    name, code = operand
    function = Function(code, tuple(_scope(frame)[-MAX_SCOPES:]))
    frame.machine.schedule(function)
    if name:
        frame.stack += [(name,), (function,)]
        define_local(frame, has_value=True)
    else:
        frame.stack.append((function,))


def begin_with(frame: Frame, end: int) -> None:
    scope = _scope(frame)
    for holder in objects(frame.pop())[:1]:
        if holder not in scope and len(scope) < MAX_SCOPES:
            frame.with_ends[holder] = end
            frame.scope = (holder, *scope)


def begin_try(frame: Frame, catch: int) -> None:
    frame.fork(catch, possible=False)


def get_url(frame: Frame, operand: tuple[str, str]) -> None:
    frame.machine.player.get_url(operand[:1], operand[1:], "")


def get_url_2(frame: Frame, flags: int) -> None:
    windows, urls = frame.pop(), frame.pop()
    # The specification lists these bits in the opposite order to that of real files.
    method = "POST" if flags & 0x03 == 2 else ""
    if flags & 0xC0:  # into a clip, or variables
        frame.machine.player.link(urls, navigates=False, method=method)
    else:
        frame.machine.player.get_url(urls, windows, method)


def _extract(text: Atom, start: Atom, length: Atom) -> Atom:
    """Flash 4's substring counts from 1, and takes a negative length for the rest."""
    is_rest = (to_number(length) or 0) < 0
    return string_method("substr", text, common.decrement(start), None if is_rest else length)


def _length(text: Atom) -> Atom:
    return ANYTHING if values.is_unknown(text) else float(len(to_string(text)))


_COMPUTED: dict[tuple[int, ...], tuple[Callable[..., Atom], int]] = {
    (0x0A,): (values.numeric(lambda left, right: left + right), 2),
    (0x0B,): (common.subtract, 2),
    (0x0C,): (common.multiply, 2),
    (0x0D,): (common.divide, 2),
    (0x0E,): (values.numeric(lambda left, right: left == right), 2),
    (0x0F, 0x48): (common.less, 2),
    (0x12,): (values.negate, 1),
    (0x13, 0x49, 0x66): (values.equal, 2),
    (0x14, 0x31): (_length, 1),
    (0x15, 0x35): (_extract, 3),
    (0x18,): (common.as_integer, 1),
    (0x21,): (values.concatenate, 2),
    (0x3F,): (common.modulo, 2),
    (0x47,): (values.add, 2),
    (0x4A,): (common.as_number, 1),
    (0x4B,): (common.as_string, 1),
    (0x50,): (common.increment, 1),
    (0x51,): (common.decrement, 1),
    (0x67,): (common.greater, 2),
}
# By the numbers of operands and results: logic, bits, types, characters, time, and the handling of clips.
_OPAQUE = {
    (0, 1): (0x34,),
    (1, 0): (0x17, 0x20, 0x25, 0x26),
    (1, 1): (0x30, 0x32, 0x33, 0x36, 0x37, 0x3B, 0x44, 0x45),
    (2, 1): (0x10, 0x11, 0x29, 0x3A, 0x54, 0x60, 0x61, 0x62, 0x63, 0x64, 0x65, 0x68),
    (3, 0): (0x23, 0x24, 0x27),
}
SIMPLE: dict[int, tuple[Operation, Any]] = {
    **{code: (common.compute, operand) for codes, operand in _COMPUTED.items() for code in codes},
    **{code: (common.opaque, effect) for effect, codes in _OPAQUE.items() for code in codes},
    0x1C: (get_variable, None),
    0x1D: (set_variable, None),
    0x22: (get_property, None),
    0x2A: (common.stop, None),
    0x2B: (cast, None),
    0x3C: (define_local, True),
    0x3D: (call_function, None),
    0x3E: (common.return_value, None),
    0x40: (new_object, None),
    0x41: (define_local, False),
    0x42: (init_array, None),
    0x43: (init_object, None),
    0x46: (enumerate_names, None),
    0x4C: (common.duplicate, None),
    0x4D: (common.swap, None),
    0x4E: (get_member, None),
    0x4F: (set_member, None),
    0x52: (call_method, None),
    0x53: (new_method, None),
    0x55: (enumerate_names, None),
    0x69: (extends, None),
}
