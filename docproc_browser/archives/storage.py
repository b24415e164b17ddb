"""Where index files are kept. Each is made once a machine, and appears whole or not at all."""

import fcntl
import os
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import fsspec
from fsspec.implementations.local import LocalFileSystem

from docproc_browser.archives.keys import key
from docproc_browser.errors import UserError

_KEEP_SECONDS = 7 * 24 * 3600


def provide(name: str, directory: str | None, write: Callable[[Path], None]) -> str:
    """The URL of the named index, which `write` makes if it is missing."""
    name += ".sqlite"
    if directory is None:
        return str(_make_once(_private_folder() / name, write))
    filesystem, folder = fsspec.url_to_fs(directory)
    filesystem.makedirs(folder, exist_ok=True)
    if isinstance(filesystem, LocalFileSystem):
        return str(_make_once(Path(folder) / name, write))
    path = f"{folder.rstrip('/')}/{name}"
    if not filesystem.exists(path):
        filesystem.put_file(str(_make_once(_private_folder() / name, write)), path)
    return str(filesystem.unstrip_protocol(path))


def local_copy(url: str) -> Path:
    """SQLite reads only local files."""
    filesystem, path = fsspec.url_to_fs(url)
    if isinstance(filesystem, LocalFileSystem):
        return Path(path)
    name = f"{key(url, filesystem.ukey(path)).hex()}.sqlite"
    return _make_once(_private_folder() / name, lambda copy: filesystem.get_file(path, str(copy)))


def _make_once(path: Path, write: Callable[[Path], None]) -> Path:
    lock, unfinished = path.with_suffix(".lock"), path.with_suffix(".unfinished")
    with lock.open("a") as held:
        fcntl.flock(held, fcntl.LOCK_EX)  # which also holds between threads, since each opens the file
        if not path.exists():
            unfinished.unlink(missing_ok=True)
            try:
                write(unfinished)
                unfinished.replace(path)
            finally:
                unfinished.unlink(missing_ok=True)
        path.touch()
        lock.unlink(missing_ok=True)  # whoever comes later finds the file
    return path


def _private_folder() -> Path:
    """The user's own folder for indexes, cleared of those unused for a week."""
    folder = Path(tempfile.gettempdir()) / f"docproc-browser-{os.getuid()}"
    folder.mkdir(mode=0o700, exist_ok=True)
    if folder.lstat().st_uid != os.getuid():
        raise UserError(f"{folder} belongs to another user; set TMPDIR to a folder of your own")
    for path in folder.iterdir():
        with suppress(OSError):  # another worker was quicker
            if path.stat().st_mtime < time.time() - _KEEP_SECONDS:
                path.unlink()
    return folder
