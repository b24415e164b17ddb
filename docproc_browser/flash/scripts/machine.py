"""Runs every script and function of a movie, and the calls between them, within a budget of steps."""

from collections import Counter, deque
from collections.abc import Sequence

from docproc_browser.flash.limits import MAX_STEPS
from docproc_browser.flash.scripts import builtins
from docproc_browser.flash.scripts.findings import Findings
from docproc_browser.flash.scripts.heap import Heap
from docproc_browser.flash.scripts.paths import Code, Frame
from docproc_browser.flash.scripts.player import Player
from docproc_browser.flash.scripts.values import (
    ANYTHING,
    FOREIGN,
    HOLE,
    MAX_ALTERNATIVES,
    UNKNOWN,
    Atom,
    Function,
    Kind,
    Object,
    Value,
    is_unknown,
    objects,
    strings,
    to_string,
    union,
)

MAX_STEPS_OF_A_SCRIPT = 300_000
_MAX_PASSES = 3
_MAX_CALL_DEPTH = 8
_MAX_CALLEES = 4
_MAX_ARRAY = 4096
_CHECK_INTERVAL = 2000
_CHEAP_CALL = 200  # steps
# The steps that a function may spend to no effect before it is no longer entered. This keeps component libraries cheap.
_IDLE_WORK = {"call": 150, "call with strings": 1500, "event": 1500}

Entry = tuple[Function, Object | None, Sequence[Value]]  # with its `this`, where known, and its arguments


class Machine:
    def __init__(self, findings: Findings, url: str, ignore_case: bool) -> None:
        self.budget = findings.budget
        self.heap = Heap()
        self.root = Object(Kind.TIMELINE)  # and the global object
        self.player = Player(self, findings, url)
        self.ignore_case = ignore_case
        self.labelled_frames: dict[str, list[Function]] = {}
        self.progress: set[tuple[str, str]] = set()  # the strings put to use in this pass, each with its use
        self.checkpoint = 0
        self._findings = findings
        self._script_limit = 0
        self._queue: deque[Entry] = deque()
        self._runs: Counter[Code] = Counter()
        self._idle_work: Counter[tuple[Code, str]] = Counter()
        self._calls: list[Code] = []
        self._damaged = False

    def run(self, scripts: Sequence[Entry]) -> None:
        """A later pass lets each script see what those after it have written."""
        for number in range(_MAX_PASSES):
            found = len(self._findings)
            self._run_pass(scripts, self.heap.work + self.budget.steps // _MAX_PASSES)
            if number and len(self._findings) == found:
                return

    def _run_pass(self, scripts: Sequence[Entry], limit: int) -> None:
        for memory in (self.progress, self._runs, self._idle_work, self._queue):
            memory.clear()
        ordinals: Counter[Code] = Counter()
        for script in scripts:
            self._queue.append(script)
            while self._queue:
                if self.heap.work > limit:
                    self.budget.limited(f"scripts take more than {MAX_STEPS:,} steps")
                    return
                function, this, arguments = self._queue.popleft()
                ordinals[function.code] += 1
                self.heap.writer = (function.code, ordinals[function.code])
                self._script_limit = self.heap.work + MAX_STEPS_OF_A_SCRIPT
                self._enter(function, (this or function.owner or ANYTHING,), arguments, "event")
                self.heap.publish()

    def schedule(self, function: Function, this: Object | None = None, arguments: Sequence[Value] = ()) -> None:
        """Has a function run by itself later, as an event would."""
        self.heap.work += 8
        self._runs[function.code] += 1
        if self._runs[function.code] <= 2 * MAX_ALTERNATIVES:
            self._queue.append((function, this, arguments))

    def exhausted(self) -> bool:
        """Whether the current script must stop. Raises LimitError when time is up."""
        work = self.heap.work
        if work >= self.checkpoint:
            self.budget.check_time()
            if work > self._script_limit:
                self.budget.limited(f"a script takes more than {MAX_STEPS_OF_A_SCRIPT:,} steps")
                return True
            self.checkpoint = work + _CHECK_INTERVAL
        return False

    def damaged(self, message: str) -> None:
        if not self._damaged:
            self._damaged = True
            self.budget.damaged(message)

    def charged(self, value: Value) -> Value:
        """Counts a computed value's size as work, which bounds memory too."""
        self.heap.work += sum(1 + len(atom) // 16 if isinstance(atom, str) else 1 for atom in value) - 1
        return value

    def key(self, atom: Atom) -> str:
        return to_string(atom).lower() if self.ignore_case else to_string(atom)

    def new_object(self, properties: Sequence[tuple[Value, Value]]) -> Value:
        self.heap.work += 8
        value = (Object(Kind.OBJECT),)
        for names, item in properties:
            self.set(value, names, item)
        return value

    def new_array(self, items: Sequence[Value]) -> Value:
        self.heap.work += 8
        array = Object(Kind.ARRAY)
        self.append(array, items)
        return (array,)

    def append(self, array: Object, items: Sequence[Value]) -> None:
        for item in items[: _MAX_ARRAY - array.length]:
            self._set(array, str(array.length), item)

    def items(self, array: Object) -> list[Value]:
        self.heap.work += array.length
        return [self.heap.own(array, str(index)) or UNKNOWN for index in range(array.length)]

    def get(self, targets: Value, names: Value) -> Value:
        if len(targets) == 1 == len(names):
            return self._get(targets[0], self.key(names[0]))
        pairs = [(target, self.key(name)) for target in targets for name in names[: MAX_ALTERNATIVES // len(targets)]]
        values = [self._get(target, name) for target, name in pairs]
        self.heap.work += sum(map(len, values))
        return union(values)

    def _get(self, target: Atom, name: str) -> Value:
        if not isinstance(target, Object):
            known = isinstance(target, str) and name == "length" and not is_unknown(target)
            return (float(len(to_string(target))),) if known else UNKNOWN
        if target.kind is Kind.FOREIGN:
            return FOREIGN
        if HOLE in name:
            return self.heap.read_matching(target, name)
        if target.kind is Kind.ARRAY and name == "length":
            return (float(target.length),)
        if not self.heap.has(target, name):
            if provided := self.player.property(target, name):
                return provided
            if name == "prototype" and target.kind is Kind.FUNCTION:
                self.heap.preset(target, name, (Object(Kind.TIMELINE),))
            elif self.heap.has(target, "get " + name):
                return self.invoke(self.heap.read(target, "get " + name), (target,), ())
        return self.heap.read(target, name)

    def set(self, targets: Value, names: Value, value: Value) -> None:
        for target in objects(targets) or [ANYTHING]:
            for name in names[: MAX_ALTERNATIVES // len(targets)]:
                self._set(target, self.key(name), value)

    def _set(self, target: Object, name: str, value: Value) -> None:
        if HOLE in name:
            return
        if target.kind is Kind.ARRAY and name.isascii() and name.isdigit() and len(name) < 5:
            target.length = min(max(target.length, int(name) + 1), _MAX_ARRAY)
        self.heap.write(target, name, value)
        self.heap.work += len(value) // 4
        texts = strings(value)
        if texts:
            self.player.assigned(target, name, texts)
        if target.kind is Kind.LOCALS:
            return
        if texts:
            self.progress.update((name, text) for text in texts if HOLE not in text)
            if target.kind is Kind.UNKNOWN or self.heap.has(target, "set " + name):
                self.invoke(self.heap.read(target, "set " + name), (target,), [value])
        for function in value:
            if isinstance(function, Function):
                if function.owner is None:
                    function.owner = target
                elif function.owner is not target and name.startswith("on"):
                    self.schedule(function, target)

    def call(self, frame: Frame, receivers: Value, names: Value, arguments: Sequence[Value]) -> Value:
        """Calls a method: the movie's own, the language's or the player's."""
        results = []
        for name in names[:_MAX_CALLEES]:
            lower = to_string(name).lower()
            self.heap.work += len(receivers) + sum(map(len, arguments))
            results.append(builtins.call(self, receivers, lower, arguments))
            holders = tuple(holder for holder in objects(receivers) if holder.kind is not Kind.ARRAY)
            callees = self.get(holders, (name,)) if holders else ()
            if not all(isinstance(callee, Function) for callee in callees):
                results.append(self.player.called(frame, holders, lower, arguments))
            if any(isinstance(callee, Function) for callee in callees):
                results.append(self.invoke(callees, holders, arguments))
        return union(results)

    def construct(self, constructors: Value, arguments: Sequence[Value]) -> Value:
        self.heap.work += 8
        constructor = next((atom for atom in constructors[::-1] if isinstance(atom, Function)), constructors[0])
        if isinstance(constructor, Function):
            prototype = next(iter(objects(self._get(constructor, "prototype"))), None)
            instance = Object(Kind.OBJECT, prototype=prototype)
            self.invoke((constructor,), (instance,), arguments)
            return (instance,)
        name = constructor.name.lower() if isinstance(constructor, Object) else ""
        if name in ("array", "vector"):
            return self.new_array([] if len(arguments) == 1 and isinstance(arguments[0][0], float) else arguments)
        if name == "object":
            return self.new_object(())
        return arguments[0] if name == "string" and arguments else self.player.constructed(name, arguments)

    def invoke(self, callees: Value, this: Value, arguments: Sequence[Value]) -> Value:
        cause = "call with strings" if any(map(strings, arguments)) else "call"
        functions = [callee for callee in callees if isinstance(callee, Function)][-_MAX_CALLEES:]
        return union([self._enter(function, this, arguments, cause) for function in functions])

    def _enter(self, function: Function, this: Value, arguments: Sequence[Value], cause: str) -> Value:
        key = (function.code, cause)
        if (
            self._idle_work[key] > _IDLE_WORK[cause]
            or function.code in self._calls
            or len(self._calls) > _MAX_CALL_DEPTH
        ):
            return UNKNOWN
        progress, work = len(self.progress), self.heap.work
        self.heap.work += 8
        self._calls.append(function.code)
        result = Frame(self, function, this, arguments, thorough=cause == "event").run()
        self._calls.pop()
        work = self.heap.work - work
        if len(self.progress) == progress and (work > _CHEAP_CALL or not strings(result)):
            self._idle_work[key] += work
        return result
