"""Loads one document inside the renderer process."""

from typing import TYPE_CHECKING, Any, cast

from docproc_browser.config.settings import Settings
from docproc_browser.native.quickjs.binding import Context, HostError, Runtime, ThrownError, Value
from docproc_browser.protocol import debug
from docproc_browser.protocol.channel import Channel
from docproc_browser.protocol.job import FIELD_SCRIPTS, INTERACTION, SCRIPTS, Job
from docproc_browser.protocol.progress import Progress
from docproc_browser.renderer.dependencies import Dependencies
from docproc_browser.renderer.engine.libraries import Libraries, seed_for_site
from docproc_browser.renderer.engine.realm import Realm
from docproc_browser.renderer.engine.report import Report
from docproc_browser.renderer.engine.source import Source
from docproc_browser.renderer.engine.watchdog import Watchdog
from docproc_browser.renderer.engine.work import price_of
from docproc_browser.renderer.parsing.html_parser import HtmlParser
from docproc_browser.renderer.services import find_service

if TYPE_CHECKING:
    from docproc_browser.renderer.css.cascade import Placed

Answers = dict[tuple[object, ...], object]  # by service and arguments

_MAX_PENDING_REJECTIONS = 100
_MAX_QUESTIONS, _LONGEST_QUESTION = 500, 400
# Those that web/host.js's `ask` calls.
_ASKED_ONCE = frozenset(
    ["selectors.parse", "sheets.candidates", "tree.parse_fragment", "url.parts"]
    + [
        f"style.{name}"
        for name in ("cascaded", "compute", "describe", "name_for_attribute", "read", "serialize", "write")
    ]
)
_BUSY_TASKS = 50_000  # twenty times what the fastest repeating timer runs in the default virtual time


class Tab:
    runtime: Runtime  # from the starter

    def __init__(
        self, settings: Settings, job: Job, source: Source, dependencies: Dependencies, progress: Progress
    ) -> None:
        self.settings, self.job, self.dependencies = settings, job, dependencies
        self.memory_bytes = settings.browser.memory_limit << 20
        self.document_ms = 1000 * settings.browser.evaluation_timeout
        self.page_settings = _page_settings(settings) | {"time": job.time_ms}
        self.preprocesses_scripts = settings.javascript.script_preprocessor is not None
        self.interacting = False
        self.report = Report()
        self.watchdog = Watchdog(self.report, progress, settings, job)
        self.sources = [source]
        self.libraries = Libraries([])
        self.services_called: set[str] = set()
        self.answers: Answers = {}  # that a site's start could hold
        self.realms = 0
        self.parsers: list[HtmlParser] = []
        self.blobs: dict[tuple[str, str], tuple[str, str, bytes]] = {}  # origin and URL: type, digest and content
        self.blob_bytes = 0
        self.fragment_bytes = 0
        self._markup_kept = 0
        self.style_sheets: dict[str, Placed] = {}
        self.style_characters = 0
        self.loop: Value | None = None
        self.agents: dict[str, Value] = {}  # by origin: what realms that can reach each other's nodes share
        self._rejections: dict[Value, tuple[Realm, Value, object]] = {}

    @classmethod
    def blank(cls, settings: Settings) -> "Tab":
        """One in which to start a realm that no document has seen."""
        return cls(settings, Job(), Source("", "null", "", "", b""), Dependencies(Channel(bytes, len), {}), Progress())

    def attach(self, runtime: Runtime) -> None:
        self.runtime = self.watchdog.runtime = runtime

    def load(self, top: Realm) -> None:
        """Ends with the snapshot, unless the watchdog has a fault to report."""
        watchdog = self.watchdog
        top.may_share_libraries = not self.preprocesses_scripts and not self.page_settings["explorer"]
        if not self.libraries.already_run:
            seed_for_site(top, top.origin)
        watchdog.begin_phase(SCRIPTS, self.document_ms, loading=True)
        self._settle(top, "openTop", top.origin, self.job.time_ms)
        watchdog.check_memory()
        if watchdog.is_aborted:
            return
        watchdog.begin_phase(SCRIPTS, self.document_ms, limits_tasks=False)
        if watchdog.is_halted:
            self._run_task(top, "finishParsing")
        if self._run_task(top, "takeSnapshot") is None or watchdog.is_aborted:
            self.report.frames.clear()
        self.report.limit_frames(2 * self.settings.page.max_size)

    def act(self, top: Realm) -> None:
        """What follows the snapshot."""
        self.dependencies.checkpoint()
        if self.job.scripts:
            self._begin_act(top, FIELD_SCRIPTS, self.document_ms)
            self._settle(top, "runUserScripts", self.job.scripts)
        if self.job.interact:
            self.interacting = True
            self._begin_act(top, INTERACTION, self.settings.interaction.timeout)
            self._settle(top, "startInteraction")
        self.dependencies.roll_back()

    def close(self) -> None:
        for parser in self.parsers:
            parser.close()
        self.__dict__.clear()  # breaks the cycles, so that native trees are freed now

    def has_trouble(self) -> bool:
        return self.watchdog.is_aborted or bool(self._rejections)

    def run_microtasks(self) -> None:
        watchdog = self.watchdog
        while not (watchdog.is_halted or watchdog.is_aborted) and (realm := self.runtime.run_jobs()):
            self._report_escape(cast(Realm, realm))

    def keep_markup(self, text: str) -> None:
        """Counts what scripts write into documents, which stays outside the engine's heap and its limit."""
        self._markup_kept += len(text)
        if self._markup_kept > self.memory_bytes:
            raise MemoryError

    def _note_answer(self, question: list[Any], answer: object) -> None:
        if len(self.answers) < _MAX_QUESTIONS and sum(len(str(part)) for part in question) < _LONGEST_QUESTION:
            self.answers[tuple(question)] = answer

    def _begin_act(self, top: Realm, code: str, total_ms: float) -> None:
        self.report.later_code = code
        if self.watchdog.is_halted:
            self.report.problem(code, "the page's scripts had been stopped")
        elif not self.watchdog.is_aborted:
            top.invoke("forgetAnswers")  # a site's own start holds more of them, and so would get further
            self.watchdog.begin_phase(code, total_ms)

    def _settle(self, top: Realm, function: str, *arguments: object) -> None:
        watchdog, tasks = self.watchdog, 0
        while not (watchdog.is_aborted or watchdog.is_halted):
            if self._run_task(top, function, *arguments) is False:
                break
            function, arguments, tasks = "runNextTask", (), tasks + 1
        if tasks > _BUSY_TASKS:
            self.report.problem("limit_reached", f"the page never rested: it ran more than {_BUSY_TASKS} tasks")

    def _run_task(self, realm: Realm, function: str, *arguments: object) -> Any:
        """None means that the task was cut short."""
        if not self.watchdog.begin_task():
            return None
        result = self._invoke(realm, function, *arguments)
        self.run_microtasks()
        if self._rejections:
            self._report_rejections()
        return result

    def _invoke(self, realm: Realm, function: str, *arguments: object) -> Any:
        try:
            return realm.invoke(function, *arguments)
        except ThrownError:
            self._report_escape(realm)
            return None

    def _report_escape(self, realm: Realm) -> None:
        error = realm.take_exception()
        try:
            if not self._was_interrupted():
                # It may be another origin's object, from which the page's listeners could climb to that realm.
                realm.invoke("reportException", error if len(self.agents) == 1 else "Script error.")
        except ThrownError:
            failure = realm.describe_exception()
            if self._was_interrupted():
                return
            if failure is None:
                self.ran_out_of_memory()
            else:
                self.report.problem("render_error", f"an error could not be reported: {failure}")

    def _was_interrupted(self) -> bool:
        return self.watchdog.is_stopping or self.watchdog.is_aborted

    def _report_rejections(self) -> None:
        rejections, self._rejections = self._rejections, {}
        for realm, promise, reason in rejections.values():
            if not self.watchdog.is_halted:
                self._invoke(realm, "reportRejection", promise, reason)

    # What the runtime asks of its embedder.

    def call(self, context: Context, arguments: list[Any]) -> object:
        self.services_called.add(arguments[0])
        try:
            answer = find_service(arguments[0])(context, *arguments[1:])
        except (HostError, ThrownError, MemoryError):
            raise
        except Exception as error:
            # Pages can pass anything, and must learn nothing of the host from the answer.
            debug.show(error)
            raise HostError("TypeError", f"{arguments[0]} failed: {type(error).__name__}") from None
        if arguments[0] in _ASKED_ONCE:
            self._note_answer(arguments, answer)
        return answer

    def charge_for(self, service: str, size: int, calls: int) -> None:
        call, byte = price_of(service)
        self.watchdog.charge(call * calls + int(byte * size))

    def begin_callback(self) -> bool:
        return self.watchdog.begin_callback()

    def end_callback(self, context: Context, threw: bool, runs_microtasks: bool) -> bool:
        """What the page cannot catch ends here, so that the platform's steps around the callback go on."""
        goes_on = threw and not self._was_interrupted() and not context.has_uncatchable_exception()
        if not goes_on:
            if threw:
                self._report_escape(cast(Realm, context))
            if runs_microtasks:
                self.run_microtasks()
        self.watchdog.end_callback()
        return goes_on

    def should_interrupt(self) -> bool:
        return self.watchdog.should_interrupt()

    def ran_out_of_memory(self) -> None:
        self.watchdog.ran_out_of_memory()

    def find_global(self, context: Context, name: str) -> Value | None:
        return cast(Realm, context).find_global(name)

    def track_rejection(self, context: Context, promise: Value, reason: object, handled: bool) -> None:
        # By reason, because a module that throws also rejects a promise of the engine's own that nothing can handle.
        key = reason if isinstance(reason, Value) else promise
        if handled:
            self._rejections.pop(key, None)
        elif self._was_interrupted():
            return  # a promise's executor turns the interruption into a rejection
        elif len(self._rejections) < _MAX_PENDING_REJECTIONS and cast(Realm, context).is_started:
            kept = context.keep(reason) if isinstance(reason, Value) else reason
            self._rejections[key] = cast(Realm, context), context.keep(promise), kept

    def resolve_module(self, context: Context, referrer: str, specifier: str) -> str:
        realm = cast(Realm, context)
        return specifier if realm.importing_platform else realm.modules.resolve(referrer, specifier)

    def load_module(self, context: Context, name: str) -> Value:
        realm = cast(Realm, context)
        return realm.load_platform_module(name) if realm.importing_platform else realm.modules.load(name)


def _page_settings(settings: Settings) -> dict[str, Any]:
    """What web/ knows as `realm.settings`."""
    browser, javascript = settings.browser, settings.javascript
    return {
        "explorer": browser.type == "InternetExplorer",
        "allowPopups": browser.allow_popups,
        "crossOriginFrames": browser.cross_origin_frames,
        "dropHiddenText": browser.drop_hidden_text,
        "maxFrameDepth": browser.max_frame_depth,
        "virtualTime": javascript.virtual_time,
        "flash": settings.flash.enabled,
        "maxActions": settings.interaction.max_actions,
        "maxActionDepth": settings.interaction.max_depth,
        "pagePreprocessor": settings.files.get(javascript.page_preprocessor or ""),
        "scriptPreprocessor": settings.files.get(javascript.script_preprocessor or ""),
    }
