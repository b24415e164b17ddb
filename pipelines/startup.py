"""What the command's processes do first."""

import gc
import logging
import multiprocessing
import os
import sys
from threading import Thread

PROGRAM = "docproc-browser"


def start_logging(verbose: bool) -> None:
    # Beam logs, with its traceback, each error that it then raises.
    logging.basicConfig(level=logging.WARNING if verbose else logging.CRITICAL, format=f"{PROGRAM}: %(message)s")
    logging.getLogger("docproc_browser").setLevel(logging.INFO if verbose else logging.WARNING)
    logging.captureWarnings(True)


def die_with_parent() -> None:
    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    Thread(target=watch, daemon=True).start()


def import_beam() -> None:
    """As cheaply as it can be."""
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
