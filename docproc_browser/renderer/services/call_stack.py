"""The `caller` and `arguments` of functions."""

from collections.abc import Iterator
from itertools import dropwhile, islice
from typing import Any

from docproc_browser.native.quickjs.binding import Value
from docproc_browser.native.quickjs.internals import arguments_of, frames
from docproc_browser.renderer.engine.realm import Realm
from docproc_browser.renderer.services import service


def _frames_from(realm: Realm, function: Value) -> Iterator[Any]:
    """The function's innermost frame, and all below it."""
    return dropwhile(lambda frame: (frame.function.bits, frame.function.tag) != function, frames(realm.runtime.pointer))


@service
def caller(realm: Realm, function: Value, *skipped: Value) -> Value | None:
    """May be any function, the platform's included."""
    below = (Value(frame.function.bits, frame.function.tag) for frame in islice(_frames_from(realm, function), 1, None))
    return next((found for found in below if found not in skipped), None)


@service
def apply_to_arguments(realm: Realm, function: Value, collect: Value) -> object:
    """Calls `collect` with the arguments that the function is running with. None if it is not running."""
    frame = next(_frames_from(realm, function), None)
    if frame is None:
        return None
    return realm.call(collect, *(Value(item.bits, item.tag) for item in arguments_of(frame)))
