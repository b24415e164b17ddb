"""Keeps an error in our own code from costing more than the link, field or step that it arose in."""

from collections.abc import Iterator
from contextlib import contextmanager

from docproc_browser.record.outcome import EXTRACTOR_ERROR, add_problem, describe, remove_problems
from docproc_browser.record.tracebacks import hide_credentials
from docproc_browser.schemas import Document

MAX_ERRORS = 5  # of one step in one record: a fault may well hit each of 100,000 links
_LONGEST_PART = 200


class Guard:
    """`with guard("title"):` turns an error into the problem "STEP: title: CAUSE", and leaves the status alone.

    A loop over many items calls `report` from a `try`, which costs nothing until something is raised.
    """

    def __init__(self, document: Document, step: str, code: str = EXTRACTOR_ERROR) -> None:
        self._document, self._step, self._code = document, step, code
        self._errors = 0

    @contextmanager
    def __call__(self, part: str = "") -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.report(error, part)

    def report(self, error: Exception, part: str = "") -> None:
        self._errors += 1
        if self._errors <= MAX_ERRORS:
            add_problem(self._document, self._code, self._place(part) + describe(error, self._document.url))
        elif self._errors == MAX_ERRORS + 1:
            add_problem(self._document, self._code, f"{self._step}: further errors are not listed")

    def forget(self, part: str = "") -> None:
        """Removes what an earlier run reported of a step or part that is about to be done again."""
        place = self._place(part)
        remove_problems(self._document, lambda each: each.code == self._code and each.message.startswith(place))

    def _place(self, part: str) -> str:
        return f"{self._step}: {hide_credentials(part)[:_LONGEST_PART]}: " if part else f"{self._step}: "
