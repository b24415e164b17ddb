"""Opens the C API that a Python extension module exports."""

from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from cffi import FFI


class IncompatibleBuildError(Exception):
    """An installed library is not the build that this engine was written for."""


def open_extension(package: str, module: str, declarations: str) -> tuple[Any, Any]:
    """The `ffi` and `lib` of an extension module, found without importing its package."""
    spec = find_spec(package)
    folders = (spec and spec.submodule_search_locations) or []
    paths = [Path(folder, module + suffix) for folder in folders for suffix in EXTENSION_SUFFIXES]
    path = next(filter(Path.exists, paths), None)
    if path is None:
        raise IncompatibleBuildError(f"{package} is not installed, or has no extension module {module}")
    ffi = FFI()
    ffi.cdef(declarations)
    lib = ffi.dlopen(str(path))
    missing = [name for name in dir(lib) if not hasattr(lib, name)]
    if missing:
        raise IncompatibleBuildError(f"this build of {package} does not export {', '.join(missing[:3])}")
    return ffi, lib
