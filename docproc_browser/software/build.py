"""Names this build, so that no change to the code depends on someone raising the version."""

import os
import sys
from functools import cache
from hashlib import sha256

from docproc_browser.software.files import files_digest, read_folder
from docproc_browser.software.libraries import required_versions
from docproc_browser.version import VERSION

# All that a wheel holds and the program reads, and nothing that an editor or a compiler leaves beside it.
SUFFIXES = (".py", ".js", ".json", ".css", ".html", ".txt")


@cache
def build_id() -> str:
    """The version, "+", and a digest of our files, the libraries' versions and Python's minor version."""
    files = files_digest(read_folder(os.path.dirname(os.path.dirname(__file__)), SUFFIXES))
    parts = files, sorted(required_versions().items()), sys.implementation.name, sys.version_info[:2]
    return f"{VERSION}+{sha256(ascii(parts).encode()).hexdigest()[:16]}"
