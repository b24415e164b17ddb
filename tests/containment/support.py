"""A Browser in a process of its own, under a cap on memory and time."""

import json
import resource
import select
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

from benchmarks.hostile import SERVED

ROOT = Path(__file__).parents[2]
MEMORY_CAP = 3 << 30
SECONDS_CAP = 60
HEALTHY = {"url": "http://site.test/healthy", "content": "<script>document.write('Written')</script>"}
STUCK_IN_A_BUILT_IN = "'a'.repeat(4e6).indexOf('a'.repeat(2e6) + 'b')"


def scripted(code):
    return {"url": "http://site.test/", "content": f"{SERVED}<script>{code}</script>"}


def problems(record):
    return {problem["code"]: problem["message"] for problem in record["diagnostics"]["problems"]}


def has_served_content(record):
    urls = [link["url"] for link in record["links"]]
    return record["text"].startswith("Served text link") and "http://site.test/served" in urls


def wait_until(condition):
    deadline = time.monotonic() + SECONDS_CAP
    while not (outcome := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return outcome


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class CappedBrowser:
    def __init__(self, child):
        self.child = child

    def send(self, record):
        print(json.dumps(record), file=self.child.stdin, flush=True)

    def receive(self):
        assert select.select([self.child.stdout], [], [], SECONDS_CAP)[0], "no record in time"
        return json.loads(self.child.stdout.readline())

    def process(self, record):
        self.send(record)
        return self.receive()

    def renderer(self):
        (renderer,) = psutil.Process(self.child.pid).children()
        return renderer

    def begin(self, record):
        """Returns the renderer, once it is at work on this endless record."""
        self.process(HEALTHY)
        renderer = self.renderer()
        idle = sum(renderer.cpu_times()[:2])
        self.send(record)
        wait_until(lambda: sum(renderer.cpu_times()[:2]) > idle + 0.1)
        return renderer


@contextmanager
def capped_browser(prelude="", stderr=None, **options):
    """`prelude` is Python that runs first."""
    command = [sys.executable, "-c", f"{prelude}\nfrom {__name__} import serve; serve()", json.dumps(options)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": stderr}
    with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as child:
        try:
            yield CappedBrowser(child)
        finally:
            child.kill()


def serve():
    """Each record has a thread of its own, as under Beam, which ends before the renderer does."""
    from concurrent.futures import ThreadPoolExecutor

    from docproc_browser import Browser

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    with Browser(**json.loads(sys.argv[1])) as browser:
        for line in sys.stdin:
            with ThreadPoolExecutor(1) as thread:
                record = thread.submit(browser.process, json.loads(line)).result()
            print(json.dumps(record), flush=True)
