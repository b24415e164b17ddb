"""The platform's own modules, and the engine's facilities."""

from typing import Any

from docproc_browser.native.quickjs.binding import Value
from docproc_browser.renderer.engine import linker
from docproc_browser.renderer.engine.realm import Realm
from docproc_browser.renderer.services import service


@service
def load(realm: Realm, name: str) -> Value:
    return realm.import_platform(name)


@service
def partials(_realm: Realm, interface: str) -> list[Any] | None:
    return linker.platform().partials.get(interface)


@service
def element(_realm: Realm, tag: str) -> tuple[str, str] | None:
    return linker.platform().elements.get(tag)


@service
def global_home(_realm: Realm, name: str) -> tuple[str, str, bool]:
    return linker.platform().globals[name]


@service
def is_global(_realm: Realm, name: str) -> bool:
    return name in linker.platform().globals


@service
def microtasks(realm: Realm) -> None:
    realm.tab.run_microtasks()


@service
def mark_as_document_all(realm: Realm, collection: Value) -> None:
    realm.mark_as_document_all(collection)
