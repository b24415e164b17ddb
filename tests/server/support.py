"""Services on loopback: in a thread of the test's process, or as the real command."""

import asyncio
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from threading import Event, Semaphore, Thread
from xmlrpc.client import ServerProxy

from docproc_browser.config.options import make_settings
from docproc_browser.server.serve import start


def free_port():
    """One that is free together with the next."""
    while True:
        with socket.create_server(("127.0.0.1", 0)) as first:
            port = first.getsockname()[1]
            try:
                socket.create_server(("127.0.0.1", port + 1)).close()
                return port
            except (OSError, OverflowError):
                continue


@dataclass
class Running:
    port: int
    process: subprocess.Popen | None = None

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

    def rpc(self, offset=0, credentials=""):
        url = f"http://{credentials}127.0.0.1:{self.port + offset}"
        return ServerProxy(url, allow_none=True, use_builtin_types=True)

    def statistics(self):
        with self.rpc(1) as status:
            return status.Status.statistics()

    def http(self, path, body=None, headers=(), offset=0):
        connection = HTTPConnection("127.0.0.1", self.port + offset, timeout=60)
        try:
            connection.request("GET" if body is None else "POST", path, body, dict(headers))
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()


@contextmanager
def service(**options):
    settings = make_settings(**{"port": free_port()} | options)
    loop = asyncio.new_event_loop()
    with ExitStack() as stack:
        stack.callback(loop.close)
        started = loop.run_until_complete(start(settings))
        thread = Thread(target=loop.run_forever)
        thread.start()
        stack.callback(thread.join)
        stack.callback(loop.call_soon_threadsafe, loop.stop)
        stack.callback(lambda: asyncio.run_coroutine_threadsafe(started.aclose(), loop).result())
        yield Running(settings.server.port)


@contextmanager
def command(*flags):
    """`docproc-browser serve`, once it has logged that it listens."""
    port = free_port()
    code = "import sys; from docproc_browser.pipelines.cli import main; sys.exit(main())"
    arguments = [sys.executable, "-c", code, "serve", "--port", str(port), *flags]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert any("listening" in line for line in process.stderr)
            yield Running(port, process)
        finally:
            process.kill()


class Hold:
    """A filter that keeps the requests for /held waiting until it is released."""

    def __init__(self):
        self.arrived, self.release = Semaphore(0), Event()

    def before_fetch(self, request, document):
        if request.url.endswith("/held"):
            self.arrived.release()
            assert self.release.wait(60)
        return request


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
