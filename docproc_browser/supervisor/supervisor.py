"""Has records rendered and extracted in renderers, and gets the most out of each that a fault allows."""

import logging
import threading
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from time import monotonic

from docproc_browser.config.digests import ENGINE_SECTIONS, profile
from docproc_browser.config.settings import Settings
from docproc_browser.lru import SizedCache
from docproc_browser.network.session import Session
from docproc_browser.protocol import backstop
from docproc_browser.protocol.channel import ChannelError, ClosedError, LimitError
from docproc_browser.protocol.job import (
    EXTRACTING,
    FIELD_SCRIPTS,
    INTERACTION,
    OUT_OF_MEMORY_STATUS,
    SCRIPTS,
    UNREPEATABLE,
    Fault,
    Identity,
    Job,
    Scripts,
    Steps,
)
from docproc_browser.record.clock import start_time
from docproc_browser.record.outcome import EXTRACTOR_ERROR, add_problem, end
from docproc_browser.resources.messages import Request
from docproc_browser.schemas import Document, Status
from docproc_browser.software.build import build_id
from docproc_browser.supervisor.conversation import Conversation, RendererError
from docproc_browser.supervisor.pool import Pool
from docproc_browser.supervisor.process import OverdueError, describe_exit
from docproc_browser.supervisor.results import for_renderer, take_result
from docproc_browser.urls import origin_of, without_credentials

MAX_SKIPPED = 2
MAX_REPLAYS = 5  # before a page's scripts are given up

_DEPENDENCIES_REMEMBERED = 5000

log = logging.getLogger(__name__)


class Supervisor:
    """Thread-safe. Its methods raise NoEngineError if no renderer can start."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.pool = Pool(settings)
        self._lock = threading.Lock()
        self._dependencies = SizedCache[list[Request]](_DEPENDENCIES_REMEMBERED)  # of each site's last page
        # A client of services has many records in flight, and needs no renderer for each.
        self._turn = threading.Lock() if settings.client.engines else nullcontext()
        # Now, because the files may be upgraded under a service that is running.
        self._identity = Identity(profile(settings, ENGINE_SECTIONS), build_id())

    def identity(self) -> Identity:
        return self._identity

    def render(
        self,
        document: Document,
        session: Session,
        *,
        interact: bool,
        scripts: Scripts,
        extractors: Steps = (),
        returns_snapshot: bool = True,
    ) -> None:
        """Sets the status, the snapshot and the diagnostics, and runs the extractors while the page is parsed."""
        session.now = start_time(document)
        job = Job(True, extractors, returns_snapshot, interact, scripts, session.now * 1000)
        rewind, replays = session.bookmark(), 0
        later: list[tuple[str, str]] = []  # these problems come after those of loading
        while document.status != Status.UNREADABLE and (fault := self._attempt(job, document, session, rewind)):
            replays += 1
            if fault.remedy == EXTRACTING and job.extractors:
                job = replace(job, extractors=(), returns_snapshot=True)
            elif (fault.remedy == INTERACTION and job.interact) or (fault.remedy == FIELD_SCRIPTS and job.scripts):
                job = replace(job, interact=False, scripts=job.scripts if fault.remedy == INTERACTION else ())
                later += [(code, fault.message) for code in (fault.remedy, *{fault.code}.intersection(UNREPEATABLE))]
            elif fault.remedy in ("plain", "skip", "halt", SCRIPTS) and not job.falls_back:
                job = _replay(job, fault) if replays <= MAX_REPLAYS else replace(job, falls_back=True)
                if fault.code:
                    add_problem(document, fault.code, fault.message)
            else:
                end(document, Status.UNREADABLE, fault.code or "renderer_crashed", fault.message)
        for code, message in later:
            add_problem(document, code, message)
        if document.status != Status.UNREADABLE:
            session.report(document)
        if extractors and not job.extractors and document.status != Status.UNREADABLE:
            self.extract(document, extractors)

    def extract(self, document: Document, extractors: Steps) -> None:
        """For a record that has been rendered."""
        with self._turn:
            fault = self._attempt(Job(False, extractors, returns_snapshot=False), document, None, lambda: None)
        if fault and len(extractors) > 1:
            for step in extractors:
                self.extract(document, (step,))
        elif fault:
            for code in (EXTRACTOR_ERROR, *{fault.code}.intersection(UNREPEATABLE)):
                add_problem(document, code, f"{extractors[0][0]}: {fault.message}")

    def statistics(self) -> dict[str, int]:
        return self.pool.statistics()

    def close(self) -> None:
        self.pool.close()

    def _attempt(
        self, job: Job, document: Document, session: Session | None, rewind: Callable[[], None], is_first: bool = True
    ) -> Fault | None:
        """Changes the document and the session only if it returns no fault."""
        renderer, healthy, began = self.pool.take(), False, monotonic()
        renderer.deadline = began + self._settings.browser.terminate_timeout
        conversation, site = Conversation(renderer.channel, document.url, session), origin_of(document.url)
        with self._lock:
            expected = self._dependencies.get(site) or ()
        try:
            outcome = conversation.run(job, for_renderer(document), expected)
            if isinstance(outcome, Fault):
                healthy = outcome.code != "memory_limit"
                rewind()
                return outcome
            take_result(document, outcome, job, self._settings)
            if session:
                with self._lock:
                    wanted = list(conversation.dependencies.values())
                    self._dependencies.put(site, wanted, len(wanted) + 1)
            healthy = True
            return None
        except (ChannelError, LimitError, OverdueError, RendererError) as error:
            code, message = self._explain(error, renderer.kill())
            stage, span, script = renderer.progress()
        finally:
            counts = {"renders": job.renders, "libraries_reused": conversation.libraries_reused}
            self.pool.release(renderer, healthy, monotonic() - began, **counts)
        rewind()
        # It may have died before it read the job, or have been killed from outside. Neither is this record's fault.
        was_idle = not stage and renderer.jobs > 1
        log.info("a renderer was lost on %s: %s", without_credentials(document.url), message)
        if was_idle or (is_first and not span and code == "renderer_crashed"):
            return self._attempt(job, document, session, rewind, is_first and was_idle)
        return Fault(stage, span, code, f"{message}, in the script at {script}" if script else message)

    def _explain(self, error: Exception, status: int) -> tuple[str, str]:
        """A problem's code and message."""
        limits = self._settings.browser
        if isinstance(error, OverdueError):
            return "renderer_killed", f"the renderer did not finish in {limits.terminate_timeout:g} s"
        if isinstance(error, LimitError):
            return "limit_reached", str(error)
        if isinstance(error, RendererError):
            self.pool.starts_engine = True
            return "renderer_crashed", f"the renderer raised {error}"
        if not isinstance(error, ClosedError):
            return "renderer_crashed", f"the renderer was ended for sending {error}"
        if status == -backstop.SIGNAL:
            return "cpu_backstop", "a task took several times more CPU than its limit on work stands for"
        if status == OUT_OF_MEMORY_STATUS:
            return "memory_limit", f"the page needed more than {limits.memory_limit} MB"
        return "renderer_crashed", f"the renderer died: {describe_exit(status)}"


def _replay(job: Job, fault: Fault) -> Job:
    """The job that gets round a fault in scripts. Loading is repeatable, so each span comes at the same point again."""
    if fault.remedy == "plain":
        return replace(job, plain=True)
    if not 1 < fault.span < (job.halt_at or 1 << 32):  # the first span makes the document
        return replace(job, falls_back=True)
    if fault.remedy == "skip" and len(job.skipped) < MAX_SKIPPED:
        return replace(job, plain=True, skipped=(*job.skipped, fault.span))
    return replace(job, plain=True, halt_at=fault.span)
