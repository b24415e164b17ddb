"""Follows one call through its branches and loops. Both virtual machines decode into the instructions run here."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from docproc_browser.flash.limits import FormatError
from docproc_browser.flash.scripts.heap import Place
from docproc_browser.flash.scripts.values import UNKNOWN, Function, Object, Value, to_boolean, union

if TYPE_CHECKING:
    from docproc_browser.flash.scripts.machine import Machine

END = -1
MAX_ITERATIONS = 1000  # of all loops on one path through a function
MAX_IDLE_ITERATIONS = 100  # that put no new string to use
MAX_SCOPES = 32
_MAX_FORKS_AT_A_BRANCH = 16
_MAX_REPEATED_STEPS = 60  # that a side path takes through code already seen, to reach the use of what it has set
_MAX_STACK = 4096

# An operation returns the offset to go on at, or None for the next instruction.
Operation = Callable[["Frame", Any], int | None]
Instruction = tuple[Operation, Any, int]  # the operation, its operand and the offset of the next one


class Code(ABC):
    """A script or a function's body. It is decoded as it is reached, because obfuscators fill the rest with junk."""

    def __init__(self, start: int) -> None:
        self.start = start
        self.instructions: dict[int, Instruction] = {}

    @abstractmethod
    def decode(self, offset: int) -> Instruction: ...

    @abstractmethod
    def enter(self, frame: Frame) -> None:
        """Puts `this` and the arguments where the code expects them."""


class _Fork(NamedTuple):
    offset: int
    possible: bool  # or else the condition was known to go the other way, and this is only a look at the code
    mark: int
    stack: list[Value]
    registers: dict[int, Value]
    scope: tuple[Object, ...]


class Frame:
    def __init__(
        self, machine: Machine, function: Function, this: Value, arguments: Sequence[Value], thorough: bool
    ) -> None:
        self.machine = machine
        self.function = function
        self.this = this
        self.arguments = arguments
        self.scope = function.scope
        self.stack: list[Value] = []
        self.registers: dict[int, Value] = {}
        self.with_ends: dict[Object, int] = {}  # where each `with` block of ActionScript 1 leaves the scope
        self.results: list[Value] = []
        self.offset = self.following = 0
        self._thorough = thorough  # also looks at the branches that are not taken
        self._possible = True
        self._on_side_path = False
        self._visited: set[int] = set()
        self._loop_exits: set[int] = set()
        self._forks: list[_Fork] = []
        self._fork_counts: dict[int, int] = {}

    def pop(self) -> Value:
        return self.stack.pop() if self.stack else UNKNOWN

    def pop_many(self, count: int) -> list[Value]:
        """In the order in which they were pushed."""
        start = max(len(self.stack) - count, 0)
        values = self.stack[start:]
        del self.stack[start:]
        return values

    def finish(self, result: Value) -> int:
        if self._possible:
            self.results.append(result)
        return END

    def branch(self, condition: Value, target: int) -> int:
        """Where to go on at a jump that is taken if the condition holds."""
        outcomes = {to_boolean(atom) for atom in condition}
        if target <= self.offset:  # a loop's test: without a known bound, its body is seen once
            taken, possible = True in outcomes, target not in self._visited and None in outcomes
        elif target in self._loop_exits:
            taken, possible = False not in outcomes, False
        else:
            taken = outcomes == {True}
            possible = not taken and outcomes != {False}
        self.fork(self.following if taken else target, possible)
        return target if taken else self.following

    def fork(self, offset: int, possible: bool) -> None:
        """Notes another way to go on from here, to be followed afterwards."""
        if not possible and (not self._thorough or offset in self._visited):
            return
        count = self._fork_counts.get(offset, 0)
        if count < (_MAX_FORKS_AT_A_BRANCH if possible and not self._on_side_path else 1):
            self._fork_counts[offset] = count + 1
            heap = self.machine.heap
            heap.work += (len(self.stack) + len(self.registers)) // 4
            possible = possible and self._possible
            self._forks.append(_Fork(offset, possible, heap.mark(), self.stack[:], self.registers.copy(), self.scope))

    def run(self) -> Value:
        heap = self.machine.heap
        start = heap.mark()
        self.function.code.enter(self)
        self._follow(self.function.code.start, None)
        if self._forks:
            self._follow_forks(start)
        return union(self.results)

    def _follow_forks(self, start: int) -> None:
        """Afterwards, each variable may be whatever one of the possible paths left in it."""
        heap = self.machine.heap
        outcomes: dict[Place, Value] = {place: place[0].fresh[place[1]] for place in heap.written_since(start)}
        self._on_side_path = True
        while self._forks and not self.machine.exhausted():
            offset, self._possible, mark, self.stack, self.registers, self.scope = self._forks.pop()
            undone = heap.written_since(mark)
            heap.undo(mark)
            self._follow(offset, _MAX_REPEATED_STEPS if self._possible else 0)
            for place in undone + heap.written_since(mark) if self._possible else ():
                value = place[0].fresh.get(place[1])
                if value and value is not outcomes.get(place):
                    outcomes[place] = union((outcomes.get(place, ()), value))
        heap.undo(start)
        for (target, name), value in outcomes.items():
            heap.write(target, name, value)

    def _follow(self, offset: int, repeats: int | None) -> None:
        machine, code, visited = self.machine, self.function.code, self._visited
        heap, instructions = machine.heap, code.instructions
        own: set[int] = set()
        iterations = last_useful = 0
        progress = len(machine.progress)
        while offset != END:
            heap.work += 1
            if (heap.work >= machine.checkpoint and machine.exhausted()) or len(self.stack) > _MAX_STACK:
                break
            if repeats is not None and offset in visited and offset not in own:
                repeats -= 1
                if repeats < 0:
                    break
            else:
                own.add(offset)
                visited.add(offset)
            if offset not in instructions:
                try:
                    instructions[offset] = code.decode(offset)
                except FormatError as error:
                    machine.damaged(f"a script is damaged: {error}")
                    break
                heap.work += max(instructions[offset][2] - offset, 0) // 16
            operation, operand, following = instructions[offset]
            self.offset, self.following = offset, following
            target = operation(self, operand)
            if target is None:
                offset = following
                continue
            if END < target <= offset:
                self._loop_exits.add(following)
                iterations += 1
                if len(machine.progress) > progress:
                    progress, last_useful = len(machine.progress), iterations
                if iterations > MAX_ITERATIONS:
                    machine.budget.limited(f"a script loops more than {MAX_ITERATIONS:,} times")
                if iterations > min(last_useful + MAX_IDLE_ITERATIONS, MAX_ITERATIONS):
                    target = following
            offset = target
