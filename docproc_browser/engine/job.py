"""What the engine needs to load one page."""

from dataclasses import dataclass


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


def foresight_key(url: str, destination: str, mode: str, credentials: str, origin: str) -> str:
    """Names the reply for a script or style sheet that is sent along with a job."""
    return f"{destination} {mode} {credentials} {origin} {url}"
