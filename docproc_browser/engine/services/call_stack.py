"""Reads QuickJS's stack, for the `caller` and `arguments` of functions. Its API gives neither."""

from collections.abc import Iterator
from typing import Any

from cffi import FFI

from docproc_browser.engine.quickjs import INTERRUPT_HANDLER, Value
from docproc_browser.engine.realm import Realm
from docproc_browser.engine.services import service

_RUNTIME_WORDS = 48  # of JSRuntime, among which the handler is

_ffi: Any = FFI()
_ffi.cdef(
    """
    typedef struct { int64_t bits, tag; } Value;
    typedef struct Frame {  /* the start of JSStackFrame */
        struct Frame *previous; Value function, *arguments, *variables; void *references[2], *position;
        uint32_t argument_count : 31;
    } Frame;
    """
)


def _frames_from(realm: Realm, function: Value) -> Iterator[Any]:
    """The function's innermost frame, and all below it."""
    words = _ffi.unpack(_ffi.cast("intptr_t *", realm.runtime.pointer), _RUNTIME_WORDS)
    # JSRuntime is private, but keeps the current frame right before the interrupt handler.
    frame = _ffi.cast("Frame *", words[words.index(int(_ffi.cast("intptr_t", INTERRUPT_HANDLER))) - 1])
    while frame and (frame.function.bits, frame.function.tag) != function:
        frame = frame.previous
    while frame:
        yield frame
        frame = frame.previous


@service
def caller(realm: Realm, function: Value, *skipped: Value) -> Value | None:
    """May be any function, the platform's included."""
    frames = _frames_from(realm, function)
    next(frames, None)
    below = (Value(frame.function.bits, frame.function.tag) for frame in frames)
    return next((found for found in below if found not in skipped), None)


@service
def apply_to_arguments(realm: Realm, function: Value, collect: Value) -> object:
    """Calls `collect` with the arguments that the function is running with. None if it is not running."""
    frame = next(_frames_from(realm, function), None)
    if frame is None:
        return None
    return realm.call(
        collect, *(Value(item.bits, item.tag) for item in _ffi.unpack(frame.arguments, frame.argument_count))
    )
