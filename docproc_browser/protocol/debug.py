"""For work on the platform: with DOCPROC_BROWSER_DEBUG=1, renderers print errors with full stacks."""

import os
import sys

VARIABLE = "DOCPROC_BROWSER_DEBUG"
ENABLED = bool(os.environ.get(VARIABLE))


def show(problem: str | BaseException) -> None:
    if not ENABLED:
        return
    if isinstance(problem, BaseException):
        sys.excepthook(type(problem), problem, problem.__traceback__)
    else:
        print(problem, file=sys.stderr)
