"""Requests and responses, as the Fetch standard describes them."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Literal, NamedTuple

Headers = tuple[tuple[str, str], ...]
Destination = Literal["document", "frame", "script", "worker", "style", "fetch", "movie"]
Mode = Literal["navigate", "no-cors", "cors", "same-origin"]
Credentials = Literal["omit", "same-origin", "include"]

REDIRECT_STATUSES = frozenset({301, 302, 303, 307, 308})
SAFE_METHODS = frozenset({"GET", "HEAD", "OPTIONS"})


def essence(content_type: str) -> str:
    return content_type.partition(";")[0].strip().lower()


@dataclass(frozen=True)
class Request:
    url: str
    destination: Destination = "fetch"
    method: str = "GET"
    headers: Headers = ()
    body: bytes = b""
    mode: Mode = "no-cors"
    credentials: Credentials = "include"
    origin: str = "null"  # of the document that asks
    referrer: str = ""
    simulated: bool = False  # not needed for loading, as when interaction caused it: never sent to a live server
    preflight: "Request | None" = None  # set on a hop: the CORS question that a live server must first agree to


class Caller(NamedTuple):
    """What one hop needs to know of the document that waits for it."""

    time: float | None  # when the document was fetched
    live: bool
    proxy: str | None
    deadline: float
    context: str  # names the page and the request, so that a recording answers each as it was answered live


@dataclass(frozen=True)
class Response:
    url: str  # after redirects
    status: int = 200
    headers: Headers = ()
    body: bytes = b""
    opaque: bool = False  # from another origin without its consent: the page may run it but not read it
    date: str = ""  # when it was captured or downloaded, in RFC 3339

    def header(self, name: str) -> str:
        """The first value of the header with this lower-case name, or ""."""
        return next((value for key, value in self.headers if key.lower() == name), "")

    def values(self, name: str) -> list[str]:
        """The comma-separated items of every header with this lower-case name, in lower case."""
        lines = (value for key, value in self.headers if key.lower() == name)
        return [item for line in lines for part in line.lower().split(",") if (item := part.strip())]

    @cached_property
    def views(self) -> "dict[object, Response | None]":
        """What pages have been shown of it, kept so that a cached response is filtered and digested once."""
        return {}

    @cached_property
    def is_ascii(self) -> bool:
        return self.body.isascii()

    @cached_property
    def digest(self) -> str:
        return sha256(self.body).hexdigest()


class FetchError(Exception):
    """A network error in the standard's sense. The page goes on without the dependency."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class BodyError(FetchError):
    """A stored or downloaded body cannot be read."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(reason)
        self.message = message
