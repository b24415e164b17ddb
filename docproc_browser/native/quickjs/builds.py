"""The two packages that hold QuickJS-ng, and all that differs between versions of the engine."""

import ctypes
from importlib.machinery import PathFinder
from importlib.util import find_spec
from typing import NamedTuple

from docproc_browser.errors import IncompatibleBuildError

NEWEST = "newest"
STEPS_PER_POLL = 10_000  # calls and jumps in one realm, or steps of one regular expression

_EXTENSION_MODULES = {"quickjs-ng": "_quickjs", "dukpy": "dukpy._dukpy"}


class Traits(NamedTuple):
    argument_count_offset: int  # in JSStackFrame
    checksum_bytes: int  # after the first byte of bytecode; all ones switches the check off
    # Older collectors free a suspended generator or async function whose variables a closure still holds.
    collects_cycles: bool
    omits_dom_exception: bool  # from all realms but the first
    # Then a Map loses the entries that another realm's methods add, or move when they make it grow.
    seeds_hashes_by_realm: bool


# By the tested version. A later one is taken to be like the last before it, and is refused at start-up if it is not.
_TRAITS = {
    (0, 11): Traits(
        argument_count_offset=64,
        checksum_bytes=0,
        collects_cycles=False,
        omits_dom_exception=False,
        seeds_hashes_by_realm=False,
    ),
    (0, 18): Traits(
        argument_count_offset=58,
        checksum_bytes=4,
        collects_cycles=True,
        omits_dom_exception=True,
        seeds_hashes_by_realm=True,
    ),
}


class Build(NamedTuple):
    package: str
    path: str
    version: tuple[int, ...]

    @property
    def traits(self) -> Traits:
        return _TRAITS[max((tested for tested in _TRAITS if tested <= self.version), default=min(_TRAITS))]

    def __str__(self) -> str:
        return f"{self.package} (QuickJS-ng {'.'.join(map(str, self.version))})"


wanted = NEWEST  # a process has one engine, so this is set before api.py is imported


def find_build(package: str) -> Build:
    if package == NEWEST:
        return max(map(find_build, _EXTENSION_MODULES), key=lambda build: build.version)
    # Neither package is imported: only the C library inside it is used.
    top, _, inner = _EXTENSION_MODULES[package].partition(".")
    module = find_spec(top)
    if module and inner:
        module = PathFinder.find_spec(inner, module.submodule_search_locations)
    if not module or not module.origin:
        raise IncompatibleBuildError(f"{package} is not installed, or has no extension module")
    try:
        get_version = ctypes.CFUNCTYPE(ctypes.c_char_p)(("JS_GetVersion", ctypes.CDLL(module.origin)))
    except (OSError, AttributeError) as error:
        raise IncompatibleBuildError(f"{module.origin} is not a build of {package} that exports its engine") from error
    return Build(package, module.origin, tuple(map(int, get_version().partition(b"-")[0].split(b"."))))
