"""Starts, talks to and ends one renderer process."""

import fcntl
import logging
import os
import select
import signal
import subprocess
import sys
import weakref
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Thread
from time import monotonic

from docproc_browser.errors import NoEngineError
from docproc_browser.protocol import debug
from docproc_browser.protocol.channel import Channel, ChannelError, ClosedError
from docproc_browser.protocol.progress import create_progress_file, read_progress

START_SECONDS = 120.0

_START_ATTEMPTS = 3
_PIPE_BYTES = 1 << 18  # so that most pages pass in one write
_LONGEST_POLL_MS = 1 << 30
# All that starting makes is there to stay, so the collector is off until the renderer serves.
_BOOT = "import gc, sys; gc.disable(); sys.path[:] = sys.argv[1:]; import docproc_browser.renderer.main as m; m.main()"

log = logging.getLogger(__name__)


class OverdueError(Exception):
    """The renderer did not answer in time."""


class RendererProcess:
    def __init__(self) -> None:
        started: Future[subprocess.Popen[bytes]] = Future()
        self._progress = create_progress_file()
        weakref.finalize(self, os.close, self._progress)
        Thread(target=_keep, args=(started, self._progress), name="docproc-renderer", daemon=True).start()
        self._process = started.result()
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin.fileno(), self._process.stdout.fileno()
        os.set_blocking(self._input, False)
        if sys.platform == "linux":
            with suppress(OSError):  # a user's pipes have a quota
                for pipe in (self._input, self._output):
                    fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
        self._readable, self._writable = select.poll(), select.poll()
        self._readable.register(self._output, select.POLLIN)
        self._writable.register(self._input, select.POLLOUT)
        self.channel = Channel(self._read, self._write)
        self.deadline = monotonic() + START_SECONDS
        self.jobs = 0

    @property
    def pid(self) -> int:
        return self._process.pid

    def resident_bytes(self) -> int:
        """0 where the system does not say."""
        with suppress(OSError):
            return int(Path(f"/proc/{self.pid}/statm").read_bytes().split()[1]) * os.sysconf("SC_PAGE_SIZE")
        return 0

    def progress(self) -> tuple[str, int, str]:
        """The stage that it is at or died in and, if it was loading a page, the span and its script."""
        return read_progress(self._progress)

    def kill(self) -> int:
        """Returns the exit status, negative for a signal."""
        with self._process:
            self._process.kill()
        return self._process.returncode

    def greet(self, *greeting: object) -> str | None:
        """Waits until it serves. Otherwise ends it, and returns why it did not start."""
        errors = self._process.stderr
        try:
            (gap,), _ = self.channel.ask([self._progress, *greeting])
        except (ChannelError, OverdueError) as error:
            self._process.kill()
            lines = errors.read().decode(errors="replace").strip().splitlines() if errors else []
            ending = describe_exit(self.kill())
            if isinstance(error, OverdueError):
                return f"it was not ready in {START_SECONDS:g} s"
            return lines[-1] if lines else ending
        except BaseException:
            self.kill()
            raise
        if errors:
            errors.close()
        if gap:
            _warn_once(gap)
        return None

    def _wait(self, poll: select.poll) -> None:
        while (remaining := self.deadline - monotonic()) > 0:
            if poll.poll(min(remaining * 1000, _LONGEST_POLL_MS)):
                return
        raise OverdueError

    def _read(self, size: int) -> bytes:
        self._wait(self._readable)
        return os.read(self._output, size)

    def _write(self, data: bytes) -> None:
        view = memoryview(data)
        while view:
            try:
                view = view[os.write(self._input, view) :]
            except BlockingIOError:
                self._wait(self._writable)
            except BrokenPipeError as error:
                raise ClosedError from error


def start_renderer(*greeting: object) -> RendererProcess:
    """Tries again, since one that is killed from outside while it starts says nothing of the next."""
    for _ in range(_START_ATTEMPTS):
        try:
            renderer = RendererProcess()
        except OSError as error:
            failure: str | None = str(error)
            continue
        if (failure := renderer.greet(*greeting)) is None:
            return renderer
    raise NoEngineError(f"the renderer process cannot start: {failure}")


def describe_exit(status: int) -> str:
    if status >= 0:
        return f"it ended with status {status}"
    return f"it ended by signal {-status} ({signal.strsignal(-status)})"


def _keep(started: "Future[subprocess.Popen[bytes]]", progress: int) -> None:
    """The kernel kills a renderer when the thread that started it ends, so each has a thread that outlives it."""
    search_path = [str(Path(__file__).parents[2]), *filter(None, sys.path)]
    try:
        process = subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", _BOOT, *map(os.path.abspath, search_path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if debug.ENABLED else subprocess.PIPE,
            pass_fds=[progress],
            bufsize=0,
            env={debug.VARIABLE: "1"} if debug.ENABLED else {},
            cwd="/",
            start_new_session=True,  # Ctrl-C is for the host to handle
        )
    except Exception as error:
        started.set_exception(error)
        return
    started.set_result(process)
    process.wait()


@cache
def _warn_once(gap: str) -> None:
    log.warning("renderers are not fully sandboxed: if a page breaks the JavaScript engine, %s", gap)
