import json
import os
import shutil
import socket
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL, Popen

import psutil

from tests.prerequisites import lacking

CHECKOUT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "docproc_browser.pipelines"]


def pages(count, script=False):
    tail = "<script>document.write('written')</script>" if script else ""
    return [
        {"id": n, "url": f"http://a.example/{n}", "content": f"<p>Page {n}</p><a href='/{n + 1}'>Next</a>{tail}"}
        for n in range(count)
    ]


def lines(records):
    return b"".join(json.dumps(record).encode() + b"\n" for record in records)


def write_lines(path, records):
    path.write_bytes(lines(records))
    return path


def read_output(folder):
    """In order, and without the one field that differs between runs."""
    records = [json.loads(line) for path in sorted(folder.glob("*.jsonl")) for line in path.read_bytes().splitlines()]
    for record in records:
        del record["diagnostics"]["elapsed_ms"]
    return records


def problems(record):
    return "; ".join(problem["message"] for problem in record["diagnostics"]["problems"])


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.02)
    return result


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def server_program(name):
    search = os.pathsep.join([os.environ.get("PATH", ""), str(CHECKOUT / ".tools/services/bin")])
    if found := shutil.which(name, path=search):
        return found
    return lacking(f"{name} is not on PATH or in .tools/services/bin")


def free_ports(count):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [each.getsockname()[1] for each in sockets]
    for each in sockets:
        each.close()
    return ports


@contextmanager
def started(command, **options):
    """A process that is killed afterwards, with its children."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(CHECKOUT), os.environ.get("PYTHONPATH", "")])}
    with Popen(list(map(str, command)), **{"stdout": DEVNULL, "stderr": DEVNULL, "env": environment} | options) as top:
        try:
            yield top
        finally:
            with suppress(psutil.NoSuchProcess):
                for child in psutil.Process(top.pid).children(recursive=True) if top.poll() is None else ():
                    with suppress(psutil.NoSuchProcess):
                        child.kill()
            top.kill()


def hold(document, settings):
    """An extractor that stops at a record with the field `hold`, for as long as the file that it names exists."""
    if gate := json.loads(document.user_fields or "{}").get("hold"):
        if os.path.exists(gate):
            Path(f"{gate}.{os.getpid()}").touch()
        while os.path.exists(gate):
            time.sleep(0.02)


HOLD = ["--extractors", "text,links,tests.pipelines.support:hold"]


def held_process(gate):
    """The worker that `hold` has stopped."""
    [mark, *_] = wait_for(lambda: list(gate.parent.glob(f"{gate.name}.*")))
    return psutil.Process(int(mark.suffix[1:]))
