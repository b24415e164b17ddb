"""Takes from the renderer all that it does not need, in case a page breaks out of the JavaScript engine."""

import csv
import ctypes
import errno
import os
import resource
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

_STACK_BYTES = 32 << 20
_OPEN_FILES = 32
_PR_SET_PDEATHSIG = 1
_MADV_HWPOISON = 100  # this advice and those above it act on the machine's memory, for root

_SYSTEM_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/nix/store")
_LIBRARY_INDEX = Path("/etc/ld.so.cache")

# Some exist on x86-64 only.
_HARMLESS_CALLS = """
    read write readv writev pread64 lseek close fstat newfstatat stat lstat statx getdents64
    mmap munmap mremap mprotect brk futex sched_yield sched_getaffinity restart_syscall exit exit_group
    clock_gettime clock_getres gettimeofday setitimer getrandom uname getcwd
    getpid gettid getuid geteuid getgid getegid rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack
"""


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
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
        with suppress(OSError):
            Path("/proc/self/oom_score_adj").write_text("1000")  # a machine out of memory loses a page, not a worker


def confine(load_everything: Callable[[], None]) -> str:
    """Cannot be undone. Returns what this system cannot enforce, or "".

    Landlock leaves installed code readable. Without it, `load_everything` is called and no file can be opened after.
    """
    if sys.platform != "linux":
        return "it can use the network and the user's files, because the sandbox needs Linux"
    sys.dont_write_bytecode = True
    import seccompy

    # Both libraries start a program to find the C library, which must come before either restriction.
    with suppress(OSError):
        seccompy.supported()
    try:
        _restrict_files()
        has_landlock = True
    except OSError:
        load_everything()
        has_landlock = False
    try:
        _restrict_calls(may_open=has_landlock)
    except OSError as error:
        reach = "open sockets and signal processes" if has_landlock else "use the network and the user's files"
        return f"it can {reach}, because seccomp is not available ({error})"
    return ""


def _restrict_files() -> None:
    from landlockpy import AccessFS, Ruleset

    with Ruleset() as rules:
        for path, is_readable in _installed_code():
            listing = AccessFS.READ_DIR if os.path.isdir(path) else AccessFS.NONE
            with suppress(FileNotFoundError, PermissionError):
                rules.allow_path(path, listing | (AccessFS.READ_FILE if is_readable else AccessFS.NONE))
        rules.restrict()


def _installed_code() -> Iterator[tuple[Path, bool]]:
    """Paths, and whether the files below each may be read or only listed."""
    python = (Path(sys.base_prefix, "lib"), Path(sys.base_exec_prefix, sys.platlibdir), Path(os.__file__).parent)
    for path in (Path(__file__).parents[1], *python, *_SYSTEM_LIBRARIES, _LIBRARY_INDEX):
        yield Path(path), True
    for folder in map(Path, sys.path):
        if folder.name in ("site-packages", "dist-packages"):
            yield folder, True
            continue
        # This may be the user's project, with packages that `pip install --target` put beside their own files.
        for record in folder.glob("*.dist-info/RECORD"):
            yield folder, False
            with record.open(encoding="utf-8", newline="") as file:
                names = {row[0].partition("/")[0] for row in csv.reader(file) if row}
            yield from ((folder / name, True) for name in names - {"", ".", "..", "__pycache__"})


def _restrict_calls(may_open: bool) -> None:
    import fcntl

    import seccompy
    from seccompy import Action, CmpOp, Filter, FilterFlag

    # Kernels before 5.16 otherwise switch off store speculation under a filter, which slows an interpreter down.
    flags = FilterFlag.SPEC_ALLOW if seccompy.flag_supported(FilterFlag.SPEC_ALLOW) else FilterFlag.NONE
    calls = Filter(Action.ERRNO | errno.EPERM, flags=flags)
    for name in _HARMLESS_CALLS.split():
        with suppress(ValueError):
            calls.allow(name)
    calls.allow("madvise", args=[(2, CmpOp.LT, _MADV_HWPOISON)])
    calls.allow("prlimit64", args={0: 0, 2: 0})  # only to read its own
    calls.allow("tgkill", args={0: os.getpid()})  # abort()
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL):
        calls.allow("fcntl", args={1: command})
    if may_open:
        changes = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
        calls.allow("openat", args=[(2, CmpOp.MASKED_EQ, 0, changes)])
        with suppress(ValueError):
            calls.allow("open", args=[(1, CmpOp.MASKED_EQ, 0, changes)])
    calls.load()
