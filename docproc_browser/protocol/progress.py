"""A page of shared memory in which a renderer notes what it is running, for the supervisor to read if it dies."""

import fcntl
import mmap
import os
import struct
import sys

_NOTE = struct.Struct("<24pI228p")  # the stage; while a page loads, the number of the span and its script


def create_progress_file() -> int:
    if sys.platform == "linux":
        descriptor = os.memfd_create("progress", os.MFD_CLOEXEC | os.MFD_ALLOW_SEALING)
        os.ftruncate(descriptor, _NOTE.size)
        fcntl.fcntl(descriptor, fcntl.F_ADD_SEALS, fcntl.F_SEAL_GROW | fcntl.F_SEAL_SHRINK)
        return descriptor
    import tempfile

    with tempfile.TemporaryFile() as file:
        file.truncate(_NOTE.size)
        return os.dup(file.fileno())


def read_progress(descriptor: int) -> tuple[str, int, str]:
    stage, span, script = _NOTE.unpack(os.pread(descriptor, _NOTE.size, 0).ljust(_NOTE.size, b"\0"))
    return stage.decode(errors="replace"), span, script.decode(errors="replace")


class Progress:
    def __init__(self, descriptor: int = -1) -> None:
        """Without a descriptor, nobody reads it."""
        self._memory = mmap.mmap(descriptor, _NOTE.size)

    def note(self, stage: str, span: int = 0, script: str = "") -> None:
        """The stage is empty between jobs."""
        _NOTE.pack_into(self._memory, 0, stage.encode(), span, script.encode())
