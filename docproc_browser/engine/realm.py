"""One global object with the web platform in it: a frame, a pop-up or a worker."""

from typing import TYPE_CHECKING, Any

from docproc_browser.engine.bytecode import Needs, compile_platform_module
from docproc_browser.engine.linker import CORE, platform
from docproc_browser.engine.modules import ModuleMap
from docproc_browser.engine.quickjs import Context, Value

if TYPE_CHECKING:
    from docproc_browser.engine.tab import Tab


class Realm(Context):
    def __init__(self, tab: "Tab", origin: str) -> None:
        super().__init__(tab.runtime)
        self.tab = tab
        tab.realms += 1
        self.origin = origin
        self.url = "about:blank"
        self.encoding = "utf-8"
        self.served = ""  # a frame's markup as it came
        self.modules = ModuleMap(self)
        self.importing_platform = False
        self._functions: dict[str, Value] = {}

    def start(self) -> Value:
        """Defines the platform, and returns the object that the realm's creator steers it by."""
        tab = self.tab
        window = self.global_object()
        self.set(window, "$host", self.host_function())
        self.set(window, "$loop", tab.loop)
        self.set(window, "$agent", tab.agents.get(self.origin))
        self._core = self.import_platform(CORE)
        tab.loop = tab.loop or self.get(self._core, "loop")
        tab.agents.setdefault(self.origin, self.get(self._core, "agent"))
        handle: Value = self.invoke("startRealm", self.global_finder(), self.origin, tab.page_settings)
        return handle

    def invoke(self, name: str, *arguments: object) -> Any:
        """Calls a function that the core exports."""
        if name not in self._functions:
            self._functions[name] = self.get(self._core, name)
        return self.call(self._functions[name], *arguments)

    def import_platform(self, name: str) -> Value:
        self.importing_platform = True
        try:
            module = self.modules.platform.get(name) or self.load_platform_module(name)
        finally:
            self.importing_platform = False
        exports: Value = self.import_now(module)
        return exports

    def load_platform_module(self, name: str) -> Value:
        self.modules.platform[name] = module = compile_platform_module(self, name)
        return module

    def find_global(self, name: str) -> Value | None:
        found: Value | None = self.invoke("findGlobal", name, platform().globals.get(name))
        return found

    def prepare_for(self, needs: Needs) -> None:
        if needs.redeclared or needs.regexp_statics:
            self.invoke("prepareForScript", needs.redeclared, needs.regexp_statics)
