"""Supervises the renderer processes."""

import signal
import threading
from time import monotonic
from typing import Any

from docproc_browser.config.files import read_text
from docproc_browser.config.settings import Settings
from docproc_browser.engine.channel import ChannelError
from docproc_browser.engine.conversation import Conversation
from docproc_browser.engine.job import Job
from docproc_browser.engine.process import OverdueError, RendererProcess
from docproc_browser.resources.session import Session
from docproc_browser.schemas import Document

DOCUMENTS_PER_RENDERER = 5000


class Engine:
    """Thread-safe: each concurrent call takes a renderer of its own, started on demand."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._renderer_settings = _renderer_settings(settings)
        self._lock = threading.Lock()
        self._idle: list[RendererProcess] = []
        self._busy: set[RendererProcess] = set()
        self._counts = {"restarts": 0, "libraries_reused": 0}

    def run(self, job: Job, session: Session, document: Document) -> None:
        """Fills the document's snapshot and diagnostics. Without frames in the snapshot, a problem says why."""
        limits = self._settings.browser
        renderer, healthy = None, False
        try:
            renderer = self._take()
            renderer.deadline = monotonic() + limits.terminate_timeout
            session.deadline = min(session.deadline, monotonic() + limits.evaluation_timeout)
            conversation = Conversation(renderer.channel, job, session)
            document.MergeFrom(conversation.run())
            with self._lock:
                self._counts["libraries_reused"] += conversation.libraries_reused
            healthy = all(problem.code != "memory_limit" for problem in document.diagnostics.problems)
        except OverdueError:
            message = f"the renderer did not finish in {limits.terminate_timeout:g} s"
            document.diagnostics.problems.add(code="renderer_killed", message=message)
        except ChannelError as error:
            status = renderer.kill() if renderer else 0
            cause = f"{error}; it ended with {signal.Signals(-status).name}" if status < 0 else str(error)
            document.diagnostics.problems.add(code="renderer_crashed", message=f"the renderer failed: {cause}")
        finally:
            if renderer:
                self._release(renderer, healthy)

    def statistics(self) -> dict[str, int]:
        with self._lock:
            return {"renderers": len(self._idle) + len(self._busy), "busy": len(self._busy), **self._counts}

    def process_ids(self) -> list[int]:
        with self._lock:
            return [renderer.pid for renderer in (*self._idle, *self._busy)]

    def close(self) -> None:
        with self._lock:
            idle, self._idle = self._idle, []
            self._busy.clear()  # each ends when its document does
        for renderer in idle:
            renderer.kill()

    def _take(self) -> RendererProcess:
        with self._lock:
            while self._idle:
                renderer = self._idle.pop()
                if renderer.is_alive():
                    self._busy.add(renderer)
                    return renderer
                renderer.kill()
                self._counts["restarts"] += 1
        renderer = RendererProcess(self._renderer_settings)
        with self._lock:
            self._busy.add(renderer)
        return renderer

    def _release(self, renderer: RendererProcess, healthy: bool) -> None:
        renderer.documents += 1
        with self._lock:
            keep = healthy and renderer in self._busy and renderer.documents < DOCUMENTS_PER_RENDERER
            self._busy.discard(renderer)
            self._counts["restarts"] += not healthy
            if keep:
                self._idle.append(renderer)
        if not keep:
            renderer.kill()


def _renderer_settings(settings: Settings) -> dict[str, Any]:
    browser, javascript = settings.browser, settings.javascript
    preprocessors = {
        "pagePreprocessor": javascript.page_preprocessor,
        "scriptPreprocessor": javascript.script_preprocessor,
    }
    return {
        "script_ms": javascript.timeout,
        "document_seconds": browser.evaluation_timeout,
        "interaction_ms": settings.interaction.timeout,
        "memory_bytes": browser.memory_limit << 20,
        "warm_start": browser.warm_start,
        "max_frames": browser.max_frames,
        "page": {
            "explorer": browser.type == "InternetExplorer",
            "allowPopups": browser.allow_popups,
            "crossOriginFrames": browser.cross_origin_frames,
            "dropHiddenText": browser.drop_hidden_text,
            "maxFrameDepth": browser.max_frame_depth,
            "virtualTime": javascript.virtual_time,
            "flash": settings.flash.enabled,
            "maxActions": settings.interaction.max_actions,
            "maxActionDepth": settings.interaction.max_depth,
            **{key: read_text(settings, name) if name else None for key, name in preprocessors.items()},
        },
    }
