"""What QuickJS's API does not give: its stack frames, its count of steps and the memory that it has in use.

The places of these private fields depend on how the engine was compiled, so they are found by watching a small
script run. A build in which they do not behave as expected is refused.
"""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from docproc_browser.errors import IncompatibleBuildError
from docproc_browser.native.quickjs import api
from docproc_browser.native.quickjs.api import ffi, lib

STEPS_PER_POLL = 10_000  # calls and jumps in one realm, or steps of one regular expression

_RUNTIME_WORDS, _CONTEXT_INTS = 200, 200  # no field that is looked for lies further in
_MEMORY_LIMIT, _BUFFER_BYTES = 0x12345678, 1 << 20
_ARGUMENTS = (11, 22, 33)
_PROBE = f"""[
  function () {{ globalThis.kept = new ArrayBuffer({_BUFFER_BYTES}); for (let i = 0; i < {STEPS_PER_POLL}; i++); }},
  function* () {{}}, async function () {{}}, async function* () {{}},
]""".encode()


class Layout(NamedTuple):
    frame_word: int  # JSRuntime.current_stack_frame
    allocated_word: int  # JSRuntime.malloc_state.malloc_size
    countdown_int: int  # JSContext.interrupt_counter
    interpreted: frozenset[int]  # the classes of functions that are bytecode


def frames(runtime: int) -> Iterator[Any]:
    """The innermost first."""
    frame = ffi.cast("Frame **", runtime)[layout().frame_word]
    while frame:
        yield frame
        frame = frame.previous


def arguments_of(frame: Any) -> Iterator[Any]:
    count = ffi.cast("uint16_t *", ffi.cast("char *", frame) + api.BUILD.traits.argument_count_offset)[0]
    return (frame.arguments[index] for index in range(count))


def is_interpreted(frame: Any) -> bool:
    return lib.JS_GetClassID(frame.function) in layout().interpreted


def allocated_bytes(runtime: int) -> int:
    return int(ffi.cast("size_t *", runtime)[layout().allocated_word])


def countdown(context: int) -> Any:
    """Points to the steps that are left until the realm next calls the interrupt handler."""
    return ffi.cast("int *", context) + layout().countdown_int


def hash_seed(context: int) -> Any:
    """In the builds that have one, it stands right before the countdown."""
    return countdown(context) - 1


def require(holds: object, what: str) -> None:
    if not holds:
        raise IncompatibleBuildError(f"{api.BUILD} is not a build that this release can use: it differs in {what}")


@cache
def layout() -> Layout:
    runtime = lib.JS_NewRuntime()
    context = lib.JS_NewContext(runtime)
    listed = lib.JS_Eval2(context, _PROBE, len(_PROBE), ffi.new("EvalOptions *", {"version": 1}))
    require(listed.tag == api.TAG_OBJECT, "the layout of values")
    functions = [lib.JS_GetPropertyStr(context, listed, b"%d" % index) for index in range(4)]
    found = _Probe(runtime, context, functions[0]).run(frozenset(map(lib.JS_GetClassID, functions)))
    for value in (*functions, listed):
        lib.JS_FreeValue(context, value)
    lib.JS_FreeContext(context)
    lib.JS_FreeRuntime(runtime)
    return found


class _Probe:
    def __init__(self, runtime: int, context: int, function: Any) -> None:
        self._runtime, self._context, self._function = runtime, context, function
        self._words, self._ints = ffi.cast("size_t *", runtime), ffi.cast("int *", context)
        self._handler = ffi.callback("int(void *, void *)", self._on_poll)
        self._frame_word = self._countdown_int = self._polls = 0
        self._arguments: tuple[int, ...] = ()

    def run(self, interpreted: frozenset[int]) -> Layout:
        lib.JS_SetInterruptHandler(self._runtime, self._handler, ffi.NULL)
        lib.JS_SetMemoryLimit(self._runtime, _MEMORY_LIMIT)
        # Each field stands right before one whose value is ours.
        self._frame_word = _find(self._words, int(ffi.cast("size_t", self._handler)), _RUNTIME_WORDS) - 1
        allocated_word = _find(self._words, _MEMORY_LIMIT, _RUNTIME_WORDS) - 1
        require(min(self._frame_word, allocated_word) > 0 and not self._words[self._frame_word], "its runtime's layout")
        allocated = self._words[allocated_word]
        self._call()
        require(0 <= self._words[allocated_word] - allocated - _BUFFER_BYTES < _BUFFER_BYTES, "its count of memory")
        require(self._arguments == _ARGUMENTS, "its stack frames")
        require(self._countdown_int > 0 and 0 < self._ints[self._countdown_int] < STEPS_PER_POLL, "its count of steps")
        self._ints[self._countdown_int], self._polls = 100 * STEPS_PER_POLL, 0
        self._call()
        require(not self._polls, "its count of steps")
        return Layout(self._frame_word, allocated_word, self._countdown_int, interpreted)

    def _call(self) -> None:
        arguments = [(number, api.TAG_INT) for number in _ARGUMENTS]
        result = lib.JS_Call(self._context, self._function, (0, api.TAG_UNDEFINED), len(arguments), arguments)
        require(result.tag == api.TAG_UNDEFINED, "the layout of values")

    def _on_poll(self, *_: object) -> bool:
        self._polls += 1
        self._countdown_int = _find(self._ints, STEPS_PER_POLL, _CONTEXT_INTS)
        frame = ffi.cast("Frame *", self._words[self._frame_word])
        if frame and (frame.function.bits, frame.function.tag) == (self._function.bits, api.TAG_OBJECT):
            self._arguments = tuple(
                value.bits & 0xFFFFFFFF for value in islice(arguments_of(frame), len(_ARGUMENTS) + 1)
            )
        return False


def _find(fields: Any, value: int, limit: int) -> int:
    """Reads no further than the match, which is within the structure."""
    return next((index for index in range(limit) if fields[index] == value), -1)
