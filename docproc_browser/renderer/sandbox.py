"""Takes from the renderer all that it does not need, in case a page breaks out of the JavaScript engine."""

import csv
import os
import resource
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

if sys.platform == "linux":
    from docproc_browser.native import linux

_STACK_BYTES = 32 << 20
_OPEN_FILES = 32
_SYSTEM_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/nix/store", "/etc/ld.so.cache")


def limit_resources(address_space: int) -> None:
    """Also ties the process to the thread that started it: the kernel kills it when that thread ends."""
    limits = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_STACK: _STACK_BYTES,
        resource.RLIMIT_NOFILE: _OPEN_FILES,
        resource.RLIMIT_AS: address_space,
    }
    for kind, wanted in limits.items():
        _, hard = resource.getrlimit(kind)
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError):  # macOS refuses some
            resource.setrlimit(kind, (allowed, allowed))
    if sys.platform == "linux":
        linux.die_with_parent()
        with suppress(OSError):
            Path("/proc/self/oom_score_adj").write_text("1000")  # a machine out of memory loses a page, not a worker


def confine(load_everything: Callable[[], None]) -> str:
    """Cannot be undone. Returns what this system cannot enforce, or "".

    Landlock leaves installed code readable. Without it, `load_everything` is called and no file can be opened after.
    """
    if sys.platform != "linux":
        return "it can use the network and the user's files, because the sandbox needs Linux"
    sys.dont_write_bytecode = True
    try:
        linux.restrict_files(_installed_code())
        has_landlock = True
    except OSError:
        load_everything()
        has_landlock = False
    try:
        linux.restrict_calls(may_open=has_landlock)
    except OSError as error:
        reach = "open sockets and signal processes" if has_landlock else "use the network and the user's files"
        return f"it can {reach}, because seccomp is not available ({error})"
    return ""


def _installed_code() -> Iterator[tuple[str, bool]]:
    """Paths, and whether the files below each may be read or only listed."""
    python = (f"{sys.base_prefix}/lib", f"{sys.base_exec_prefix}/{sys.platlibdir}", os.path.dirname(os.__file__))
    packages = [str(Path(__file__).parents[1])]
    for folder in map(Path, sys.path):
        if folder.name in ("site-packages", "dist-packages"):
            packages.append(str(folder))
            continue
        # This may be the user's project, with packages that `pip install --target` put beside their own files.
        for record in folder.glob("*.dist-info/RECORD"):
            yield str(folder), False
            with record.open(encoding="utf-8", newline="") as file:
                names = {row[0].partition("/")[0] for row in csv.reader(file) if row}
            packages += (str(folder / name) for name in names - {"", ".", "..", "__pycache__"})
    links = (link for package in packages for link in _links_in(package, set()))
    yield from ((path, True) for path in (*python, *_SYSTEM_LIBRARIES, *packages, *links))


def _links_in(folder: str, followed: set[str]) -> Iterator[str]:
    """Landlock judges a file by where it really is, so what a symbolic link leads to needs a rule of its own."""
    with suppress(OSError):
        covered = {"__pycache__"}
        # uv links each of thousands of files to an unpacked wheel, where one rule does for a whole package.
        if os.path.islink(first := f"{folder}/__init__.py"):
            original = Path(folder, os.readlink(first)).parent
            if original.name == os.path.basename(folder) and any(original.parent.glob("*.dist-info/WHEEL")):
                yield str(original)
                covered.update(os.listdir(original))
        for entry in [entry for entry in os.scandir(folder) if entry.name not in covered]:
            if entry.is_symlink():
                yield entry.path
                if os.path.isdir(entry) and (target := os.path.realpath(entry)) not in followed:
                    followed.add(target)
                    yield from () if _is_copied(target) else _links_in(target, followed)
            elif entry.is_dir() and not _is_copied(entry.path):
                yield from _links_in(entry.path, followed)


def _is_copied(folder: str) -> bool:
    """An installer links all of a package's files or none, and searching them all would slow every start down."""
    first = f"{folder}/METADATA" if folder.endswith(".dist-info") else f"{folder}/__init__.py"
    return os.path.exists(first) and not os.path.islink(first)
