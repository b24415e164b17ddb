"""Requests and responses, as the Fetch standard describes them."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Literal

Headers = tuple[tuple[str, str], ...]
Destination = Literal["document", "frame", "script", "worker", "style", "fetch", "movie"]
Mode = Literal["navigate", "no-cors", "cors", "same-origin"]
Credentials = Literal["omit", "same-origin", "include"]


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
    simulated: bool = False  # caused by interaction, so never sent to a live server


@dataclass(frozen=True)
class Response:
    url: str  # after redirects
    status: int = 200
    headers: Headers = ()
    body: bytes = b""
    opaque: bool = False  # from another origin without its consent: the page may run it but not read it

    def header(self, name: str) -> str:
        """The first value of the header with this lower-case name, or ""."""
        return next((value for key, value in self.headers if key.lower() == name), "")

    @cached_property
    def digest(self) -> str:
        return sha256(self.body).hexdigest()


class FetchError(Exception):
    """A network error in the standard's sense. The page goes on without the dependency."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason
