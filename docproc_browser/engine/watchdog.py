"""The limits that the renderer keeps by itself. The supervisor's kill stands behind them."""

import signal
from time import monotonic, process_time

from docproc_browser.engine.report import Report

# Built-ins that loop never ask whether to stop, so a timer of the kernel's stands behind the limit on a script.
OVERRUN_SIGNAL = signal.SIGPROF
_GRACE_SECONDS, _GRACE_FACTOR = 0.5, 1.5
_REARM_SECONDS = 0.05  # so that short tasks cost no system call


def enable_overrun_signal() -> None:
    """A process inherits which signals are ignored or blocked."""
    signal.signal(OVERRUN_SIGNAL, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, {OVERRUN_SIGNAL})


def cancel_overrun_signal() -> None:
    signal.setitimer(signal.ITIMER_PROF, 0)


class Watchdog:
    """The first overrun ends the document's scripts: how far they got would differ from run to run."""

    def __init__(self, report: Report, task_ms: int, document_seconds: float) -> None:
        self._report = report
        self._task_seconds = task_ms / 1000
        self._document_seconds = document_seconds
        self._deadline = monotonic() + document_seconds
        self._cpu_deadline = float("inf")
        self._task_began = 0.0  # read at the engine's first poll, so that short tasks cost no system call
        self._rearm_at = 0.0
        self.source = ""  # the script that began last
        self.stopped = False

    def begin_task(self) -> None:
        self._task_began, self.source = 0.0, ""
        now = monotonic()
        if now > self._rearm_at:
            self._rearm_at = now + _REARM_SECONDS
            signal.setitimer(signal.ITIMER_PROF, self._task_seconds * _GRACE_FACTOR + _GRACE_SECONDS)
        self._check_deadline(now)

    def limit_cpu(self, milliseconds: int) -> None:
        """A budget for all that follows."""
        self._cpu_deadline = process_time() + milliseconds / 1000

    def stop(self, code: str, message: str) -> None:
        if not self.stopped:
            self._report.problem(code, message)
        self.stopped = True

    def should_interrupt(self) -> bool:
        if not self._rearm_at:
            return False  # before the first task, the platform is still starting
        now = process_time()
        self._task_began = self._task_began or now
        if now > self._cpu_deadline:
            self.stop("interaction_stopped", "simulated actions used up their time")
        elif now - self._task_began > self._task_seconds:
            self.stop("script_timeout", f"{self.source or 'a callback'} ran for more than {self._task_seconds:g} s")
        self._check_deadline(monotonic())
        return self.stopped

    def _check_deadline(self, now: float) -> None:
        if now > self._deadline:
            self.stop("document_timeout", f"the page took more than {self._document_seconds:g} s")
