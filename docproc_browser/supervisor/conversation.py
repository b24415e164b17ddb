"""The supervisor's side of one job: answers the renderer's requests, and checks each of them."""

import logging
from collections.abc import Iterable
from typing import Any, get_args

from docproc_browser.network.session import Session
from docproc_browser.protocol.channel import Channel, ChannelError
from docproc_browser.protocol.job import MAX_MESSAGE_CHARACTERS, STOPS, Fault, Job, batch_key
from docproc_browser.resources.messages import Credentials, Destination, FetchError, Mode, Request, Response
from docproc_browser.urls import origin_of, resolve

MAX_REMEMBERED = 64  # of a page's dependencies, for the site's next page
MAX_BATCH = 2000

_LONG_URLS, _LONGEST_LOG = 2000, 20_000
_WITHOUT_BODY = ("script", "style")
_DESTINATIONS = frozenset(get_args(Destination)) - {"document"}
_MODES, _CREDENTIALS = frozenset(get_args(Mode)), frozenset(get_args(Credentials))

log = logging.getLogger(__name__)


class RendererError(Exception):
    """Our own code raised in the renderer, which has ended."""


class Conversation:
    def __init__(self, channel: Channel, url: str, session: Session | None) -> None:
        """A job without a session can ask for nothing."""
        self._channel, self._session = channel, session
        self._url = resolve(url, url) or url
        self._origins = {origin_of(url), "null"}  # those whose documents this renderer was given
        self._withheld: dict[str, Response] = {}
        self._peeked: dict[str, tuple[Request, Response | FetchError]] = {}
        self.dependencies: dict[str, Request] = {}  # the scripts and sheets that the site's next page may want too
        self.libraries_reused = 0

    def run(self, job: Job, record: bytes, expected: Iterable[Request] = ()) -> bytes | Fault:
        """Returns the result. Raises ChannelError if the renderer dies or talks nonsense.

        The replies to the `expected` requests go along with the job.
        """
        opening, session = {}, self._session
        if session:
            self._roll_back = session.checkpoint()
            opening = {"live": session.live, "has_cookies": session.has_cookies(), "room": session.room()}
            opening["ahead"] = self._ahead(session, expected)
        self._channel.send([vars(job), opening], record)
        while True:
            message, body = self._channel.receive()
            match message:
                case ["done", int(reused)]:
                    self.libraries_reused = reused
                    return body
                case ["fault", "plain", *_]:
                    return Fault("plain")
                case ["fault", "skip" | "halt" as remedy, int(span), str(code), str(cause)] if code in STOPS:
                    return Fault(remedy, span, code, cause[:MAX_MESSAGE_CHARACTERS])
                case ["error", str(cause)]:
                    raise RendererError(cause[:MAX_MESSAGE_CHARACTERS])
                case ["log"]:
                    log.info("%s", body[:_LONGEST_LOG].decode(errors="replace"))
                case _ if session:
                    self._answer(session, message, body)
                case _:
                    raise ChannelError("a message of no known kind")

    def _answer(self, session: Session, message: Any, body: bytes) -> None:
        match message:
            case ["fetch", list(request)]:
                answer, body = self._fetch(session, self._request(request, body))
                self._channel.send([session.room(), answer], body)
            case ["used", str(key), bool(simulated)] if key in self._peeked:
                session.count(*self._peeked[key], simulated)
                self._remember(key, self._peeked[key][0])
            case ["ahead", list(requests)]:
                self._channel.send([self._ahead(session, map(self._request, requests[:MAX_BATCH]))])
            case ["prefetch", list(requests)]:
                session.prefetch(map(self._request, requests[:MAX_BATCH]))
            case ["body", str(digest)] if digest in self._withheld:
                self._channel.send([], self._withheld[digest].body)
            case ["cookies", str(url), int(now) | float(now)]:
                self._channel.send([session.cookie_string(url, now) if self._owns(url) else ""])
            case ["clock", int(now) | float(now)]:
                session.now = now / 1000
            case ["set_cookie", str(url), str(line), int(now) | float(now)]:
                if self._owns(url):
                    session.set_cookie(url, line, now)
            case ["checkpoint"]:
                self._roll_back = session.checkpoint()
            case ["roll_back"]:
                self._roll_back()
            case _:
                raise ChannelError("a message of no known kind")

    def _owns(self, url: str) -> bool:
        return url == self._url or origin_of(url) in self._origins

    def _request(self, fields: Any, body: bytes = b"") -> Request:
        try:
            url, destination, method, headers, mode, credentials, origin, referrer, simulated = fields
            pairs = tuple((str(name), str(value)) for name, value in headers)
            is_known = destination in _DESTINATIONS and mode in _MODES and credentials in _CREDENTIALS
            is_own = origin in self._origins and self._owns(str(referrer))
        except (TypeError, ValueError) as error:
            raise ChannelError("a malformed request") from error
        if not is_known or not is_own or (mode == "navigate") != (destination == "frame"):
            raise ChannelError("a request that the page could not make")
        return Request(
            str(url), destination, str(method), pairs, body, mode, credentials, origin, str(referrer), bool(simulated)
        )

    def _fetch(self, session: Session, request: Request) -> tuple[list[Any], bytes]:
        self._remember(batch_key(request), request)
        try:
            response = session.fetch(request)
        except FetchError as error:
            return [error.reason, 0, None], b""
        if request.destination == "frame":
            self._origins.add(origin_of(response.url))
        return self._reply(request, response, "missing" * session.lacks_any)  # an opaque reply hides its status

    def _remember(self, key: str, request: Request) -> None:
        is_plain = request.destination in _WITHOUT_BODY and len(key) + len(request.referrer) < _LONG_URLS
        if is_plain and len(self.dependencies) < MAX_REMEMBERED:
            self.dependencies[key] = request

    def _reply(self, request: Request, response: Response, failure: str) -> tuple[list[Any], bytes]:
        """Why the page lacks it, its size, and the fields of the renderer's Reply; then the body."""
        if request.destination in _WITHOUT_BODY:
            self._withheld[response.digest] = response
            digest, body, headers = response.digest, b"", [("content-type", response.header("content-type"))]
        else:
            digest, body, headers = "", response.body, [(name.lower(), value) for name, value in response.headers]
        reply = [response.url, response.status, headers, response.opaque, digest, response.is_ascii]
        return [failure, len(response.body), reply], body

    def _ahead(self, session: Session, requests: Iterable[Request]) -> dict[str, list[Any]]:
        """Replies without bodies: those of scripts and style sheets, and of all that is missing."""
        answers = {}
        for request in requests:
            key, peeked = batch_key(request), session.peek(request) if request.origin in self._origins else None
            if isinstance(peeked, FetchError):
                answers[key] = [peeked.reason, 0, None]
            elif peeked and request.destination in _WITHOUT_BODY:
                answers[key] = self._reply(request, peeked, "missing" * (peeked.status >= 400))[0]
            else:
                continue
            self._peeked[key] = request, peeked
        return answers
