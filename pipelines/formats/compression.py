"""Compressed streams. Input is known by its first bytes, whatever its name says."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import IO, Any

import zstandard

from docproc_browser.pipelines.storage import locate

SUFFIXES = {"gzip": ".gz", "zstd": ".zst"}
# gzip and bz2 raise OSErrors too, but without an errno.
DATA_ERRORS = (EOFError, zlib.error, lzma.LZMAError, zstandard.ZstdError, OSError)

_BLOCK = 1 << 17


class _ZstdReader(io.RawIOBase):
    """The library's own reader takes a cut-off stream for a whole one."""

    def __init__(self, raw: IO[bytes]) -> None:
        self._raw = raw
        self._frame: Any = None
        self._ready = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (size := self._ready.readinto(buffer)):
            between_frames = self._frame is None or self._frame.eof
            # Little input at a time, because zstd can grow 30,000-fold.
            data = (self._frame and self._frame.unused_data) or self._raw.read(4096)
            if not data:
                if between_frames:
                    return 0
                raise EOFError("it ends in the middle of a frame")
            if between_frames:
                self._frame = zstandard.ZstdDecompressor().decompressobj()
            self._ready = io.BytesIO(self._frame.decompress(data))
        return size


_READERS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b\x08": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
    b"\x28\xb5\x2f\xfd": lambda raw: io.BufferedReader(_ZstdReader(raw), _BLOCK),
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
        return zstandard.ZstdCompressor().stream_writer(stream, closefd=False)
    return nullcontext(stream)
