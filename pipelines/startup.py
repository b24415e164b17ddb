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
    try:
        import apache_beam  # noqa: F401
    finally:
        gc.freeze()
        gc.enable()
