"""One global object with the web platform in it: a frame, a pop-up or a worker."""

from typing import TYPE_CHECKING, Any

from docproc_browser.native.quickjs.binding import Context, Value
from docproc_browser.renderer.engine.bytecode import Needs, ScriptKey, compile_platform_module
from docproc_browser.renderer.engine.linker import CORE, platform
from docproc_browser.renderer.engine.modules import ModuleMap
from docproc_browser.renderer.engine.work import GLOBAL_LOOKUP_STEPS

if TYPE_CHECKING:
    from docproc_browser.renderer.engine.tab import Tab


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
        self.may_share_libraries = False
        self.is_started = False  # it fails to start where the stack or the memory is nearly used up
        self.importing_platform = False
        self.read_ahead: dict[ScriptKey, tuple[Value, Needs]] = {}  # code that is in the heap already
        self.reread: dict[ScriptKey, int] = {}  # the sizes of the cached scripts that were not
        self._functions: dict[str, Value] = {}

    def start(self) -> Value:
        """Defines the platform, and returns the object that the realm's creator steers it by."""
        tab = self.tab
        window = self.global_object()
        self.set(window, "$host", self.host_function())
        self.set(window, "$enter", self.callback_function())
        self.set(window, "$loop", tab.loop)
        self.set(window, "$agent", tab.agents.get(self.origin))
        self._core = self.import_platform(CORE)
        tab.loop = tab.loop or self.get(self._core, "loop")
        self._agent = tab.agents.setdefault(self.origin, self.get(self._core, "agent"))
        handle: Value = self.invoke("startRealm", self.global_finder(), self.origin, tab.page_settings)
        self.is_started = True
        return handle

    def copy_for(self, tab: "Tab") -> "Realm":
        """This realm as a new document's top one."""
        top = self.copy_with(tab)
        top.tab, top.origin = tab, tab.sources[0].origin
        top.modules = ModuleMap(top)
        top.modules.platform.update(self.modules.platform)
        top.read_ahead, top.reread, top._functions = dict(self.read_ahead), {}, dict(self._functions)
        tab.attach(top.runtime)
        tab.loop, tab.agents, tab.realms = self.tab.loop, {top.origin: self._agent}, 1
        return top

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
        self.tab.watchdog.charge(GLOBAL_LOOKUP_STEPS)
        found: Value | None = self.invoke("findGlobal", name, platform().globals.get(name))
        return found

    def prepare_for(self, needs: Needs) -> None:
        if needs.redeclared or needs.regexp_statics:
            self.invoke("prepareForScript", needs.redeclared, needs.regexp_statics)
