"""The CPU time of a process together with its renderers. Needs Linux."""

import time

import psutil


def cpu_seconds(pid: int | None = None) -> float:
    """Of this process or another, and of all that it has started, living or ended."""
    top = psutil.Process(pid)
    family = [top, *top.children(recursive=True)]
    # The clock is that of clock_getcpuclockid(), which is finer than the times in /proc.
    return sum(time.clock_gettime(~each.pid << 3 | 2) + sum(each.cpu_times()[2:4]) for each in family)
