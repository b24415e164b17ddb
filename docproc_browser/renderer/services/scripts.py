"""Running the page's scripts."""

import orjson

from docproc_browser.native.quickjs.binding import HostError, Value
from docproc_browser.protocol.job import Fault
from docproc_browser.renderer.engine import fetching
from docproc_browser.renderer.engine.realm import Realm
from docproc_browser.renderer.engine.script_source import ScriptSource, fetch_script, inline_script
from docproc_browser.renderer.script_types import kind_of_script
from docproc_browser.renderer.services import service


@service
def run(realm: Realm, text: str, line: int, element: Value | None) -> None:
    _require_right_start(realm)
    _run(realm, inline_script(text, realm.url, line, element))


@service
def run_external(realm: Realm, url: str, mode: str, credentials: str, charset: str, element: Value | None) -> bool:
    """Whether the script was found."""
    source = fetch_script(realm, url, mode, credentials, charset or realm.encoding)
    if source is None:
        return False
    source = source._replace(element=element, is_json=False)
    if realm.tab.libraries.has_run(realm, source.key_as(source.url) if realm.may_share_libraries else None):
        realm.tab.report.missing_apis.remember(source)
    else:
        _run(realm, source)
    return True


@service
def prefetch(realm: Realm, url: str, mode: str, credentials: str) -> None:
    fetching.prefetch(realm, url, "script", mode=mode, credentials=credentials)


@service
def kind_of_type(_realm: Realm, written: str) -> str | None:
    return kind_of_script({"type": written})


@service
def evaluate(realm: Realm, text: str, name: str) -> object:
    """The completion value of a script that is not preprocessed."""
    _require_right_start(realm)
    return realm.run(realm.compile(text, name, 1, module=False), keep_result=True)


@service
def run_module(realm: Realm, text: str, line: int, element: Value | None) -> object:
    _require_right_start(realm)
    return realm.run_module(realm.modules.load_inline(inline_script(text, realm.url, line, element)))


@service
def run_external_module(realm: Realm, url: str, credentials: str, element: Value | None) -> object:
    """The promise of the module's end, or None if it or an import was not found."""
    _require_right_start(realm)
    failures = realm.modules.failures
    realm.tab.watchdog.begin_script(url[:200])
    module = realm.modules.load(url, credentials, element)
    return realm.run_module(module) if realm.modules.failures == failures else None


@service
def add_import_map(realm: Realm, text: str, base: str) -> None:
    try:
        realm.modules.add_import_map(orjson.loads(text), base)
    except (ValueError, AttributeError):
        raise HostError("TypeError", "Failed to parse import map") from None


@service
def resolve_specifier(realm: Realm, referrer: str, specifier: str) -> str:
    return realm.modules.resolve(referrer, specifier)


@service
def abandon_rehearsal(realm: Realm) -> None:
    realm.tab.watchdog.abort(Fault("plain"))


def _require_right_start(realm: Realm) -> None:
    if realm.tab.libraries.has_run(realm, None):
        raise HostError("AbortError", "the document is about to be loaded again")


def _run(realm: Realm, source: ScriptSource) -> None:
    realm.tab.watchdog.begin_script(f"{source.url[:200]}:{source.line}")
    realm.run(source.compile(realm, source.url))
