"""A realm's ES modules and import maps. https://html.spec.whatwg.org/multipage/webappapis.html#module-maps"""

from typing import TYPE_CHECKING, Any

import orjson

from docproc_browser.native.quickjs.binding import ThrownError, Value
from docproc_browser.renderer.engine.script_source import ScriptSource, fetch_script
from docproc_browser.urls import resolve

if TYPE_CHECKING:
    from docproc_browser.renderer.engine.realm import Realm

_UNRESOLVED = "unresolved:"

SpecifierMap = dict[str, str | None]


class ModuleMap:
    def __init__(self, realm: "Realm") -> None:
        self._realm = realm
        self.platform: dict[str, Value] = {}
        self._loaded: dict[str, Value] = {}
        self._scopes: dict[str, SpecifierMap] = {"": {}}
        self._bases: dict[str, str] = {}  # of modules whose name is not their address
        self.failures = 0

    def add_import_map(self, import_map: Any, base: str) -> None:
        for scope, imports in [("", import_map.get("imports", {})), *import_map.get("scopes", {}).items()]:
            entries = self._scopes.setdefault(resolve(scope, base) or scope if scope else "", {})
            for specifier, address in imports.items():
                entries.setdefault(_as_url(specifier, base) or specifier, _as_url(str(address), base))

    def resolve(self, referrer: str, specifier: str) -> str:
        """Never fails: QuickJS frees a half-loaded graph while other modules still point into it."""
        base = self._bases.get(referrer, referrer)
        if base == self._realm.url or not resolve(".", base):  # an inline script, or evaluated text
            with self._realm.uncounted():  # cached bytecode resolves its imports twice
                base = self._realm.invoke("currentBaseUrl")
        url = _as_url(specifier, base)
        name = url or specifier
        for scope in sorted(self._scopes, reverse=True):
            if scope in ("", base) or (scope.endswith("/") and base.startswith(scope)):
                entries = self._scopes[scope]
                prefixes = [key for key in entries if key == name or (key.endswith("/") and name.startswith(key))]
                if prefixes:
                    prefix = max(prefixes, key=len)
                    address = entries[prefix]
                    url = address and (address if prefix == name else resolve(name[len(prefix) :], address))
                    break
        return url or _UNRESOLVED + specifier

    def load(self, url: str, credentials: str = "same-origin", element: Value | None = None) -> Value:
        if url in self._loaded:
            return self._loaded[url]
        if url.startswith(_UNRESOLVED):
            return self._failing(url, "TypeError", f"Failed to resolve module specifier {url[len(_UNRESOLVED) :]!r}")
        source = fetch_script(self._realm, url, "cors", credentials, "utf-8")
        if source is None:
            self.failures += 1
            return self._failing(url, "TypeError", f"Failed to fetch module: {url}")
        return self._compile(url, source._replace(element=element))

    def load_inline(self, source: ScriptSource) -> Value:
        name = f"{self._realm.url.partition('#')[0]}#module{len(self._loaded)}"
        return self._compile(name, source._replace(url=self._realm.url))

    def _compile(self, name: str, source: ScriptSource) -> Value:
        realm = self._realm
        self._bases[name] = source.url
        try:
            module = source.compile(realm, name, module=True, rewrite=_from_json if source.is_json else str)
        except ThrownError:
            return self._failing(name, "SyntaxError", str(realm.get(realm.take_exception(), "message")))
        realm.invoke("fillImportMeta", realm.import_meta(module), source.url, name)
        self._loaded[name] = module
        return module

    def _failing(self, name: str, error: str, message: str) -> Value:
        source = f"throw new {error}({orjson.dumps(message).decode()})"
        self._loaded[name] = module = self._realm.compile(source, name, 1, module=True)
        return module


def _as_url(specifier: str, base: str) -> str | None:
    return resolve(specifier, base if specifier.startswith(("/", "./", "../")) else "about:blank")


def _from_json(text: str) -> str:
    return f"export default JSON.parse({orjson.dumps(text).decode()})"
