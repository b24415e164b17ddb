"""The `caller` and `arguments` of functions."""

from docproc_browser.native.quickjs.binding import Value
from docproc_browser.renderer.engine.realm import Realm
from docproc_browser.renderer.services import service


@service
def caller(realm: Realm, function: Value, *skipped: Value) -> Value | None:
    """May be any function, the platform's included."""
    return next((found for found in realm.runtime.callers_of(function) if found not in skipped), None)


@service
def apply_to_arguments(realm: Realm, function: Value, collect: Value) -> object:
    """Calls `collect` with the arguments that the function is running with. None if it is not running."""
    arguments = realm.runtime.arguments_of(function)
    return None if arguments is None else realm.call(collect, *arguments)
