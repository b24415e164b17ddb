"""What a confined process can no longer do, tried on a file, a listener and a process that the test made."""

import json
import os
import resource
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import docproc_browser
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
LAZY_RESULT = "1. Januar 1970,xml,あ,block,xn--bcher-kva.test,86400000"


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
            "change a limit": "import resource; resource.prlimit(0, resource.RLIMIT_CORE, (0, 0))",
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
    write_files(tmp_path, "package/__init__.py", "package-1.dist-info/RECORD", "private.txt")
    (tmp_path / "package-1.dist-info/RECORD").write_text("package/__init__.py,,\n../../bin/tool,,\n")
    imports = {name: f"import {name}" for name in ("lxml.etree", "w3lib.url", "zlib", "package")}
    assert what_works(imports | {"read": "open('private.txt')"}, tmp_path) == list(imports)


def write_files(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


def link_files(source, folder):
    """As uv installs: real folders, and a link for each file."""
    shutil.copytree(source, folder, copy_function=os.symlink, ignore=shutil.ignore_patterns("__pycache__"))


@needs_landlock
@pytest.mark.parametrize("name", ["site-packages", "target"])
def test_what_installed_links_point_at_is_readable_and_nothing_beside_it(tmp_path, name):
    store, wheel, site = tmp_path / "store", tmp_path / "wheel", tmp_path / name
    linked = ["module.py", "whole/__init__.py", "files/__init__.py", "files/deep/part.py", "space/inner/__init__.py"]
    private = ["store/private.txt", "store/files/private.txt", "store/space/private.txt", "wheel/private.txt"]
    write_files(store, *linked, "far.py", "added.py")
    write_files(wheel, "unpacked/__init__.py", "unpacked/deep/part.py", "unpacked-1.dist-info/WHEEL")
    link_files(store / "files", site / "files")
    link_files(wheel / "unpacked", site / "unpacked")
    write_files(tmp_path, *private)
    (site / "space").mkdir()
    for link in ("module.py", "whole", "space/inner"):
        (site / link).symlink_to(os.path.relpath(store / link, (site / link).parent))
    (site / "unpacked/added.py").symlink_to(store / "added.py")  # by another wheel
    write_files(tmp_path, "farm/.keep")
    (tmp_path / "farm/far.py").symlink_to(store / "far.py")
    (site / "nested").symlink_to(tmp_path / "farm")
    for link, target in {"broken": "gone", "loop": "loop", "space/back": "."}.items():
        (site / link).symlink_to(target)
    record = "".join(f"{entry.name},,\n" for entry in site.iterdir())
    write_files(site, "all-1.dist-info/RECORD")
    (site / "all-1.dist-info/RECORD").write_text(record)

    modules = [
        "module",
        "whole",
        "files.deep.part",
        "space.inner",
        "unpacked.deep.part",
        "unpacked.added",
        "nested.far",
    ]
    imports = {module: f"import {module}" for module in modules}
    reads = {path: f"open({path!r})" for path in private} | {"list": "os.listdir('store')"}
    prelude = f"import sys; sys.path.append({str(site)!r})"
    assert what_works(imports | reads, tmp_path, "free", prelude) == [*imports, *reads]
    assert what_works(imports | reads, tmp_path, "confined", prelude) == list(imports)


@needs_landlock
def test_pages_work_where_our_own_package_is_made_of_links(tmp_path):
    site = tmp_path / "site-packages"
    link_files(Path(docproc_browser.__file__).parent, site / "docproc_browser")
    prelude = f"import sys; sys.path.insert(0, {str(site)!r}); import docproc_browser"
    with capped_browser(prelude) as browser:
        record = browser.process(scripted(LAZY_PARTS))
        assert str(site) in browser.renderer().cmdline()
    assert (record["status"], record["diagnostics"]["problems"]) == ("rendered", [])
    assert record["text"].endswith(LAZY_RESULT)


@needs_landlock
def test_the_engine_and_the_libraries_can_be_loaded_after_confinement(tmp_path):
    loads = {
        "QuickJS": "from docproc_browser.native.quickjs.checks import check_engine; check_engine()",
        "its heap": "from docproc_browser.native.quickjs.heap import Heap; Heap(1 << 26)",
        "Flash": "import docproc_browser.flash.movie",
        "protobuf": "from docproc_browser.schemas import Document; Document(url='a').SerializeToString()",
        "trafilatura": "import trafilatura; assert trafilatura.extract('<html><body><p>' + 'Some words. ' * 9)",
    }
    assert what_works(loads, tmp_path) == list(loads)


def test_the_bindings_start_no_program_and_leave_no_stand_in_behind():
    code = """import sys
from docproc_browser.renderer.sandbox import confine
confine(lambda: None)
print({'subprocess', 'ctypes.util', 'seccompy.notify'} & sys.modules.keys())"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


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
    assert text.endswith(LAZY_RESULT)
    assert (tmp_path / "log").read_text().count("not fully sandboxed") == warnings
