"""Values as the analysis knows them: each is a tuple of the things that it may be."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum
from itertools import chain, islice, product
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from docproc_browser.flash.scripts.paths import Code

HOLE = "\0"  # stands in a string for a part that only the running movie knows
MAX_ALTERNATIVES = 256
MAX_STRING = 1 << 16
_FEW = 4
_MAX_NUMBERS = 32  # more are coordinates, not the indexes of a menu


class Guess(str):
    """A string that some object holds under the name that was asked for, but perhaps not the right object."""

    __slots__ = ()


class Kind(Enum):
    UNKNOWN = "something of the player's, or a clip"
    FOREIGN = "loaded data, which shares nothing with the movie's own variables"
    TIMELINE = "stands for every instance of a symbol or class"
    LOCALS = "the variables of one call"
    OBJECT = "made by a literal or a constructor"
    ARRAY = "an array"
    FUNCTION = "a function or class"


class Object:
    __slots__ = ("children", "fresh", "kind", "length", "name", "parent", "prototype", "slot_names", "stored")

    def __init__(
        self, kind: Kind, name: str = "", parent: Object | None = None, prototype: Object | None = None
    ) -> None:
        self.kind = kind
        self.name = name  # of a clip, of the property that it came from, or of a constructed object's class
        self.parent = parent
        self.prototype = prototype
        self.length = 0
        self.fresh: dict[str, Value] = {}  # written by the script being followed
        self.stored: dict[str, dict[Writer, Value]] = {}  # left by other scripts
        self.children: dict[str, Object] = {}  # stand-ins for properties that nothing has written
        self.slot_names: dict[int, str] | None = None

    def lineage(self) -> Iterator[Object]:
        """Itself and its prototypes, which a script may have put in a circle."""
        holder: Object | None = self
        for _ in range(12):
            if holder is None:
                return
            yield holder
            holder = holder.prototype


class Function(Object):
    __slots__ = ("code", "is_method", "owner", "scope")

    def __init__(self, code: Code, scope: tuple[Object, ...], owner: Object | None = None) -> None:
        super().__init__(Kind.FUNCTION)
        self.code = code
        self.scope = scope  # innermost first
        self.owner = owner  # the likely `this`
        self.is_method = owner is not None


Atom = str | float | bool | None | Object
Value = tuple[Atom, ...]
Writer = tuple[object, int]  # a script's code, and which of its runs in a pass

ANYTHING = Object(Kind.UNKNOWN)  # shared by all movies, so never written to
UNKNOWN: Value = (ANYTHING,)
FOREIGN: Value = (Object(Kind.FOREIGN),)
NOTHING: Value = (None,)


def union(values: Iterable[Value]) -> Value:
    return _distinct(chain.from_iterable(values)) or UNKNOWN


def combine(operation: Callable[..., Atom], *operands: Value) -> Value:
    if len(operands) > 1 and sorted(map(len, operands))[-2] > _FEW:
        return UNKNOWN  # two long lists that vary together: most of their pairs never occur
    return _distinct([operation(*atoms) for atoms in islice(product(*operands), MAX_ALTERNATIVES)])


def _distinct(atoms: Iterable[Atom]) -> Value:
    value = tuple(dict.fromkeys(atoms))
    if len(value) <= _FEW:
        return value
    vague = [atom for atom in value if is_unknown(atom)][:_FEW]
    known = [atom for atom in value if not is_unknown(atom)]
    if len(known) > _MAX_NUMBERS and sum(isinstance(atom, float) for atom in known) > _MAX_NUMBERS:
        known, vague = [atom for atom in known if not isinstance(atom, float)], vague or [ANYTHING]
    return (*vague, *known)[:MAX_ALTERNATIVES]


def argument(arguments: Sequence[Value], index: int) -> Value:
    return arguments[index] if index < len(arguments) else NOTHING


def is_unknown(atom: Atom) -> bool:
    if isinstance(atom, Object):
        return atom.kind is Kind.UNKNOWN or atom.kind is Kind.FOREIGN
    return isinstance(atom, str) and HOLE in atom


def strings(value: Value) -> list[str]:
    """The alternatives that are strings with something known in them."""
    return [atom for atom in value if isinstance(atom, str) and atom.strip(HOLE)]


def objects(value: Value) -> list[Object]:
    return [atom for atom in value if isinstance(atom, Object)]


def to_string(atom: Atom) -> str:
    if isinstance(atom, str):
        return atom
    if isinstance(atom, bool):
        return "true" if atom else "false"
    if isinstance(atom, float):
        return f"{atom:.15g}"
    return HOLE  # "undefined" in an address or a label is never what the author meant


def to_number(atom: Atom) -> float | None:
    if atom is None or isinstance(atom, Object):
        return None
    try:
        number = float(atom[:32] if isinstance(atom, str) else atom)
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def to_boolean(atom: Atom) -> bool | None:
    return None if is_unknown(atom) else bool(atom)


def derived(text: str, *sources: Atom) -> Atom:
    """A string computed from others, as doubtful as they are."""
    if len(text) > MAX_STRING:
        return ANYTHING
    return Guess(text) if any(isinstance(source, Guess) for source in sources) else text


def concatenate(left: Atom, right: Atom) -> Atom:
    return derived((to_string(left) + to_string(right)).replace(HOLE + HOLE, HOLE), left, right)


def numeric(operation: Callable[..., float | bool]) -> Callable[..., Atom]:
    def apply(*atoms: Atom) -> Atom:
        numbers = [to_number(atom) for atom in atoms]
        try:
            return ANYTHING if None in numbers else operation(*numbers)
        except (ArithmeticError, ValueError):
            return ANYTHING

    return apply


_sum = numeric(lambda left, right: left + right)


def add(left: Atom, right: Atom) -> Atom:
    return concatenate(left, right) if isinstance(left, str) or isinstance(right, str) else _sum(left, right)


def equal(left: Atom, right: Atom) -> Atom:
    if is_unknown(left) or is_unknown(right):
        return ANYTHING
    if isinstance(left, float) or isinstance(right, float):
        return to_number(left) == to_number(right)
    return left == right


def negate(atom: Atom) -> Atom:
    return ANYTHING if is_unknown(atom) else not atom
