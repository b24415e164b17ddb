"""Supervises the renderer processes."""

import threading
from dataclasses import replace
from time import monotonic
from typing import Any

from docproc_browser.config.settings import Settings
from docproc_browser.lru import SizedCache
from docproc_browser.network.session import Session
from docproc_browser.protocol import backstop
from docproc_browser.protocol.channel import ChannelError, ClosedError, LimitError
from docproc_browser.protocol.job import OUT_OF_MEMORY_STATUS, Fault, Job
from docproc_browser.resources.messages import Request
from docproc_browser.schemas import Document
from docproc_browser.supervisor.conversation import Conversation
from docproc_browser.supervisor.process import OverdueError, RendererProcess, describe_exit, start_renderer
from docproc_browser.urls import origin_of

DOCUMENTS_PER_RENDERER = 5000
MAX_IDLE_BYTES = 256 << 20
MAX_REPLAYS = 5
MAX_SKIPPED = 2

_UNREPEATABLE = ("cpu_backstop", "renderer_killed", "renderer_crashed")

# A renderer's memory is looked at after a slow document, since a quick one cannot have taken much, and now and then.
_SLOW_SECONDS = 0.05
_DOCUMENTS_PER_LOOK = 50
_DEPENDENCIES_REMEMBERED = 5000


class Engine:
    """Thread-safe: each concurrent call takes a renderer of its own, started on demand."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._renderer_settings = _renderer_settings(settings)
        self._lock = threading.Lock()
        self._idle: list[RendererProcess] = []
        self._busy: set[RendererProcess] = set()
        self._dependencies = SizedCache[list[Request]](_DEPENDENCIES_REMEMBERED)  # of each site's last page
        self._counts = {"restarts": 0, "libraries_reused": 0}

    def run(self, job: Job, session: Session, document: Document) -> None:
        """Fills the document's snapshot and diagnostics. Without frames in the snapshot, a problem says why.

        Raises NoEngineError if no renderer can start.
        """
        rewind = session.bookmark()
        problems, replays = document.diagnostics.problems, 0
        while fault := self._attempt(job, session, document):
            if fault.code:
                problems.add(code=fault.code, message=fault.message)
            replays += 1
            if replays > MAX_REPLAYS or not (remedied := _remedied(job, fault)):
                if not fault.code:
                    problems.add(code="renderer_crashed", message="the renderer kept asking for the page again")
                return
            job = remedied
            rewind()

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

    def _attempt(self, job: Job, session: Session, document: Document) -> Fault | None:
        """Changes the document only if it returns no fault."""
        limits = self._settings.browser
        renderer, healthy = self._take(), False
        began = monotonic()
        renderer.deadline = began + limits.terminate_timeout
        session.deadline = min(session.deadline, began + limits.evaluation_timeout, renderer.deadline)
        conversation = Conversation(renderer.channel, job, session, self._renderer_settings)
        site = origin_of(job.url)
        with self._lock:
            expected = self._dependencies.get(site) or ()
        try:
            outcome = conversation.run(expected)
            healthy = not conversation.ran_out_of_memory
            if isinstance(outcome, Fault):
                return outcome
            document.MergeFrom(outcome)
            with self._lock:
                self._dependencies.put(site, conversation.dependencies, len(conversation.dependencies) + 1)
                self._counts["libraries_reused"] += conversation.libraries_reused
            return None
        except (ChannelError, LimitError, OverdueError) as error:
            was_dead = isinstance(error, ClosedError) and not conversation.messages and renderer.has_unread_input()
            code, message = self._explain(error, renderer.kill())
            if loaded := conversation.salvage():
                document.MergeFrom(loaded)
                later_code = "interaction_stopped" if job.interact else "field_script_failed"
                for each in (later_code, code) if code in _UNREPEATABLE else (later_code,):
                    document.diagnostics.problems.add(code=each, message=message)
                return None
            if not (was_dead and renderer.documents):
                span, script = renderer.progress()
                return Fault("halt", span, code, f"{message}, in the script at {script}" if script else message)
        finally:
            self._release(renderer, healthy, monotonic() - began)
        # It had died before it read the job, which is not this page's fault.
        return self._attempt(job, session, document)

    def _explain(self, error: Exception, status: int) -> tuple[str, str]:
        """A problem's code and message."""
        limits = self._settings.browser
        if isinstance(error, OverdueError):
            return "renderer_killed", f"the renderer did not finish in {limits.terminate_timeout:g} s"
        if isinstance(error, LimitError):
            return "limit_reached", str(error)
        if not isinstance(error, ClosedError):
            return "renderer_crashed", f"the renderer was ended for sending {error}"
        if status == -backstop.SIGNAL:
            return "cpu_backstop", "a task took several times more CPU than its limit on work stands for"
        if status == OUT_OF_MEMORY_STATUS:
            return "memory_limit", f"the page needed more than {limits.memory_limit} MB"
        return "renderer_crashed", f"the renderer died: {describe_exit(status)}"

    def _take(self) -> RendererProcess:
        with self._lock:
            if self._idle:
                self._busy.add(renderer := self._idle.pop())
                return renderer
        renderer = start_renderer(self._renderer_settings)
        with self._lock:
            self._busy.add(renderer)
        return renderer

    def _release(self, renderer: RendererProcess, healthy: bool, seconds: float) -> None:
        renderer.documents += 1
        keep = healthy and not _is_worn(renderer, seconds)
        with self._lock:
            keep = keep and renderer in self._busy
            self._busy.discard(renderer)
            self._counts["restarts"] += not healthy
            if keep:
                self._idle.append(renderer)
        if not keep:
            renderer.kill()


def _remedied(job: Job, fault: Fault) -> Job | None:
    """The job that gets round the fault. Loading is repeatable, so the same span comes at the same point again."""
    if fault.remedy == "plain":
        return replace(job, plain=True)
    if not 1 < fault.span < (job.halt_at or 1 << 32):  # the first span makes the document
        return None
    if fault.remedy == "skip" and len(job.skipped) < MAX_SKIPPED:
        return replace(job, plain=True, skipped=(*job.skipped, fault.span))
    return replace(job, plain=True, halt_at=fault.span)


def _is_worn(renderer: RendererProcess, last_seconds: float) -> bool:
    may_have_grown = last_seconds > _SLOW_SECONDS or renderer.documents % _DOCUMENTS_PER_LOOK == 0
    has_grown = may_have_grown and renderer.resident_bytes() > MAX_IDLE_BYTES
    return has_grown or renderer.documents >= DOCUMENTS_PER_RENDERER


def _renderer_settings(settings: Settings) -> dict[str, Any]:
    browser, javascript = settings.browser, settings.javascript
    preprocessors = {
        "pagePreprocessor": javascript.page_preprocessor,
        "scriptPreprocessor": javascript.script_preprocessor,
    }
    return {
        "quickjs": javascript.engine,
        "script_ms": javascript.timeout,
        "document_ms": 1000 * browser.evaluation_timeout,
        "interaction_ms": settings.interaction.timeout,
        "memory_bytes": browser.memory_limit << 20,
        "snapshot_bytes": 2 * settings.page.max_size << 20,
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
            **{key: settings.files[name] if name else None for key, name in preprocessors.items()},
        },
    }
