"""What a renderer is to do with the record that comes beside it, and the names that both sides use."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from docproc_browser.resources.messages import Request

OUT_OF_MEMORY_STATUS = 12  # with which a renderer exits
SECTIONS = ("browser", "javascript", "interaction", "flash", "page", "extraction")  # the settings that it is given

# Of what a renderer reports about one document.
MAX_ERRORS = 50
MAX_OBSERVATIONS = 10_000
MAX_MESSAGE_CHARACTERS = 500
MAX_URL_CHARACTERS = 32_768

# The problems with which scripts end early, and those that name any such problem after the snapshot.
UNREPEATABLE = ("cpu_backstop", "renderer_killed", "renderer_crashed")
STOPS = ("script_timeout", "document_timeout", "memory_limit", *UNREPEATABLE)
FIELD_SCRIPTS, INTERACTION = "field_script_failed", "interaction_stopped"
# The stages of a job are these and the two above.
PARSING, SCRIPTS, EXTRACTING = "parsing", "scripts", "extracting"

Scripts = tuple[tuple[str, str], ...]  # a field's name, and the JavaScript that gives its value
Steps = tuple[tuple[str, Mapping[str, Any]], ...]  # a built-in extractor's name, and its parameters


@dataclass(frozen=True)
class Job:
    renders: bool = True  # or else the record holds its snapshot already
    extractors: Steps = ()
    returns_snapshot: bool = True
    interact: bool = False
    scripts: Scripts = ()
    time_ms: float = 0  # where the page's clock starts
    # For loading a page again after a fault.
    plain: bool = False  # not from its site's own start
    skipped: tuple[int, ...] = ()  # the spans of callbacks that do not run
    halt_at: int = 0  # the span from which none of the page's code runs
    falls_back: bool = False  # no script runs


class Fault(NamedTuple):
    """Why a job has no result yet."""

    remedy: str  # a load from the "plain" start, or one that is to "skip" the span or "halt" at it; else a stage
    span: int = 0
    code: str = ""
    message: str = ""


class Identity(NamedTuple):
    profile: Mapping[str, str]  # of the settings that the renderer obeys
    build: str
    archives: tuple[str, ...] = ()  # the digests of an engine service's own


def batch_key(request: Request) -> str:
    """Names a reply that was sent before it was asked for."""
    return f"{request.destination} {request.mode} {request.credentials} {request.origin} {request.url}"
