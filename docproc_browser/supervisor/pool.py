"""Keeps renderers for as long as they are healthy and small."""

import threading
from collections import Counter
from dataclasses import asdict
from typing import Any

from docproc_browser.config.settings import Settings
from docproc_browser.protocol.job import SECTIONS
from docproc_browser.supervisor.process import RendererProcess, start_renderer

JOBS_PER_RENDERER = 5000
MAX_IDLE_BYTES = 256 << 20

# A renderer's memory is looked at after a slow job, since a quick one cannot have taken much, and now and then.
_SLOW_SECONDS = 0.05
_JOBS_PER_LOOK = 50


class Pool:
    """Thread-safe: each concurrent job takes a renderer of its own, started on demand."""

    def __init__(self, settings: Settings) -> None:
        self._settings: dict[str, Any] = {name: asdict(getattr(settings, name)) for name in SECTIONS}
        preprocessors = settings.javascript.page_preprocessor, settings.javascript.script_preprocessor
        self._files = {name: settings.files[name] for name in preprocessors if name}
        self._lock = threading.Lock()
        self._idle: list[RendererProcess] = []
        self._busy: set[RendererProcess] = set()
        self._counts = Counter(restarts=0, renders=0, libraries_reused=0)
        # Once a renderer has raised an error, the next ones show at their start whether the installation is at fault.
        self.starts_engine = False

    def take(self) -> RendererProcess:
        """Raises NoEngineError if none can start."""
        with self._lock:
            if self._idle:
                self._busy.add(renderer := self._idle.pop())
                return renderer
        renderer = start_renderer(self._settings, self._files, self.starts_engine)
        with self._lock:
            self._busy.add(renderer)
        return renderer

    def release(self, renderer: RendererProcess, healthy: bool, seconds: float, **counts: int) -> None:
        renderer.jobs += 1
        keep = healthy and not _is_worn(renderer, seconds)
        with self._lock:
            keep = keep and renderer in self._busy
            self._busy.discard(renderer)
            self._counts.update(counts, restarts=not healthy)
            if keep:
                self._idle.append(renderer)
        if not keep:
            renderer.kill()

    def statistics(self) -> dict[str, int]:
        with self._lock:
            return {"renderers": len(self._idle) + len(self._busy), "busy": len(self._busy), **self._counts}

    def process_ids(self) -> list[int]:
        with self._lock:
            return [renderer.pid for renderer in (*self._idle, *self._busy)]

    def close(self) -> None:
        with self._lock:
            idle, self._idle = self._idle, []
            self._busy.clear()  # each ends when its job does
        for renderer in idle:
            renderer.kill()


def _is_worn(renderer: RendererProcess, last_seconds: float) -> bool:
    may_have_grown = last_seconds > _SLOW_SECONDS or renderer.jobs % _JOBS_PER_LOOK == 0
    return renderer.jobs >= JOBS_PER_RENDERER or (may_have_grown and renderer.resident_bytes() > MAX_IDLE_BYTES)
