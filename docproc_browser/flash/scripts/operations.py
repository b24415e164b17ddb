"""The operations that both virtual machines have."""

import math
import operator
from collections.abc import Callable

from docproc_browser.flash.scripts.paths import END, Frame
from docproc_browser.flash.scripts.values import UNKNOWN, Atom, Value, combine, derived, numeric, to_string

subtract = numeric(operator.sub)
multiply = numeric(operator.mul)
divide = numeric(operator.truediv)
modulo = numeric(math.fmod)
less = numeric(operator.lt)
greater = numeric(operator.gt)
increment = numeric(lambda number: number + 1)
decrement = numeric(lambda number: number - 1)
as_number = numeric(float)
as_integer = numeric(lambda number: float(int(number)))


def as_string(atom: Atom) -> Atom:
    return derived(to_string(atom), atom)


def push(frame: Frame, value: Value) -> None:
    frame.stack.append(value)


def opaque(frame: Frame, effect: tuple[int, int]) -> None:
    """An operation of which only the numbers of its operands and results matter."""
    frame.pop_many(effect[0])
    frame.stack += [UNKNOWN] * effect[1]


def compute(frame: Frame, operand: tuple[Callable[..., Atom], int]) -> None:
    function, count = operand
    operands = [frame.pop() for _ in range(count)]
    frame.stack.append(frame.machine.charged(combine(function, *reversed(operands))))


def duplicate(frame: Frame, _: None) -> None:
    frame.stack += [frame.pop()] * 2


def swap(frame: Frame, _: None) -> None:
    frame.stack += [frame.pop(), frame.pop()]


def jump(_frame: Frame, target: int) -> int:
    return target


def jump_if(frame: Frame, target: int) -> int:
    return frame.branch(frame.pop(), target)


def return_value(frame: Frame, _: None) -> int:
    return frame.finish(frame.pop())


def stop(_frame: Frame, _: None) -> int:
    return END
