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
from docproc_browser.native.quickjs.builds import STEPS_PER_POLL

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
    found = Layout(*_probe(runtime, context, functions[0]), frozenset(map(lib.JS_GetClassID, functions)))
    for value in (*functions, listed):
        lib.JS_FreeValue(context, value)
    lib.JS_FreeContext(context)
    lib.JS_FreeRuntime(runtime)
    return found


def _probe(runtime: int, context: int, function: Any) -> tuple[int, int, int]:
    words, ints = ffi.cast("size_t *", runtime), ffi.cast("int *", context)
    polls: list[int] = []  # where the countdown seemed to be at each
    arguments: list[int] = []

    def on_poll(*_: object) -> bool:
        polls.append(_find(ints, STEPS_PER_POLL, _CONTEXT_INTS))
        frame = ffi.cast("Frame *", words[frame_word])
        if frame and (frame.function.bits, frame.function.tag) == (function.bits, api.TAG_OBJECT):
            arguments[:] = (value.bits & 0xFFFFFFFF for value in islice(arguments_of(frame), len(_ARGUMENTS) + 1))
        return False

    def call() -> None:
        polls.clear()
        values = [(number, api.TAG_INT) for number in _ARGUMENTS]
        result = lib.JS_Call(context, function, (0, api.TAG_UNDEFINED), len(values), values)
        require(result.tag == api.TAG_UNDEFINED, "the layout of values")

    handler = ffi.callback("int(void *, void *)", on_poll)
    lib.JS_SetInterruptHandler(runtime, handler, ffi.NULL)
    lib.JS_SetMemoryLimit(runtime, _MEMORY_LIMIT)
    # Each field stands right before one whose value is ours.
    frame_word = _find(words, int(ffi.cast("size_t", handler)), _RUNTIME_WORDS) - 1
    allocated_word = _find(words, _MEMORY_LIMIT, _RUNTIME_WORDS) - 1
    require(min(frame_word, allocated_word) > 0 and not words[frame_word], "its runtime's layout")
    allocated = words[allocated_word]
    call()
    require(0 <= words[allocated_word] - allocated - _BUFFER_BYTES < _BUFFER_BYTES, "its count of memory")
    require(tuple(arguments) == _ARGUMENTS, "its stack frames")
    countdown_int = polls[-1]
    require(countdown_int > 0 and 0 < ints[countdown_int] < STEPS_PER_POLL, "its count of steps")
    ints[countdown_int] = 100 * STEPS_PER_POLL
    call()
    require(not polls, "its count of steps")
    return frame_word, allocated_word, countdown_int


def _find(fields: Any, value: int, limit: int) -> int:
    """Reads no further than the match, which is within the structure."""
    return next((index for index in range(limit) if fields[index] == value), -1)
