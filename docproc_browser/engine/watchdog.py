"""The limits that the renderer keeps by itself. The supervisor's kill stands behind them."""

from time import monotonic, process_time

from docproc_browser.engine.report import Report


class Watchdog:
    """The first overrun ends the document's scripts: how far they got would differ from run to run."""

    def __init__(self, report: Report, task_ms: int, document_seconds: float) -> None:
        self._report = report
        self._task_seconds = task_ms / 1000
        self._document_seconds = document_seconds
        self._deadline = monotonic() + document_seconds
        self._cpu_deadline = float("inf")
        self._task_began = 0.0  # read at the engine's first poll, so that short tasks cost no system call
        self.source = ""  # the script that began last
        self.stopped = False

    def begin_task(self) -> None:
        self._task_began, self.source = 0.0, ""
        self._check_deadline()

    def limit_cpu(self, milliseconds: int) -> None:
        """A budget for all that follows."""
        self._cpu_deadline = process_time() + milliseconds / 1000

    def stop(self, code: str, message: str) -> None:
        if not self.stopped:
            self._report.problem(code, message)
        self.stopped = True

    def should_interrupt(self) -> bool:
        now = process_time()
        self._task_began = self._task_began or now
        if now > self._cpu_deadline:
            self.stop("interaction_stopped", "simulated actions used up their time")
        elif now - self._task_began > self._task_seconds:
            self.stop("script_timeout", f"{self.source or 'a callback'} ran for more than {self._task_seconds:g} s")
        self._check_deadline()
        return self.stopped

    def _check_deadline(self) -> None:
        if monotonic() > self._deadline:
            self.stop("document_timeout", f"the page took more than {self._document_seconds:g} s")
