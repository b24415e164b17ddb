"""A digest of source files that does not depend on where they lie."""

import os
from collections.abc import Iterable, Iterator
from hashlib import sha256

_READ_SIZE = 1 << 16


def read_folder(path: str, suffixes: tuple[str, ...], name: str = "") -> Iterator[tuple[str, bytes]]:
    """The files with one of the suffixes, at any depth: each one's name below the folder, and its bytes."""
    for entry in sorted(os.scandir(path), key=lambda entry: entry.name):
        if entry.name.startswith(".") or entry.name == "__pycache__":
            continue
        if entry.is_dir():
            yield from read_folder(entry.path, suffixes, f"{name}/{entry.name}")
        elif entry.name.endswith(suffixes) and entry.is_file():
            yield f"{name}/{entry.name}", read_file(entry.path)


def read_file(path: str) -> bytes:
    """Without a file object, which takes longer to make than a small file takes to read."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        return b"".join(iter(lambda: os.read(descriptor, _READ_SIZE), b""))
    finally:
        os.close(descriptor)


def files_digest(files: Iterable[tuple[str, bytes]]) -> str:
    digest = sha256()
    for name, content in files:
        digest.update(f"{name!a} {len(content)} ".encode())
        digest.update(content)
    return digest.hexdigest()
