"""Compressed streams. Input is known by its first bytes, whatever its name says."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import IO, Any

from docproc_browser.pipelines.storage import locate
from docproc_browser.resources.bodies import zstd

SUFFIXES = {"gzip": ".gz", "zstd": ".zst"}
# gzip and bz2 raise OSErrors too, but without an errno.
DATA_ERRORS = (EOFError, zlib.error, lzma.LZMAError, zstd.ZstdError, OSError)

_BLOCK = 1 << 17

_READERS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b\x08": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
    b"\x28\xb5\x2f\xfd": zstd.open,
}


def is_compressed(url: str) -> bool:
    filesystem, path = locate(url)
    return bool(filesystem.cat_file(path, start=0, end=6).startswith(tuple(_READERS)))


@contextmanager
def open_decompressed(url: str) -> Iterator[IO[bytes]]:
    filesystem, path = locate(url)
    with filesystem.open(path, "rb") as file:
        raw = io.BufferedReader(file, _BLOCK)  # fsspec's own readline is slow, and takes no limit
        start = raw.peek(6)
        reader = next((reader for magic, reader in _READERS.items() if start.startswith(magic)), nullcontext)
        with reader(raw) as stream:
            yield stream


def compressing(stream: IO[bytes], compression: str | None) -> AbstractContextManager[Any]:
    if compression == "gzip":
        return gzip.GzipFile("", "wb", 4, stream, mtime=0)
    if compression == "zstd":
        return zstd.ZstdFile(stream, "w")
    return nullcontext(stream)
