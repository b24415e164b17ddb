"""https://urlpattern.spec.whatwg.org/ Patterns and inputs arrive as JSON lists of the standard's arguments."""

import json
from collections.abc import Mapping
from functools import lru_cache

from urlpattern import URLPattern

from docproc_browser.renderer.engine.realm import Realm
from docproc_browser.renderer.services import service

_PROPERTIES = ("protocol", "username", "password", "hostname", "port", "pathname", "search", "hash", "hasRegExpGroups")


@lru_cache(maxsize=256)
def _compiled(pattern: str) -> URLPattern:
    return URLPattern(*json.loads(pattern))


@service
def properties(_realm: Realm, pattern: str) -> dict[str, str | bool] | None:
    try:
        compiled = _compiled(pattern)
    except (TypeError, ValueError):
        return None
    return {name: getattr(compiled, name) for name in _PROPERTIES}


@service
def match(_realm: Realm, pattern: str, inputs: str) -> Mapping[str, object] | None:
    try:
        return _compiled(pattern).exec(*json.loads(inputs))
    except ValueError:
        return None
