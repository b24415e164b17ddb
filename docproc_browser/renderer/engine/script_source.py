"""A script's text, fetched or inline, on its way to being compiled."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, NamedTuple

from docproc_browser.native.quickjs.binding import Value
from docproc_browser.renderer.engine.bytecode import ScriptKey, compile_script
from docproc_browser.renderer.engine.conditional_compilation import compile_conditionally
from docproc_browser.renderer.engine.fetching import fetch
from docproc_browser.renderer.preload import in_module

if TYPE_CHECKING:
    from docproc_browser.renderer.engine.realm import Realm

_LONGEST_NAME = 4000  # data: URLs can be megabytes


class ScriptSource(NamedTuple):
    url: str
    key: Hashable  # the same for the same text
    text: Callable[[], str]
    line: int = 1
    is_json: bool = False
    element: Value | None = None

    def key_as(self, name: str, module: bool = False) -> ScriptKey:
        return ScriptKey((self.key, self.is_json), self.line, module, name if module else name[:_LONGEST_NAME])

    def compile(self, realm: "Realm", name: str, module: bool = False, rewrite: Callable[[str], str] = str) -> Value:
        source = self
        if realm.tab.preprocesses_scripts and not self.is_json:
            text = realm.invoke("preprocessScript", self.text(), self.url, self.element)
            source = inline_script(text, self.url, self.line)
        if realm.tab.page_settings["explorer"] and not module and "@cc_on" in (text := source.text()):
            source = inline_script(compile_conditionally(text), self.url, self.line)
        realm.tab.report.missing_apis.remember(source)
        key = source.key_as(name, module)
        code, needs = compile_script(realm, key, lambda: rewrite(source.text()))
        realm.tab.watchdog.charge(needs.steps)
        realm.prepare_for(needs)
        return code


def inline_script(text: str, url: str, line: int = 1, element: Value | None = None) -> ScriptSource:
    return ScriptSource(url, text, lambda: text, line, element=element)


def fetch_script(realm: "Realm", url: str, mode: str, credentials: str, encoding: str) -> ScriptSource | None:
    reply = fetch(realm, url, "script", mode=mode, credentials=credentials)
    if reply is None or not 200 <= reply.status < 300:
        return None
    if mode == "cors" and realm.tab.dependencies.live and not realm.tab.interacting:
        # The engine asks for a module's imports one after the other.
        realm.tab.dependencies.expect(in_module(reply.text("utf-8"), reply.url, realm.origin, realm.url))
    if reply.is_ascii and "16" not in encoding:
        encoding = "utf-8"  # it reads the same in every page, so it is compiled once
    key = reply.digest, reply.content_type, encoding
    return ScriptSource(reply.url, key, lambda: reply.text(encoding), is_json=reply.essence.endswith("json"))
