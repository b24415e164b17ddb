"""What a renderer has to say about one document, within limits."""

import re
from itertools import islice

from docproc_browser.protocol.job import MAX_ERRORS, MAX_MESSAGE_CHARACTERS, MAX_OBSERVATIONS, MAX_URL_CHARACTERS
from docproc_browser.renderer.engine.missing_apis import MissingApis
from docproc_browser.schemas import Document, Status

_PLACE = re.compile(r"[( ]((?:https?|file|blob|about|data):[^\n]*?)(?:#module\d+)?:(\d+):(\d+)\)?$", re.MULTILINE)


class Report:
    def __init__(self) -> None:
        self.frames: list[tuple[str, str, str, str, str]] = []
        self.top: tuple[str, str] | None = None  # the base URL and markup of the first frame
        self.later_code = ""  # names every problem after the snapshot, since those leave the page's result alone
        self._is_partial = False
        self.values: dict[str, str] = {}
        self.missing_apis = MissingApis()
        self._observations: dict[tuple[str, str, str, str], tuple[str, str]] = {}
        self._errors: dict[tuple[str, str, int], None] = {}
        self._problems: dict[tuple[str, str], None] = {}

    def problem(self, code: str, message: str) -> None:
        self._is_partial = self._is_partial or not self.later_code
        if len(self._problems) < MAX_ERRORS:
            self._problems[self.later_code or code, message] = None
        if code == "cpu_backstop":  # another run may give another result, whenever this happened
            self._problems[code, message] = None

    def error(self, message: str, source: str, line: int) -> None:
        if len(self._errors) < MAX_ERRORS:
            self._errors[message[:MAX_MESSAGE_CHARACTERS], source[:MAX_MESSAGE_CHARACTERS], line] = None
        else:
            self.problem("limit_reached", f"more than {MAX_ERRORS} different script errors")

    def observe(self, url: str, kind: str, method: str, frame: str, cause: str, text: str) -> None:
        if len(self._observations) >= MAX_OBSERVATIONS:
            self.problem("limit_reached", f"more than {MAX_OBSERVATIONS} navigations and requests")
        elif len(url) <= MAX_URL_CHARACTERS:
            self._observations.setdefault((url, kind, method, frame), (cause, text[:MAX_MESSAGE_CHARACTERS]))

    @property
    def observation_count(self) -> int:
        return len(self._observations)

    def observations_after(self, count: int) -> list[tuple[str, str]]:
        """The URL and kind of all but the first `count`."""
        return [key[:2] for key in islice(reversed(self._observations), len(self._observations) - count)]

    def limit_frames(self, megabytes: int) -> None:
        if sum(len(frame[2]) + len(frame[4]) for frame in self.frames) > megabytes << 20:
            self.problem("limit_reached", f"the page that scripts built is larger than {megabytes} MB")
            self.frames.clear()

    def write_to(self, document: Document) -> None:
        snapshot, diagnostics = document.snapshot, document.diagnostics
        for url, base_url, html, encoding, served_html in self.frames:
            snapshot.frames.add(url=url, base_url=base_url, html=html, encoding=encoding, served_html=served_html)
        for (url, kind, method, frame), (cause, text) in self._observations.items():
            snapshot.observations.add(url=url, kind=kind, method=method, cause=cause, frame=frame, text=text)
        snapshot.script_values.update(self.values)
        for code, message in self._problems:
            diagnostics.problems.add(code=code, message=message[:MAX_MESSAGE_CHARACTERS])
        for message, source, line in self._errors:
            # A page can write any number into a stack.
            diagnostics.script_errors.add(message=message, source=source, line=line if line < 1 << 31 else 0)
        diagnostics.missing_apis.extend(self.missing_apis.names)
        if self._is_partial:
            document.status = Status.PARTIAL


def place_in(stack: str) -> tuple[str, int, int] | None:
    """The source, line and column of the innermost frame that belongs to the page."""
    found = _PLACE.search(stack)
    return found and (found[1], int(found[2]), int(found[3]))
