"""The versions of installed libraries, from the names of their metadata folders.

importlib.metadata gives the same, but importing it and parsing each library's metadata takes many times as long.
"""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import takewhile
from typing import NamedTuple

_OURS = "docproc_browser"
# These only carry records or report on a run. Any library that is not named here counts.
_NEUTRAL = frozenset({"apache_beam", "fsspec", "prometheus_client", "pyarrow", "tqdm"})
_REQUIREMENT = re.compile(r"""Requires-Dist: *([\w.-]+)(?:.*\bextra *== *["']([\w.-]+))?""")


class _Library(NamedTuple):
    version: str
    metadata: str  # the file's path


def required_versions(extra: str = "") -> dict[str, str]:
    """Those of the libraries that we require, or that one of our extras does, and of all that they require in turn."""
    installed = _installed()
    # Run from a folder, nothing says which ones we use.
    if _OURS not in installed or not _declared(installed[_OURS].metadata):
        return {name: library.version for name, library in installed.items()}
    versions: dict[str, str] = {}
    waiting = list(_requirements(_OURS, _normal(extra)))
    while waiting:
        name = waiting.pop()
        if name in installed and name not in versions and name not in _NEUTRAL:
            versions[name] = installed[name].version
            waiting += _requirements(name, "")
    return versions


def version_of(name: str) -> str | None:
    library = _installed().get(_normal(name))
    return library.version if library else None


def _requirements(name: str, extra: str) -> Iterator[str]:
    return (required for required, its_extra in _declared(_installed()[name].metadata) if its_extra == extra)


@cache
def _declared(metadata: str) -> list[tuple[str, str]]:
    try:
        with open(metadata, encoding="utf-8", errors="replace") as file:
            matches = map(_REQUIREMENT.match, takewhile(lambda line: line != "\n", file))
            return [(_normal(found[1]), _normal(found[2] or "")) for found in matches if found]
    except OSError:
        return []


@cache
def _installed() -> dict[str, _Library]:
    found: dict[str, _Library] = {}
    for folder in sys.path:
        with suppress(OSError):
            for entry in sorted(os.listdir(folder or ".")):
                stem, _, suffix = entry.rpartition(".")
                if suffix in ("dist-info", "egg-info") and "-" in stem:
                    name, version, *_ = stem.split("-")
                    found.setdefault(_normal(name), _Library(version, os.path.join(folder, entry, "METADATA")))
    return found


def _normal(name: str) -> str:
    return name.lower().replace("-", "_").replace(".", "_")
