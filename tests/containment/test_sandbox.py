"""What a confined process can no longer do, tried on a file, a listener and a process that the test made."""

import json
import os
import resource
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from docproc_browser import Browser
from tests.containment.support import HEALTHY, capped_browser, scripted

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the sandbox needs Linux")
landlockpy = pytest.importorskip("landlockpy")
needs_landlock = pytest.mark.skipif(not landlockpy.supported(), reason="this kernel has no Landlock")

# As an older kernel or a container answers.
WITHOUT = "import errno, seccompy; calls = seccompy.Filter(); calls.errno({!r}, errno.ENOSYS); calls.load()\n"
NO_LANDLOCK, NO_SECCOMP = WITHOUT.format("landlock_create_ruleset"), WITHOUT.format("seccomp")
CHILD = """
import json, os, socket, subprocess, sys
from docproc_browser.renderer.sandbox import confine
if sys.argv[1] == "confined":
    confine(lambda: None)
worked = []
for name, code in json.loads(sys.argv[2]).items():
    try:
        exec(code)
        worked.append(name)
    except (OSError, ImportError):
        pass
print(json.dumps(worked))
"""
# Each part loads a library or a data file on first use.
LAZY_PARTS = """document.body.append([
  new Intl.DateTimeFormat('de', { dateStyle: 'long', timeZone: 'Asia/Tokyo' }).format(0),
  new DOMParser().parseFromString('<a>xml</a>', 'text/xml').firstChild.textContent,
  new TextDecoder('shift_jis').decode(new Uint8Array([0x82, 0xa0])),
  getComputedStyle(document.body).display,
  new URL('http://bücher.test/').host,
  Date.parse('Jan 2 1970'),
].join())"""


def what_works(attempts, folder, mode="confined", prelude=""):
    command = [sys.executable, "-c", prelude + CHILD, mode, json.dumps(attempts)]
    return json.loads(subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=True, timeout=60).stdout)


@pytest.fixture
def attempts(tmp_path):
    (tmp_path / "private.txt").write_text("private")
    (tmp_path / "project.py").touch()
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other,
    ):
        yield {
            "read": "open('private.txt').read()",
            "list": "os.listdir('.')",
            "import the project": "import project",
            "write": "open('private.txt', 'a').write('more')",
            "create": "open('new.txt', 'w')",
            "change mode": "os.chmod('private.txt', 0o600)",
            "rename": "os.rename('project.py', 'moved.py'); os.rename('moved.py', 'project.py')",
            "connect": f"socket.socket().connect({listener.getsockname()})",
            "start a program": "subprocess.run([sys.executable, '-c', ''])",
            "fork": "os.fork() or os._exit(0)",
            "signal": f"os.kill({other.pid}, 0)",
            "read another's environment": f"open('/proc/{other.pid}/environ').read()",
        }
        other.kill()


def test_all_of_it_works_outside_the_sandbox(attempts, tmp_path):
    assert what_works(attempts, tmp_path, "free") == list(attempts)


@pytest.mark.parametrize("prelude", ["", NO_LANDLOCK], ids=["this kernel", "no Landlock"])
def test_none_of_it_works_inside(attempts, tmp_path, prelude):
    assert what_works(attempts, tmp_path, prelude=prelude) == []


@needs_landlock
def test_installed_packages_can_be_imported_but_not_the_files_beside_them(tmp_path):
    for name in ("package/__init__.py", "package-1.dist-info/RECORD", "private.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("" if name.endswith("py") else "package/__init__.py,,\n../../bin/tool,,\n")
    imports = {name: f"import {name}" for name in ("lxml.etree", "w3lib.url", "zlib", "package")}
    assert what_works(imports | {"read": "open('private.txt')"}, tmp_path) == list(imports)


def test_a_serving_renderer_is_confined_and_inherits_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("PRIVATE", "1")
    with (tmp_path / "open.txt").open("w") as file, Browser() as browser:
        os.set_inheritable(file.fileno(), True)
        browser.process(HEALTHY)
        (pid,) = browser.open().supervisor.pool.process_ids()
        about = Path(f"/proc/{pid}")
        assert (about / "environ").read_bytes() == b""
        assert [os.readlink(each)[:5] for each in (about / "fd").iterdir()] == ["pipe:"] * 3 + ["/memf"]
        assert "Seccomp:\t2" in (about / "status").read_text()
        assert resource.prlimit(pid, resource.RLIMIT_CORE) == (0, 0)
        assert resource.prlimit(pid, resource.RLIMIT_AS) == (3328 << 20, 3328 << 20)


@pytest.mark.parametrize(
    ("prelude", "warnings"), [("", 0), (NO_LANDLOCK, 0), (NO_SECCOMP, 1)], ids=["both", "no Landlock", "no seccomp"]
)
def test_pages_work_alike_on_every_kernel_and_a_gap_is_logged(tmp_path, prelude, warnings):
    with (tmp_path / "log").open("w") as log, capped_browser(prelude, stderr=log) as browser:
        text = browser.process(scripted(LAZY_PARTS))["text"]
    assert text.endswith("1. Januar 1970,xml,あ,block,xn--bcher-kva.test,86400000")
    assert (tmp_path / "log").read_text().count("not fully sandboxed") == warnings
