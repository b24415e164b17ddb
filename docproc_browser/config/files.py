"""Reads the files that settings name, so that they travel to remote workers inside the settings."""

import os

from docproc_browser.errors import UserError

MAX_FILE_BYTES = 16 * 1024 * 1024
_PACKAGE = "package:"


def load_text(name: str) -> str:
    try:
        return load_bytes(name).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise UserError(f"{name}: byte {error.start} is not UTF-8; save the file as UTF-8") from None


def load_bytes(name: str) -> bytes:
    """Reads a path, a URL, or package:PACKAGE/PATH."""
    try:
        data = _read(name, MAX_FILE_BYTES + 1)
    except Exception as error:  # each storage driver raises errors of its own
        raise UserError(f"cannot read {name}: {getattr(error, 'strerror', None) or repr(error)}") from None
    if len(data) > MAX_FILE_BYTES:
        raise UserError(f"{name} is larger than {MAX_FILE_BYTES >> 20} MB")
    return data


def _read(name: str, limit: int) -> bytes:
    if name.startswith(_PACKAGE):
        from importlib.resources import files

        package, _, path = name.removeprefix(_PACKAGE).partition("/")
        return files(package).joinpath(path).read_bytes()
    if "://" in name:
        import fsspec

        with fsspec.open(name, "rb") as remote:
            return bytes(remote.read(limit))
    with open(os.path.expanduser(name), "rb") as local:
        return local.read(limit)


def beside(base: str, name: str) -> str:
    """`name` as the file `base` means it: relative paths start at its folder."""
    if "://" in name or name.startswith((_PACKAGE, "~")) or os.path.isabs(name):
        return name
    if "://" in base or base.startswith(_PACKAGE):
        return f"{base.rpartition('/')[0]}/{name}"
    return os.path.normpath(os.path.join(os.path.dirname(os.path.abspath(os.path.expanduser(base))), name))
