"""A browser that outlives the user's code, by running it in helper processes. Workers use it once one has died."""

import logging
import multiprocessing
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from threading import Lock, Semaphore

from docproc_browser.browser.browser import Browser
from docproc_browser.config.settings import Settings
from docproc_browser.pipelines.startup import die_with_parent, start_logging
from docproc_browser.record.outcome import clear_output, end
from docproc_browser.schemas import Document, Status
from docproc_browser.supervisor.process import describe_exit
from docproc_browser.version import SCHEMA_VERSION

_context = multiprocessing.get_context("forkserver")  # a worker has threads, so it must not fork by itself
_lock = Lock()  # an exit status can be read once, and starting any process reads those of all


class IsolatedBrowser(Browser):
    """A record is blamed only after two deaths with no other record in the process, since one may come from outside."""

    def __init__(self, settings: Settings, in_flight: int) -> None:
        super().__init__(settings)
        _context.set_forkserver_preload([__name__])
        alone = _Helper(settings, 1)
        self._attempts = [alone, alone] if in_flight == 1 else [_Helper(settings, in_flight), alone, alone]

    def enrich(self, document: Document, proxy: str | None = None) -> None:
        self._call("enrich", document, proxy)

    def extract_snapshot(self, document: Document) -> bool:
        return self._call("extract_snapshot", document)

    def close(self) -> None:
        for helper in self._attempts:
            helper.close()
        super().close()

    def _call(self, method: str, document: Document, *arguments: object) -> bool:
        for helper in self._attempts:
            try:
                return helper.call(method, document, arguments)
            except _Died as death:
                cause = f"this record ends the process that runs its filters and extractors: {death}"
        clear_output(document)
        end(document, Status.FAILED, "worker_died", cause)
        document.fingerprint.CopyFrom(self.fingerprint(document))
        document.schema_version = SCHEMA_VERSION
        return True


class _Died(Exception):
    """Says how a helper ended."""


class _Helper:
    """A process with a browser, which takes `threads` calls at once. It is started, or replaced, when it is needed."""

    def __init__(self, settings: Settings, threads: int) -> None:
        self._settings, self._threads, self._turns = settings, threads, Semaphore(threads)
        self._process: BaseProcess | None = None
        self._idle: list[Connection] = []

    def call(self, method: str, document: Document, arguments: tuple[object, ...]) -> bool:
        with self._turns:
            with _lock:
                process = self._process if self._process and self._process.is_alive() else self._start()
                idle, connection = self._idle, self._idle.pop()
            try:
                connection.send((method, document.SerializeToString(), arguments))
                if connection not in wait([connection, process.sentinel]):  # a child of its own may hold the pipe open
                    raise EOFError
                result, data = connection.recv()
            except (EOFError, OSError):
                with _lock:
                    process.kill()
                    process.join()
                raise _Died(describe_exit(process.exitcode or 0)) from None
            idle.append(connection)
        if isinstance(result, Exception):
            raise result
        document.ParseFromString(data)
        return bool(result)

    def close(self) -> None:
        for connection in self._idle:
            connection.close()
        if self._process:
            self._process.join()

    def _start(self) -> BaseProcess:
        ours, theirs = zip(*(_context.Pipe() for _ in range(self._threads)), strict=True)
        verbose = logging.getLogger(__name__).isEnabledFor(logging.INFO)
        self._process, self._idle = _context.Process(target=_serve, args=(self._settings, theirs, verbose)), list(ours)
        self._process.start()
        return self._process


def _serve(settings: Settings, connections: tuple[Connection, ...], verbose: bool) -> None:
    die_with_parent()
    start_logging(verbose)
    with Browser(settings) as browser, ThreadPoolExecutor(len(connections)) as pool:
        for connection in connections[1:]:
            pool.submit(_answer, browser, connection)
        _answer(browser, connections[0])  # with one document in flight, users' code may count on the main thread


def _answer(browser: Browser, connection: Connection) -> None:
    with connection, suppress(EOFError, ConnectionError):
        while True:
            method, data, arguments = connection.recv()
            document = Document.FromString(data)
            try:
                result = getattr(browser, method)(document, *arguments)
            except Exception as error:  # no record's fault, so it ends the job
                result = error
            connection.send((result, document.SerializeToString()))
