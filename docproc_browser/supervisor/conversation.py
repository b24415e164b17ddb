"""The supervisor's side of one document: answers the renderer's requests, and checks all that it says."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, get_args

from docproc_browser.network.session import Session
from docproc_browser.protocol.channel import Channel, ChannelError, LimitError
from docproc_browser.protocol.job import MAX_MESSAGE_CHARACTERS, Fault, Job, foresight_key
from docproc_browser.resources.messages import Credentials, Destination, FetchError, Mode, Request, Response
from docproc_browser.schemas import Document, Problem
from docproc_browser.supervisor import preload
from docproc_browser.supervisor.report_reader import PROBLEMS, read_report
from docproc_browser.urls import origin_of

MAX_FORESEEN = 64

_LONG_URLS = 2000
_DESTINATIONS = frozenset(get_args(Destination)) - {"document", "movie"}
_MODES, _CREDENTIALS = frozenset(get_args(Mode)), frozenset(get_args(Credentials))
_LIMITS = {"request_limit": "too many requests", "size_limit": "the page's dependencies are too large together"}
_MALFORMED = (TypeError, ValueError, LookupError, AttributeError, OverflowError)


class Conversation:
    def __init__(self, channel: Channel, job: Job, session: Session, settings: dict[str, Any]) -> None:
        self._channel, self._job, self._session, self._settings = channel, job, session, settings
        self._origins = {origin_of(job.url), "null"}  # those whose documents this renderer was given
        self._withheld: dict[str, Response] = {}
        self._started: set[str] = set()  # the URLs of scripts and sheets that need no preloading any more
        self._loaded: tuple[dict[str, Any], bytes] | None = None  # the report at the snapshot, if actions follow
        self._undo_actions: Callable[[], None] | None = None
        self._limit_reached: str | None = None
        self._foreseen: dict[str, Request] = {}
        self.dependencies: list[Request] = []  # the scripts and sheets that the site's next page may want too
        self.messages = 0
        self.libraries_reused = 0
        self.ran_out_of_memory = False

    def run(self, expected: Iterable[Request] = ()) -> Document | Fault:
        """Returns the snapshot and diagnostics. Raises ChannelError if the renderer dies or talks nonsense.

        The replies to the `expected` requests go along with the job, which spares both processes a wait for each.
        """
        try:
            return self._converse(expected)
        finally:
            if self._undo_actions:
                self._undo_actions()

    def _converse(self, expected: Iterable[Request]) -> Document | Fault:
        job = self._job
        if self._session.live:
            self._preload(preload.in_markup(job.markup.decode(), job.url))
        fields = {**vars(job), "markup": None, "live": self._session.live}
        fields |= {"foreseen": self._foresee(expected), "may_have_cookies": self._session.has_cookies()}
        self._channel.send([fields], job.markup)
        while True:
            message, body = self._channel.receive()
            self.messages += 1
            match message:
                case ["loaded", dict(report), int()]:
                    self._loaded, self._undo_actions = (report, body), self._session.checkpoint()
                case ["done", dict(report), int(reused)]:
                    self.libraries_reused = reused
                    if self._loaded and not body:
                        report["frames"], body = self._loaded[0].get("frames"), self._loaded[1]
                    return self._result(report, body)
                case ["fault", "plain", *_]:
                    return Fault("plain")
                case ["fault", "skip" | "halt" as remedy, int(span), str(code), str(cause)] if code in PROBLEMS:
                    self.ran_out_of_memory = code == "memory_limit"
                    return Fault(remedy, span, code, cause[:MAX_MESSAGE_CHARACTERS])
                case ["limit", str(cause)]:
                    raise LimitError(cause[:MAX_MESSAGE_CHARACTERS])
                case ["fetch", list(request)]:
                    self._fetch(self._request(request, body))
                case ["used", str(url)] if url in self._foreseen:
                    self._session.count_foreseen(url)
                    self._note_dependency(self._foreseen.pop(url))
                case ["body", str(digest)] if digest in self._withheld:
                    self._channel.send([], self._withheld[digest].body)
                case ["prefetch", list(request)]:
                    self._session.prefetch([self._request(request, body)])
                case ["cookies", str(url), int(now) | float(now)]:
                    self._channel.send([self._session.cookie_string(url, now) if self._owns(url) else ""])
                case ["clock", int(now) | float(now)]:
                    self._session.now = now / 1000
                case ["set_cookie", str(url), str(line), int(now) | float(now)]:
                    if self._owns(url):
                        self._session.set_cookie(url, line, now)
                case _:
                    raise ChannelError("a message of no known kind")

    def salvage(self) -> Document | None:
        """After a failure, the page as it was before the user's scripts and simulated actions, if it got so far."""
        with suppress(ChannelError):
            return self._loaded and self._result(*self._loaded)
        return None

    def _result(self, report: dict[str, Any], markup: bytes) -> Document:
        try:
            result = read_report(report, markup, self._job, self._settings)
        except _MALFORMED as error:
            raise ChannelError(f"a malformed report ({error!s:.200})") from error
        if self._limit_reached:  # the list of missing dependencies may have been full by then
            result.diagnostics.problems.insert(0, Problem(code="limit_reached", message=self._limit_reached))
        self.ran_out_of_memory = any(problem.code == "memory_limit" for problem in result.diagnostics.problems)
        return result

    def _owns(self, url: str) -> bool:
        return url == self._job.url or origin_of(url) in self._origins

    def _request(self, fields: list[Any], body: bytes) -> Request:
        try:
            url, destination, method, headers, mode, credentials, origin, referrer, simulated = fields
            pairs = tuple((str(name), str(value)) for name, value in headers)
            is_known = destination in _DESTINATIONS and mode in _MODES and credentials in _CREDENTIALS
            is_own = origin in self._origins and self._owns(str(referrer))
        except _MALFORMED as error:
            raise ChannelError("a malformed request") from error
        if not is_known or not is_own or (mode == "navigate") != (destination == "frame"):
            raise ChannelError("a request that the page could not make")
        return Request(
            str(url), destination, str(method), pairs, body, mode, credentials, origin, str(referrer), bool(simulated)
        )

    def _fetch(self, request: Request) -> None:
        try:
            response = self._session.fetch(request)
        except FetchError as error:
            if not request.simulated:
                self._limit_reached = self._limit_reached or _LIMITS.get(error.reason)
            self._channel.send([self._session.foresight_holds()])
            return
        if request.destination == "frame":
            self._origins.add(origin_of(response.url))
        if request.destination in ("script", "style"):
            if self._session.live and response.digest not in self._withheld:
                self._preload_imports(request, response)
            self._note_dependency(request)
        fields, body = self._reply(request, response)
        self._channel.send([self._session.foresight_holds(), *fields], body)

    def _reply(self, request: Request, response: Response) -> tuple[list[Any], bytes]:
        if request.destination in ("script", "style"):
            self._withheld[response.digest] = response
            digest, body, headers = response.digest, b"", [("content-type", response.header("content-type"))]
        else:
            digest, body, headers = "", response.body, [(name.lower(), value) for name, value in response.headers]
        return [response.url, response.status, headers, response.opaque, digest, response.is_ascii], body

    def _foresee(self, expected: Iterable[Request]) -> dict[str, list[Any]]:
        replies = {}
        for request in expected:
            if request.origin in self._origins and (response := self._session.foresee(request)):
                self._foreseen[request.url] = request
                key = foresight_key(request.url, request.destination, request.mode, request.credentials, request.origin)
                replies[key] = self._reply(request, response)[0]
        return replies if self._session.foresight_holds() else {}

    def _note_dependency(self, request: Request) -> None:
        is_plain = request.method == "GET" and not request.headers and not request.body and not request.simulated
        if is_plain and len(self.dependencies) < MAX_FORESEEN and len(request.url) + len(request.referrer) < _LONG_URLS:
            self.dependencies.append(request)

    def _preload_imports(self, request: Request, response: Response) -> None:
        """The engine asks for a module's imports one after the other."""
        self._started.add(request.url)
        if request.destination == "script" and request.mode == "cors" and not request.simulated:
            source = response.body.decode(errors="replace")
            self._preload(preload.in_module(source, response.url, request.origin, request.referrer))

    def _preload(self, requests: Iterable[Request]) -> None:
        new = {request.url: request for request in requests if request.url not in self._started}
        self._started.update(new)
        self._session.prefetch(new.values())
