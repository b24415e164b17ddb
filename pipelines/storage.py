"""Files on any fsspec URL. A name is taken literally here, where fsspec.open would take it for a glob."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any
from uuid import uuid4

import fsspec

from docproc_browser.errors import UserError

BOOKKEEPING = "_docproc"  # the folder in an output that holds all but the records


def locate(url: str) -> tuple[Any, str]:
    try:
        filesystem, path = fsspec.url_to_fs(url)
    except (ImportError, ValueError) as error:  # no driver, or no such protocol
        raise UserError(f"{url}: {error}") from error
    return filesystem, path.rstrip("/") or "/"


def url_of(filesystem: Any, path: str) -> str:
    return str(filesystem.unstrip_protocol(path)).removeprefix("file://")


def absolute(url: str) -> str:
    """The spelling that means the same on a worker with another working folder."""
    return url_of(*locate(url))


def sizes_in(folder: str) -> dict[str, int]:
    """The size of each file by name, as of now."""
    filesystem, path = locate(folder)
    filesystem.invalidate_cache()
    try:
        entries = filesystem.ls(path, detail=True)
    except (FileNotFoundError, NotADirectoryError):
        return {}
    return {entry["name"].rpartition("/")[2]: entry["size"] for entry in entries if entry["type"] == "file"}


def read_bytes(url: str) -> bytes:
    filesystem, path = locate(url)
    return bytes(filesystem.cat_file(path))


def remove(url: str) -> None:
    """A file, or a folder with all that it holds."""
    filesystem, path = locate(url)
    filesystem.invalidate_cache()
    for found, about in sorted(filesystem.find(path, withdirs=True, detail=True).items(), reverse=True):
        with suppress(FileNotFoundError):
            if about["type"] != "directory":
                filesystem.rm_file(found)
            elif "local" in filesystem.protocol:  # object stores have no real folders
                filesystem.rmdir(found)


def move(source: str, target: str) -> None:
    filesystem, path = locate(source)
    if "local" in filesystem.protocol:
        filesystem.mv(path, locate(target)[1])
    else:
        filesystem.cp_file(path, locate(target)[1])
        filesystem.rm_file(path)


def create(url: str) -> IO[bytes]:
    filesystem, path = locate(url)
    if "local" in filesystem.protocol:  # on an object store this would make a bucket
        filesystem.makedirs(path.rpartition("/")[0], exist_ok=True)
    stream: IO[bytes] = filesystem.open(path, "wb")
    return stream


@contextmanager
def create_atomically(url: str, scratch: str) -> Iterator[IO[bytes]]:
    """The file appears whole or not at all. `scratch` is a folder on the same file system."""
    unfinished = f"{scratch}/{uuid4().hex}"
    try:
        with create(unfinished) as stream:
            yield stream
    except BaseException:
        with suppress(OSError):
            remove(unfinished)
        raise
    move(unfinished, url)
