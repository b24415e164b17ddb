"""What the engine needs to load one page."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Job:
    url: str
    markup: bytes  # UTF-8
    encoding: str
    content_type: str  # text/html, application/xhtml+xml or image/svg+xml
    time_ms: float  # where the page's clock starts
    seed: int
    interact: bool = False
    scripts: tuple[tuple[str, str], ...] = ()  # a field's name, and the JavaScript that gives its value
    # For loading a page again after a fault.
    plain: bool = False  # not from its site's own start
    skipped: tuple[int, ...] = ()  # the spans of callbacks that do not run
    halt_at: int = 0  # the span from which none of the page's code runs


class Fault(NamedTuple):
    """Asks for the page to be loaded again: from the plain start, without one span, or only up to it."""

    remedy: str  # plain, skip or halt
    span: int = 0
    code: str = ""
    message: str = ""


def foresight_key(url: str, destination: str, mode: str, credentials: str, origin: str) -> str:
    """Names the reply for a script or style sheet that is sent along with a job."""
    return f"{destination} {mode} {credentials} {origin} {url}"
