"""Properties and variables, shared by scripts whose order nobody knows.

A script sees exactly what it has written itself. Otherwise it sees every value that another script has left there,
and failing that, as guesses, what has been left under the same name anywhere.
"""

from docproc_browser.flash.scripts.values import (
    ANYTHING,
    HOLE,
    MAX_ALTERNATIVES,
    UNKNOWN,
    Atom,
    Guess,
    Kind,
    Object,
    Value,
    Writer,
    is_unknown,
    union,
)

Place = tuple[Object, str]
_PRESET: Writer = (None, 0)
_MAX_GUESSED_OBJECTS = 4


class Heap:
    def __init__(self) -> None:
        self.writer: Writer = (self, 0)  # no script yet
        self.work = 0  # in steps
        self._trail: list[tuple[Object, str, Value | None]] = []
        # Each value by name, with the code that left it. Strays were written to objects that could be any clip.
        self._by_name: dict[str, dict[Atom, object]] = {}
        self._strays: dict[str, dict[Atom, object]] = {}

    def preset(self, holder: Object, name: str, value: Value) -> None:
        """A value that is there before any script runs."""
        slots = holder.stored.setdefault(name, {})
        slots[_PRESET] = union((slots[_PRESET], value)) if _PRESET in slots else value
        self._index(self._by_name, name, value)

    def has(self, target: Object, name: str) -> bool:
        return any(name in holder.fresh or name in holder.stored for holder in target.lineage())

    def own(self, holder: Object, name: str) -> Value | None:
        if name in holder.fresh:
            return holder.fresh[name]
        if name not in holder.stored:
            return None
        # Reading back its own earlier result would make `url += "x"` grow with every pass.
        code = self.writer[0]
        values = [UNKNOWN if writer[0] is code else value for writer, value in holder.stored[name].items()]
        if len(values) == 1:
            return values[0]
        self.work += sum(map(len, values)) // 8
        return union(values)

    def read(self, target: Object, name: str) -> Value:
        if name in target.fresh:
            return target.fresh[name]
        value: Value = ()
        for holder in target.lineage():
            if found := self.own(holder, name):
                value = found
                break
        if target.kind is Kind.TIMELINE and name in self._strays:
            value = union((value, self._indexed(self._strays, name)))
        if any((atom and not is_unknown(atom)) or isinstance(atom, float) for atom in value):
            return value
        value = value or (self.child(target, name),)
        if target.kind is Kind.LOCALS or target.kind is Kind.ARRAY or name not in self._by_name:
            return value
        guesses = self._indexed(self._by_name, name)
        texts = tuple(Guess(atom) for atom in guesses if isinstance(atom, str))
        things = tuple(atom for atom in guesses if isinstance(atom, Object))
        return union((value, texts, things[-_MAX_GUESSED_OBJECTS:]))

    def read_matching(self, target: Object, pattern: str) -> Value:
        """For a name that is known only in part, as in `links[i]` and `eval("link" + i)`."""
        start, end = pattern.partition(HOLE)[0], pattern.rpartition(HOLE)[2]
        if not start and not end and target.kind not in (Kind.ARRAY, Kind.OBJECT):
            return UNKNOWN
        names = [name for name in self.names(target) if name.startswith(start) and name.endswith(end)]
        return union([UNKNOWN, *(self.own(target, name) or () for name in names)])

    def names(self, target: Object) -> list[str]:
        self.work += len(target.stored) + len(target.fresh)
        return list(target.stored | target.fresh)[:MAX_ALTERNATIVES]

    def child(self, parent: Object, name: str) -> Object:
        if name in parent.children:
            return parent.children[name]
        self.work += 4
        child = Object(Kind.UNKNOWN, name, parent)
        if parent is not ANYTHING:
            parent.children[name] = child
        return child

    def write(self, target: Object, name: str, value: Value) -> None:
        if target is ANYTHING:
            target = Object(Kind.UNKNOWN)
        elif target.kind is Kind.FOREIGN:
            return
        self.work += 2
        self._trail.append((target, name, target.fresh.get(name)))
        target.fresh[name] = value

    def mark(self) -> int:
        return len(self._trail)

    def written_since(self, mark: int) -> list[Place]:
        self.work += (len(self._trail) - mark) // 4
        return [(target, name) for target, name, _ in self._trail[mark:]]

    def undo(self, mark: int) -> None:
        while len(self._trail) > mark:
            target, name, before = self._trail.pop()
            if before is None:
                del target.fresh[name]
            else:
                target.fresh[name] = before

    def publish(self) -> None:
        """Ends a script's run: what it has written becomes visible to the others."""
        for target, name, _ in self._trail:
            if value := target.fresh.pop(name, None):
                slots = target.stored.setdefault(name, {})
                if len(slots) < MAX_ALTERNATIVES or self.writer in slots:
                    slots[self.writer] = value
                if target.kind is not Kind.LOCALS and target.kind is not Kind.ARRAY:
                    self._index(self._by_name, name, value)
                if target.kind is Kind.UNKNOWN:
                    self._index(self._strays, name, value)
        self._trail.clear()

    def _index(self, index: dict[str, dict[Atom, object]], name: str, value: Value) -> None:
        for atom in value:
            if atom is not None and not isinstance(atom, bool) and not is_unknown(atom):
                atoms = index.setdefault(name, {})
                if len(atoms) < MAX_ALTERNATIVES:
                    atoms.setdefault(atom, self.writer[0])

    def _indexed(self, index: dict[str, dict[Atom, object]], name: str) -> Value:
        self.work += len(index[name]) // 4
        code = self.writer[0]
        return tuple(atom for atom, writer in index[name].items() if writer is not code)
