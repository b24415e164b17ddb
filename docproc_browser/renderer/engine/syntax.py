"""Syntax that Chromium accepts and QuickJS refuses, where one rarely run line would cost a whole script."""

import re
from collections.abc import Iterator
from itertools import islice

from docproc_browser.native.quickjs.binding import Context, ThrownError, Value

MAX_ATTEMPTS = 20

# Old Internet Explorer could assign to a call, as in `cells(0) = x`. Other browsers throw only when that line runs.
# https://tc39.es/ecma262/#sec-runtime-errors-for-function-call-assignment-targets
_ASSIGNED_CALL = re.compile(r"(?<=\))(?=\s*(?:[-+*/]?=(?![=>])|(?:\+\+|--)\s*[;)}]))")
_THROWS_WHEN_RUN = "[invalidAssignmentTarget]"
_LINES_SEARCHED = 10  # an error is placed at the end of its assignment
_LINE = re.compile(r":(\d+):\d+\)?$", re.MULTILINE)


def compile_leniently(context: Context, text: str, name: str, line: int) -> Value:
    """For classic scripts. One that compiles as it is costs nothing more."""

    def attempt(source: str) -> Value | int:
        """The code, or how many lines come before the error."""
        try:
            return context.compile(source, name, line, module=False)
        except ThrownError:
            error = context.take_exception()
            with context.uncounted():
                found = isinstance(error, Value) and _LINE.search(str(context.get(error, "stack")))
            return max(int(found[1]) - line, 0) if found else 0

    result = attempt(text)
    attempts = iter(range(MAX_ATTEMPTS))
    while isinstance(result, int):
        # A match may be in a string or comment, so only a change that gets the compiler further is kept.
        for _, changed in zip(attempts, _with_one_call_changed(text, result), strict=False):
            outcome = attempt(changed)
            if isinstance(outcome, Value) or outcome > result:
                text, result = changed, outcome
                break
        else:
            return context.compile(text, name, line, module=False)  # throws the error to the page
    return result


def _with_one_call_changed(text: str, lines_before: int) -> Iterator[str]:
    starts = [0, *(found.end() for found in islice(re.finditer("\n|$", text), lines_before + 1))]
    for found in _ASSIGNED_CALL.finditer(text, starts[-_LINES_SEARCHED:][0], starts[-1]):
        yield text[: found.start()] + _THROWS_WHEN_RUN + text[found.start() :]
