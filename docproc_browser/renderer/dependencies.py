"""The renderer's side of requests and cookies. The supervisor decides what is allowed, and holds the jar."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from w3lib.encoding import read_bom, resolve_encoding, to_unicode

from docproc_browser.protocol.channel import Channel
from docproc_browser.protocol.job import batch_key
from docproc_browser.resources.messages import Request, essence

_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w:.-]+)""", re.IGNORECASE)
_fields = attrgetter(
    "url", "destination", "method", "headers", "mode", "credentials", "origin", "referrer", "simulated"
)
_LIMITS = {"request_limit": "too many requests", "size_limit": "the page's dependencies are too large together"}


@dataclass(slots=True)
class Reply:
    url: str
    status: int
    headers: list[list[str]]  # names in lower case
    opaque: bool
    digest: str
    is_ascii: bool
    _body: bytes | Channel  # scripts and style sheets come without, since most have been read already

    @property
    def body(self) -> bytes:
        if isinstance(self._body, Channel):
            self._body = self._body.ask(["body", self.digest])[1]
        return self._body

    @property
    def content_type(self) -> str:
        return next((value for name, value in self.headers if name == "content-type"), "")

    @property
    def essence(self) -> str:
        return essence(self.content_type)

    def text(self, fallback_encoding: str) -> str:
        """https://encoding.spec.whatwg.org/#decode, with the charset of Content-Type before the fallback."""
        declared = _CHARSET.search(self.content_type)
        marked, mark = read_bom(self.body)
        encoding = marked or (declared and resolve_encoding(declared[1])) or resolve_encoding(fallback_encoding)
        return to_unicode(self.body[len(mark or b"") :], encoding or "utf-8")


class Dependencies:
    """Each question makes both processes wait, so replies that could change nothing come ahead, in batches."""

    def __init__(self, channel: Channel, opening: dict[str, Any]) -> None:
        self._channel = channel
        self.live: bool = opening.get("live", False)
        self._may_have_cookies: bool = opening.get("has_cookies", True)
        self._ahead: dict[str, list[Any]] = opening.get("ahead", {})
        self._requests_left, self._bytes_left = opening.get("room", (0, 0))
        self._started: set[str] = set()
        self.lacks_any = False
        self.limit_reached = ""

    def fetch(self, request: Request) -> Reply | None:
        """None is a network error."""
        answer, body = self._ahead.get(key := batch_key(request)), b""
        if answer and self._requests_left > 0 and self._bytes_left >= answer[1]:
            self._requests_left, self._bytes_left = self._requests_left - 1, self._bytes_left - answer[1]
            self._channel.post(["used", key, request.simulated])
        else:
            ((self._requests_left, self._bytes_left), answer), body = self._channel.ask(
                ["fetch", _fields(request)], request.body
            )
            self._may_have_cookies = True
        failure, _, reply = answer
        if failure and not request.simulated:
            self.lacks_any, self.limit_reached = True, self.limit_reached or _LIMITS.get(failure, "")
        if reply is None:
            return None
        url, status, headers, opaque, digest, is_ascii = reply
        return Reply(url, status, headers, opaque, digest, is_ascii, self._channel if digest else body)

    def expect(self, requests: Iterable[Request]) -> None:
        """Starts their downloads or, with the network off, takes their replies in one batch."""
        new = {key: each for each in requests if (key := batch_key(each)) not in self._ahead}
        batch = [_fields(request) for key, request in new.items() if key not in self._started]
        self._started.update(new)
        if self.live and batch:
            self._channel.send(["prefetch", batch])
        elif len(batch) > 1 and self._requests_left > 0:
            self._ahead |= self._channel.ask(["ahead", batch])[0][0]

    def cookies(self, url: str, now_ms: float) -> str:
        if not self._may_have_cookies:
            self._channel.post(["clock", now_ms])
            return ""
        return str(self._channel.ask(["cookies", url, now_ms])[0][0])

    def set_cookie(self, url: str, line: str, now_ms: float) -> None:
        self._may_have_cookies = True
        self._channel.post(["set_cookie", url, line, now_ms])

    def checkpoint(self) -> None:
        self._channel.post(["checkpoint"])

    def roll_back(self) -> None:
        """Puts the cookies back as they were at the last checkpoint, or at the start."""
        self._channel.post(["roll_back"])
