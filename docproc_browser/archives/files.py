"""Finds archive files on any fsspec URL, and the byte streams of records in them."""

import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from glob import has_magic
from lzma import LZMAError
from typing import IO, Any

import fsspec
from fsspec.utils import infer_compression

from docproc_browser.errors import UserError
from docproc_browser.resources.bodies import zstd

_ARCHIVE_NAME = re.compile(r"\.(w?arc(\.(gz|bz2|xz|zst))?|wacz)$", re.IGNORECASE)
_ZIP_LOCAL_HEADER = struct.Struct("<26xHH")  # ends with the lengths of the name and the extra field


@dataclass(frozen=True)
class Part:
    """A run of records: a whole file, or one member of a WACZ."""

    stream: IO[bytes]
    start: int = 0
    end: int | None = None
    in_place: bool = True  # whether the stream's offsets are the file's


def is_archive(name: str) -> bool:
    return _ARCHIVE_NAME.search(name) is not None


def expand(pattern: str) -> list[str]:
    """The full URLs of the archives that a file name, glob or folder stands for."""
    try:
        filesystem, path = fsspec.url_to_fs(pattern)
        if filesystem.isfile(path):
            paths = [path]
        elif has_magic(path):
            paths = [found for found, about in filesystem.glob(path, detail=True).items() if about["type"] == "file"]
        else:
            paths = list(filter(is_archive, filesystem.find(path)))
    except (OSError, ValueError, ImportError) as error:
        raise UserError(f"{pattern}: {error}") from error
    if not paths:
        raise UserError(f"{pattern}: no archive is there")
    return [filesystem.unstrip_protocol(path).removeprefix("file://") for path in sorted(paths)]


def describe(url: str) -> dict[str, Any]:
    """The size of a file, and whatever else its file system changes when the file changes."""
    filesystem, path = fsspec.url_to_fs(url)
    filesystem.invalidate_cache(path)
    return dict(filesystem.info(path))


def open_file(url: str, compression: str | None = None) -> IO[bytes]:
    # Not fsspec.open, which would take brackets in a name for a glob.
    filesystem, path = fsspec.url_to_fs(url)
    stream: IO[bytes] = filesystem.open(path, "rb", compression=compression)
    return stream


def is_corruption(error: Exception) -> bool:
    """Whether the compression around a whole file raised this for its data. A failure of storage is no damage."""
    is_bzip2 = isinstance(error, OSError) and str(error) == "Invalid data stream"
    return is_bzip2 or isinstance(error, EOFError | zipfile.BadZipFile | LZMAError | zlib.error | zstd.ZstdError)


def parts(url: str) -> Iterator[Part]:
    compression = infer_compression(url)
    if compression in ("gzip", "zip"):  # these two are told by their content, and can be read in place
        compression = None
    with open_file(url, compression) as stream:
        if compression is None and stream.read(4) == b"PK\x03\x04":
            yield from _wacz_parts(stream)
        else:
            yield Part(stream, in_place=compression is None)


def _wacz_parts(stream: IO[bytes]) -> Iterator[Part]:
    try:
        package = zipfile.ZipFile(stream)
    except zipfile.BadZipFile:  # cut off before its directory: its stored records can still be found
        yield Part(stream)
        return
    for member in package.infolist():
        if not is_archive(member.filename):
            continue
        if member.compress_type == zipfile.ZIP_STORED:
            stream.seek(member.header_offset)
            header_size = _ZIP_LOCAL_HEADER.size + sum(_ZIP_LOCAL_HEADER.unpack(stream.read(_ZIP_LOCAL_HEADER.size)))
            start = member.header_offset + header_size
            yield Part(stream, start, start + member.file_size)
        else:
            with package.open(member) as inner:
                yield Part(inner, in_place=False)
