"""Runs one page's scripts after another."""

from typing import Any

from docproc_browser.config.settings import Settings
from docproc_browser.native.quickjs import builds
from docproc_browser.protocol import backstop
from docproc_browser.protocol.job import SCRIPTS, Fault, Job
from docproc_browser.protocol.progress import Progress
from docproc_browser.renderer.dependencies import Dependencies
from docproc_browser.renderer.engine.source import Source
from docproc_browser.schemas import Document


class ReplayError(Exception):
    """The page must be loaded again."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Engine:
    """QuickJS starts with the first page that needs it."""

    def __init__(self, settings: Settings, progress: Progress) -> None:
        builds.wanted = settings.javascript.engine
        self._settings, self._progress = settings, progress
        self._starter: Any = None
        self.libraries_reused = 0  # by the last page

    def start(self) -> None:
        from docproc_browser.native.quickjs.checks import check_engine
        from docproc_browser.renderer.engine.starter import choose_starter

        if self._starter is None:
            check_engine()
            self._starter = choose_starter(self._settings)

    def run(self, source: Source, job: Job, dependencies: Dependencies, document: Document) -> None:
        """Adds to the document's snapshot and diagnostics. Without frames in the snapshot, a problem says why."""
        self._progress.note(SCRIPTS)  # the served page has been parsed, so it stands whatever happens now
        self.start()
        from docproc_browser.renderer.engine.tab import Tab

        tab = Tab(self._settings, job, source, dependencies, self._progress)
        top = self._starter.open(tab)
        tab.load(top)
        if tab.report.frames and (job.scripts or job.interact):
            tab.act(top)
        fault, report, self.libraries_reused = tab.watchdog.fault, tab.report, tab.libraries.reused
        self._starter.close(top)
        tab.close()
        backstop.cancel()
        self._progress.note(SCRIPTS)  # if what they built crashes the parser, the served page still stands
        if fault:
            raise ReplayError(fault)
        report.write_to(document)
