"""What the engine needs to load one page."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

OUT_OF_MEMORY_STATUS = 12  # with which a renderer exits

# Of what a renderer reports about one document.
MAX_ERRORS = 50
MAX_OBSERVATIONS = 10_000
MAX_MESSAGE_CHARACTERS = 500
MAX_URL_CHARACTERS = 32_768

Scripts = tuple[tuple[str, str], ...]


class Identity(NamedTuple):
    profile: Mapping[str, str]  # of the settings that the renderer obeys
    build: str
    archives: tuple[str, ...] = ()  # the digests of an engine service's own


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
