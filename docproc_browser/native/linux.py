"""The calls by which a Linux process gives up its rights: prctl, Landlock and seccomp."""

import ctypes
import errno
import fcntl
import os
import signal
import sys
from collections.abc import Iterable
from contextlib import suppress
from types import SimpleNamespace
from typing import Any

_PR_SET_PDEATHSIG = 1
_MADV_HWPOISON = 100  # this advice and those above it act on the machine's memory, for root

# Some exist on x86-64 only.
_HARMLESS_CALLS = """
    read write readv writev pread64 lseek close fstat newfstatat stat lstat statx getdents64
    mmap munmap mremap mprotect brk futex sched_yield sched_getaffinity restart_syscall exit exit_group
    clock_gettime clock_getres gettimeofday setitimer getrandom uname getcwd
    getpid gettid getuid geteuid getgid getegid rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack
"""

# Most of the bindings' cost is importing parts that we do not use, and starting a program to find the C library.
# Their versions are pinned, so we can leave those parts out and hand them the library.
_UNUSED = {"ctypes.util", "seccompy.notify", "seccompy.testing", "landlockpy.testing"} - sys.modules.keys()
_stand_in: Any = SimpleNamespace(Listener=None)
sys.modules.update(dict.fromkeys(_UNUSED, _stand_in))
import landlockpy  # noqa: E402
import seccompy  # noqa: E402

for _name in _UNUSED:
    del sys.modules[_name]
_libc = landlockpy._syscall._libc = seccompy._syscall._libc = ctypes.CDLL(None, use_errno=True)


def die_with_parent() -> None:
    _libc.prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))


def restrict_files(paths: Iterable[tuple[str, bool]]) -> None:
    """Takes paths, and whether the files below each may be read or only listed. Raises OSError without Landlock."""
    access = landlockpy.AccessFS
    with landlockpy.Ruleset() as rules:
        for path, is_readable in paths:
            listing = access.READ_DIR if os.path.isdir(path) else access.NONE
            with suppress(OSError):  # what is missing, closed to this user or a loop of links stays unreadable
                rules.allow_path(path, listing | (access.READ_FILE if is_readable else access.NONE))
        rules.restrict()


def restrict_calls(may_open: bool) -> None:
    """Leaves the calls for memory, time and reading. Raises OSError without seccomp."""
    # Kernels before 5.16 otherwise switch off store speculation under a filter, which slows an interpreter down.
    flag, compare = seccompy.FilterFlag, seccompy.CmpOp
    flags = flag.SPEC_ALLOW if seccompy.flag_supported(flag.SPEC_ALLOW) else flag.NONE
    calls = seccompy.Filter(seccompy.Action.ERRNO | errno.EPERM, flags=flags)
    for name in _HARMLESS_CALLS.split():
        with suppress(ValueError):
            calls.allow(name)
    calls.allow("madvise", args=[(2, compare.LT, _MADV_HWPOISON)])
    calls.allow("tgkill", args={0: os.getpid()})  # abort()
    calls.allow("prlimit64", args={0: 0, 2: 0})  # reading its own limits
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL):
        calls.allow("fcntl", args={1: command})
    if may_open:
        changes = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
        calls.allow("openat", args=[(2, compare.MASKED_EQ, 0, changes)])
        with suppress(ValueError):
            calls.allow("open", args=[(1, compare.MASKED_EQ, 0, changes)])
    calls.load()
