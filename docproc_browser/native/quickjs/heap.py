"""Gives QuickJS a heap of its own, which can be saved and put back.

Starting a realm and freeing it again costs more than many a page's scripts. With all of the engine's memory in one
place, a copy of some megabytes does both: it leaves the heap, to the bit, as it was before any page ran.

glibc can load a second copy of itself, whose allocator shares nothing with the one that Python uses. That copy is
told to take one large region, and the engine's imports of malloc and its kin are pointed at it.
"""

import ctypes
import mmap
import os
import struct
from ctypes import c_char_p, c_int, c_long, c_size_t, c_void_p
from typing import NamedTuple

from docproc_browser.native.quickjs.api import BUILD

_ALLOCATOR = (b"malloc", b"calloc", b"realloc", b"free", b"malloc_usable_size")
_NEW_NAMESPACE = -1
_M_TRIM_THRESHOLD, _M_TOP_PAD, _M_MMAP_MAX = -1, -2, -4
_PT_LOAD, _PT_GNU_RELRO, _PF_W = 1, 0x6474E552, 2
_CHUNK_HEADER = 16
_LARGEST_REGION = (1 << 31) - 1  # mallopt takes an int
_KEPT_BYTES = 16 << 20  # what a document used beyond this goes back to the system


class Image(NamedTuple):
    allocator: bytes
    heap: bytes


class Heap:
    def __init__(self, size: int) -> None:
        """Must come before the engine's first allocation. Raises OSError where the C library cannot do this."""
        shared = ctypes.CDLL(None)
        self._size = size  # address space only, until it is used
        if size > _LARGEST_REGION:
            raise OSError("the heap cannot be that large")
        if not hasattr(shared, "dlmopen"):
            raise OSError("the C library is not glibc")
        shared.dlmopen.restype, shared.dlmopen.argtypes = c_void_p, (c_long, c_char_p, c_int)
        handle = shared.dlmopen(_NEW_NAMESPACE, b"libc.so.6", os.RTLD_NOW)
        if not handle:
            raise OSError("a second C library cannot be loaded")
        own = self._libc = ctypes.CDLL("libc.so.6", handle=handle)
        own.malloc.restype, own.malloc.argtypes, own.free.argtypes = c_void_p, (c_size_t,), (c_void_p,)
        for option, value in ((_M_MMAP_MAX, 0), (_M_TRIM_THRESHOLD, -1), (_M_TOP_PAD, size)):
            own.mallopt(option, value)
        if hasattr(own, "__libc_single_threaded"):
            ctypes.c_char.in_dll(own, "__libc_single_threaded").value = b"\1"  # spares it the locks
        first = own.malloc(1)
        if not first:
            raise OSError("there is no room for the heap")
        self._start = first & -os.sysconf("SC_PAGE_SIZE")
        own.mallopt(_M_TOP_PAD, 0)
        self._state = _writable_data(shared, _address(own, b"malloc"))
        engine = ctypes.CDLL(BUILD.path, os.RTLD_NOW)
        _redirect(_writable_data(shared, _address(engine, b"JS_NewRuntime")), shared, own)

    def save(self) -> Image:
        # Nothing that was freed is this large, so it comes from the end of what is in use.
        end = self._libc.malloc(self._size // 2)
        self._libc.free(end)
        heap = ctypes.string_at(self._start, end + _CHUNK_HEADER - self._start)
        return Image(ctypes.string_at(self._state.start, len(self._state)), heap)

    def restore(self, image: Image) -> None:
        self._libc.madvise(c_void_p(self._start + _KEPT_BYTES), c_size_t(self._size - _KEPT_BYTES), mmap.MADV_DONTNEED)
        ctypes.memmove(self._state.start, image.allocator, len(image.allocator))
        ctypes.memmove(self._start, image.heap, len(image.heap))


def _address(library: ctypes.CDLL, name: bytes) -> int:
    return ctypes.cast(getattr(library, name.decode()), c_void_p).value or 0


def _writable_data(libc: ctypes.CDLL, address: int) -> range:
    """The variables of the library that holds this address, from its ELF program headers."""
    info = (c_void_p * 4)()
    libc.dladdr(c_void_p(address), info)
    base = info[1] or 0
    (offset,), (size, count) = (struct.unpack_from(layout, ctypes.string_at(base, 64)) for layout in ("32xQ", "54xHH"))
    start = end = 0
    for index in range(count):
        kind, flags, place, length = struct.unpack("II8xQ16xQ", ctypes.string_at(base + offset + index * size, 48))
        if kind == _PT_LOAD and flags & _PF_W:
            start, end = max(start, place), place + length
        elif kind == _PT_GNU_RELRO:
            start = max(start, place + length)
    return range(base + start, base + end)


def _redirect(data: range, old: ctypes.CDLL, new: ctypes.CDLL) -> None:
    slots = (c_void_p * (len(data) // ctypes.sizeof(c_void_p))).from_address(data.start)
    imported = list(slots)
    if any(imported.count(_address(old, name)) != 1 for name in _ALLOCATOR):
        raise OSError("the engine's imports are read-only")
    for name in _ALLOCATOR:
        slots[imported.index(_address(old, name))] = _address(new, name)
