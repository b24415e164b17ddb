"""Sources, sinks, the runnable pipeline and the command line."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from docproc_browser.pipelines.opensearch.transforms import ReadIndex, WriteIndex
    from docproc_browser.pipelines.transforms import ReadRecords, WriteRecords

__all__ = ["ReadIndex", "ReadRecords", "WriteIndex", "WriteRecords"]


def __getattr__(name: str) -> object:
    # Imported on first use, because `--help` must not wait for Beam.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    package = f"{__name__}.opensearch" if name.endswith("Index") else __name__
    return getattr(import_module(f"{package}.transforms"), name)
