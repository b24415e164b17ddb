"""Limits in seconds of CPU, well above the others, for work that no step counts, such as a built-in that loops."""

import signal
from time import monotonic, process_time

SIGNAL = signal.SIGPROF  # ends the renderer, since a built-in never asks whether to stop

_FACTOR, _GRACE_SECONDS = 6, 1.0
_REARM_SECONDS = 0.05  # so that short tasks cost no system call


def seconds_behind(milliseconds: float) -> float:
    """The backstop for a limit of this much work."""
    return _FACTOR * milliseconds / 1000 + _GRACE_SECONDS


def enable() -> None:
    """A process inherits which signals are ignored or blocked."""
    signal.signal(SIGNAL, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, {SIGNAL})


def cancel() -> None:
    signal.setitimer(signal.ITIMER_PROF, 0)


class Backstop:
    def __init__(self, task_ms: float, total_ms: float) -> None:
        self._task_seconds = seconds_behind(task_ms)
        self.total_seconds = seconds_behind(total_ms)
        self._deadline = process_time() + self.total_seconds
        self._rearm_at = 0.0

    def begin_task(self) -> bool:
        """Whether the total still holds."""
        now = monotonic()
        if now < self._rearm_at:
            return True
        self._rearm_at = now + _REARM_SECONDS
        signal.setitimer(signal.ITIMER_PROF, self._task_seconds)
        return process_time() < self._deadline
