"""Imports Beam as cheaply as it can be."""

import gc
import os
import sys


def import_beam() -> None:
    if "apache_beam" in sys.modules:
        return
    # Beam imports NumPy, whose idle threads spin on every core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A quarter of the import's time goes on looking for garbage among objects that are there to stay.
    gc.disable()
    # Where pandas is installed, Beam loads it for DataFrame type hints, which our pipeline has no use for.
    hidden = "pandas" not in sys.modules
    if hidden:
        sys.modules["pandas"] = None  # type: ignore[assignment]
    try:
        import apache_beam  # noqa: F401
    finally:
        if hidden:
            del sys.modules["pandas"]
        gc.freeze()
        gc.set_threshold(50_000)  # nor is there garbage among the thousands of nodes that each page makes
        gc.enable()
