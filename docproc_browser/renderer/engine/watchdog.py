"""Counts a page's work, and stops what passes a limit. docs/architecture.md explains spans, stops and replays."""

from math import inf

from docproc_browser.config.settings import Settings
from docproc_browser.native.quickjs.binding import Runtime
from docproc_browser.native.quickjs.builds import STEPS_PER_POLL
from docproc_browser.protocol.backstop import Backstop
from docproc_browser.protocol.job import SCRIPTS, Fault, Job
from docproc_browser.protocol.progress import Progress
from docproc_browser.renderer.engine.report import Report
from docproc_browser.renderer.engine.work import CALLBACK_STEPS, STEPS_PER_MS, TASK_STEPS

# While a span is being stopped, the engine is asked where it is after each step at first, and then ever more rarely.
_LOOKS_PER_INTERVAL = 500
_LOOK_STEPS = 100
_GRACE_SHARE, _GRACE_STEPS = 0.2, 2_000_000  # a share of the limit on a task, and these besides


class Watchdog:
    """A span is one outermost callback with its microtasks, or a stretch of a task outside any callback."""

    runtime: Runtime

    def __init__(self, report: Report, progress: Progress, settings: Settings, job: Job) -> None:
        self._report, self._progress, self._settings = report, progress, settings
        self._skipped, self._halt_at = job.skipped, job.halt_at
        self.head_start: int | None = None  # at most this much work is done already in a site's own start
        self.steps = 0
        self._limit = self._total_limit = self._task_steps = inf
        self._total_ms = 0.0
        self._backstop: Backstop | None = None
        self._span = self._reported_span = self._depth = 0
        self._script = ""  # the one that this span began with
        self._looks = 0
        self._give_up_at = 0.0
        self.is_loading = False
        self.is_stopping = False  # the span ends as soon as the page's own code is running
        self.is_halted = False  # none of the page's code starts any more, but the platform goes on
        self.is_aborted = False  # nothing runs any more, and the runtime may be in any state
        self.fault: Fault | None = None

    def begin_phase(self, stage: str, total_ms: float, *, loading: bool = False, limits_tasks: bool = True) -> None:
        """A budget for all that follows. While the page is `loading`, it outlives an overrun."""
        task_ms = self._settings.javascript.timeout if limits_tasks else total_ms
        spared = (self.head_start or 0) if loading else 0
        self.is_loading, self._total_ms = loading, total_ms
        self._task_steps = task_ms * STEPS_PER_MS - spared
        self._total_limit = self.steps + total_ms * STEPS_PER_MS - spared
        self._backstop = Backstop(min(task_ms, total_ms), total_ms)
        self.runtime.poll_after(STEPS_PER_POLL)
        self._progress.note(stage)

    def begin_task(self) -> bool:
        """Whether it may run."""
        self._depth = 0
        self._begin_span()
        self.charge(TASK_STEPS)
        return not self.is_aborted and not (self.is_halted and self.is_loading)

    def begin_callback(self) -> bool:
        """Whether it may run. If so, `end_callback` must follow."""
        if not self._depth:
            self._begin_span()
        self.charge(CALLBACK_STEPS)
        if self.is_halted or self.is_aborted or (self._span in self._skipped and not self._depth):
            return False
        self._depth += 1
        return True

    def end_callback(self) -> None:
        self._depth -= 1
        if not self._depth:
            self._begin_span()

    def begin_script(self, place: str) -> None:
        if not self._script:
            self._script = place
            self._note_progress()

    def charge(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self._limit:
            self._overrun()

    def should_interrupt(self) -> bool:
        if self.is_stopping and not self.is_aborted:
            return self._look()
        self.check_memory()
        self.charge(STEPS_PER_POLL)
        if self.is_aborted:
            self.runtime.poll_after(1)  # a promise's executor swallows one interruption
        return self.is_aborted

    def check_memory(self) -> None:
        if not self.is_halted and self.runtime.has_outgrown_memory():
            self.ran_out_of_memory()

    def ran_out_of_memory(self) -> None:
        message = f"scripts needed more than {self._settings.browser.memory_limit} MB"
        self.abort(Fault("halt", self._span, "memory_limit", f"{message}, in {self._culprit()}"))

    def abort(self, fault: Fault) -> None:
        if self.is_aborted:
            return
        self.is_aborted, self._limit = True, inf
        self.runtime.poll_after(1)
        if self.is_loading:
            self.fault = fault if self.head_start is None else Fault("plain")
        elif fault.code:
            self._report.problem(fault.code, fault.message)

    def _begin_span(self) -> None:
        self.check_memory()  # of the span that ends here
        if self.is_aborted:
            return
        if self.is_stopping:
            self.is_stopping = False
            self.runtime.poll_after(STEPS_PER_POLL)
        self._span += 1
        self._script = ""
        self._note_progress()
        self.is_halted = self.is_halted or self._span == self._halt_at
        self._limit = min(self.steps + self._task_steps, inf if self.is_halted else self._total_limit)
        if self._backstop and not self._backstop.begin_task() and not self.is_halted:
            self._halt("cpu_backstop", f"the page took more than {self._backstop.total_seconds:g} s of CPU")

    def _note_progress(self) -> None:
        if self.is_loading:
            self._progress.note(SCRIPTS, self._span, self._script)

    def _halt(self, code: str, message: str) -> None:
        if self.is_loading:
            self.is_halted = True
            self._report.problem(code, message)
        else:
            self.abort(Fault("halt", self._span, code, message))

    def _overrun(self) -> None:
        if not self.is_loading or self.head_start is not None:
            self.abort(self._overrun_fault())
            return
        if self.steps > self._total_limit and not self.is_halted:
            self._halt(*self._overrun_fault()[2:])
        # Outside a callback, the work is mostly our own, such as building a large document.
        start = self.steps if self._depth or self.is_halted else self._total_limit
        self._give_up_at = start + self._task_steps * _GRACE_SHARE + _GRACE_STEPS
        self.is_stopping, self._limit, self._looks = True, inf, 0
        self.runtime.poll_after(1)

    def _look(self) -> bool:
        """Interrupts only the page's own code, because the platform may be in the middle of changing the tree."""
        is_safe = self.runtime.is_in_page_code()
        interval = 1 if is_safe else 1 + self._looks // _LOOKS_PER_INTERVAL
        self._looks = 0 if is_safe else self._looks + 1
        was_realms_poll = self.runtime.poll_after(interval)
        self.steps += _LOOK_STEPS + (interval if was_realms_poll else STEPS_PER_POLL)
        if self.steps > self._give_up_at:
            self.abort(self._overrun_fault())
        elif is_safe and not self.is_halted and self._reported_span != self._span:
            self._reported_span = self._span
            self._report.problem(*self._overrun_fault()[2:])
        return is_safe or self.is_aborted

    def _overrun_fault(self) -> Fault:
        if self.steps > self._total_limit:
            message = f"the page did more than {self._total_ms / 1000:g} s of work"
            return Fault("halt", self._span, "document_timeout", message)
        message = f"{self._culprit()} did more than {self._settings.javascript.timeout / 1000:g} s of work"
        return Fault("skip" if self._depth else "halt", self._span, "script_timeout", message)

    def _culprit(self) -> str:
        if self._script:
            return f"the script at {self._script}"
        return f"a callback of the script at {url[:200]}" if (url := self.runtime.running_script()) else "a task"
