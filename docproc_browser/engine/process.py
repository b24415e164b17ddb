"""Starts, talks to and ends one renderer process."""

import os
import select
import subprocess
import sys
from pathlib import Path
from time import monotonic
from typing import Any

from docproc_browser.engine import debug
from docproc_browser.engine.channel import Channel, ChannelError
from docproc_browser.errors import IncompatibleBuildError

START_SECONDS = 120.0

_BOOT = "import sys; sys.path[:] = sys.argv[1:]; from docproc_browser.engine.renderer import main; main()"


class OverdueError(Exception):
    """The renderer did not answer in time."""


class RendererProcess:
    def __init__(self, settings: dict[str, Any]) -> None:
        search_path = [str(Path(__file__).parents[2]), *filter(None, sys.path)]
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", _BOOT, *map(os.path.abspath, search_path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if debug.ENABLED else subprocess.DEVNULL,
            bufsize=0,
            env={debug.VARIABLE: "1"} if debug.ENABLED else {},
            cwd="/",
            start_new_session=True,  # Ctrl-C is for the host to handle
        )
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin.fileno(), self._process.stdout.fileno()
        os.set_blocking(self._input, False)
        self._readable, self._writable = select.poll(), select.poll()
        self._readable.register(self._output, select.POLLIN)
        self._writable.register(self._input, select.POLLOUT)
        self.channel = Channel(self._read, self._write)
        self.deadline = monotonic() + START_SECONDS
        self.documents = 0
        try:
            self._greet(settings)
        except BaseException:
            self.kill()
            raise

    @property
    def pid(self) -> int:
        return self._process.pid

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def kill(self) -> int:
        """Returns the exit status, negative for a signal."""
        with self._process:
            self._process.kill()
        return self._process.returncode

    def _greet(self, settings: dict[str, Any]) -> None:
        self.channel.send([settings])
        answer, _ = self.channel.receive()
        if answer[0] == "incompatible":
            raise IncompatibleBuildError(f"the JavaScript engine cannot start: {answer[1]}")

    def _wait(self, poll: select.poll) -> None:
        remaining = self.deadline - monotonic()
        if remaining <= 0 or not poll.poll(remaining * 1000):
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
                raise ChannelError("the connection closed") from error
