"""The supervisor's side of one document: answers the renderer's requests, and checks all that it says."""

import re
from html import unescape
from typing import Any, get_args

from docproc_browser.engine.channel import Channel, ChannelError
from docproc_browser.engine.job import Job
from docproc_browser.engine.urls import origin_of, resolve
from docproc_browser.resources.messages import Credentials, Destination, FetchError, Mode, Request, Response
from docproc_browser.resources.session import Session
from docproc_browser.schemas import Document

_PRELOADABLE = re.compile(r"""<script\b[^<>]{0,500}?\ssrc\s*=\s*["']?([^"'\s<>]+)[^<>]{0,500}""", re.IGNORECASE)
_BASE = re.compile(r"""<base\b[^<>]{0,500}?\shref\s*=\s*["']?([^"'\s<>]+)""", re.IGNORECASE)
_DESTINATIONS = frozenset(get_args(Destination)) - {"document", "movie"}
_MODES, _CREDENTIALS = frozenset(get_args(Mode)), frozenset(get_args(Credentials))


class Conversation:
    def __init__(self, channel: Channel, job: Job, session: Session) -> None:
        self._channel, self._job, self._session = channel, job, session
        self._origins = {origin_of(job.url), "null"}  # those whose documents this renderer was given
        self.libraries_reused = 0
        self._withheld: dict[str, Response] = {}

    def run(self) -> Document:
        """Returns the snapshot and diagnostics. Raises ChannelError if the renderer dies or talks nonsense."""
        job = self._job
        if self._session.live:
            self._preload()
        fields = {**vars(job), "markup": None, "live": self._session.live}
        self._channel.send([fields], job.markup.encode(errors="replace"))
        while True:
            message, body = self._channel.receive()
            try:
                if message[0] == "done":
                    self.libraries_reused = int(message[2])
                    return _read_report(message[1])
                self._answer(message, body)
            except (TypeError, ValueError, LookupError, AttributeError) as error:
                raise ChannelError(f"a malformed message ({error})") from error

    def _answer(self, message: list[Any], body: bytes) -> None:
        match message:
            case ["fetch", list(request)]:
                self._fetch(self._request(request, body))
            case ["body", str(digest)]:
                self._channel.send([], self._withheld[digest].body)
            case ["prefetch", list(request)]:
                self._session.prefetch([self._request(request, body)])
            case ["cookies", str(url), int(now) | float(now)]:
                self._channel.send([self._session.cookie_string(url, now) if self._owns(url) else ""])
            case ["set_cookie", str(url), str(line), int(now) | float(now)]:
                if self._owns(url):
                    self._session.set_cookie(url, line, now)
            case _:
                raise ValueError("unknown kind")

    def _owns(self, url: str) -> bool:
        return origin_of(url) in self._origins

    def _request(self, fields: list[Any], body: bytes) -> Request:
        url, destination, method, headers, mode, credentials, origin, referrer, simulated = fields
        if origin not in self._origins or destination not in _DESTINATIONS:
            raise ValueError("a request that the page could not make")
        if mode not in _MODES or credentials not in _CREDENTIALS or (mode == "navigate") != (destination == "frame"):
            raise ValueError("a request of an unknown mode")
        pairs = tuple((str(name), str(value)) for name, value in headers)
        return Request(
            str(url), destination, str(method), pairs, body, mode, credentials, origin, str(referrer), bool(simulated)
        )

    def _fetch(self, request: Request) -> None:
        try:
            response = self._session.fetch(request)
        except FetchError:
            self._channel.send([])
            return
        if request.destination == "frame":
            self._origins.add(origin_of(response.url))
        if request.destination in ("script", "style"):
            self._withheld[response.digest] = response
            digest, body, headers = response.digest, b"", [("content-type", response.header("content-type"))]
        else:
            digest, body, headers = "", response.body, [(name.lower(), value) for name, value in response.headers]
        fields = [response.url, response.status, headers, response.opaque, digest, response.body.isascii()]
        self._channel.send(fields, body)

    def _preload(self) -> None:
        """Starts every script's download at once, as a browser's preload scanner does."""
        job = self._job
        declared = _BASE.search(job.markup)
        base = (declared and resolve(unescape(declared[1]), job.url)) or job.url
        origin, requests = origin_of(job.url), []
        for found in _PRELOADABLE.finditer(job.markup):
            tag, url = found[0].lower(), resolve(unescape(found[1]), base)
            if url and "nomodule" not in tag:
                cors = "module" in tag.replace(found[1].lower(), "") or "crossorigin" in tag
                mode: Mode = "cors" if cors else "no-cors"
                credentials: Credentials = "same-origin" if cors and "use-credentials" not in tag else "include"
                requests.append(
                    Request(url, "script", mode=mode, credentials=credentials, origin=origin, referrer=job.url)
                )
        self._session.prefetch(requests)


def _read_report(report: Any) -> Document:
    result = Document()
    snapshot, diagnostics = result.snapshot, result.diagnostics
    for url, base_url, html, encoding, served_html in report["frames"]:
        snapshot.frames.add(url=url, base_url=base_url, html=html, encoding=encoding, served_html=served_html)
    for url, kind, method, frame, cause, text in report["observations"]:
        snapshot.observations.add(url=url, kind=kind, method=method, cause=cause, frame=frame, text=text)
    snapshot.script_values.update(report["values"])
    for code, message in report["problems"]:
        diagnostics.problems.add(code=code, message=message)
    for message, source, line in report["errors"]:
        diagnostics.script_errors.add(message=message, source=source, line=line)
    diagnostics.missing_apis.extend(report["missing_apis"])
    return result
