"""The client's connections to one engine."""

import ssl
from threading import Lock
from time import monotonic
from typing import Self

from aiohttp import ClientError, WSServerHandshakeError

from docproc_browser.config.sections.service import TOKEN_VARIABLE, engine_url, token_for
from docproc_browser.config.settings import Settings
from docproc_browser.errors import NoEngineError, UserError
from docproc_browser.network.session import Session
from docproc_browser.protocol.job import Identity
from docproc_browser.record.outcome import end
from docproc_browser.remote.websocket import WebSocket
from docproc_browser.remote.wire import RENDER_PATH, pack, pack_hop, unpack, unpack_hop
from docproc_browser.resources.messages import FetchError, Request
from docproc_browser.schemas import Document, Status

_BROKEN = (OSError, ClientError, ValueError)


class EngineLost(Exception):
    """This engine cannot be used now. Another may be."""


class RemoteEngine:
    def __init__(self, address: str, settings: Settings) -> None:
        self.url = engine_url(address)
        self.load = 0  # connections in use
        self.failure = ""
        self.rests_until = 0.0
        token = token_for(settings.client.token)
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._tls = _tls(settings) if self.url.startswith("https:") else None
        self._idle: list[Connection] = []
        self._lock = Lock()

    def connection(self) -> "Connection":
        with self._lock:
            self._idle = [connection for connection in self._idle if connection.socket.is_open]
            if self._idle:
                return self._idle.pop()
        try:
            return Connection(self, WebSocket(self.url + RENDER_PATH, self._tls, self._headers))
        except _BROKEN as error:
            if isinstance(error, WSServerHandshakeError) and error.status == 401:
                hint = f"set ${TOKEN_VARIABLE} or --engine-token to its token"
                raise NoEngineError(f"the engine {self.url} refuses this job: {hint}") from None
            raise EngineLost(str(error) or type(error).__name__) from None

    def take(self) -> None:
        with self._lock:
            self.load += 1

    def give_back(self, connection: "Connection") -> None:
        with self._lock:
            self.load -= 1
            self._idle.append(connection)

    def close(self) -> None:
        with self._lock:
            idle, self._idle = self._idle, []
        for connection in idle:
            connection.socket.close()


class Connection:
    """Used by one thread at a time, within `with`."""

    def __init__(self, engine: RemoteEngine, socket: WebSocket) -> None:
        self.engine, self.socket = engine, socket
        try:
            hello = unpack(socket.greeting).head
        except ValueError:
            socket.close()
            raise
        self.identity = Identity(hello["profile"], hello["version"], tuple(hello.get("archives", ())))
        self._max_bytes: int = hello["max_bytes"]

    def __enter__(self) -> Self:
        self.engine.take()
        return self

    def __exit__(self, failure: type[BaseException] | None, *details: object) -> None:
        if failure:  # the conversation may be half finished
            self.socket.close()
        self.engine.give_back(self)

    def render(self, job: bytes, document: Document, session: Session) -> bool:
        """Adds to the document what rendering gave. False if the engine is busy."""
        if len(job) > self._max_bytes:
            cause = f"the engine takes {self._max_bytes} bytes; its --max-request-size raises the limit"
            end(document, Status.UNREADABLE, "too_large", cause)
            return True
        try:
            self.socket.send(job)
            while (message := unpack(self.socket.receive())).kind == "request":
                session.deadline = monotonic() + message.head["seconds"]  # time in the queue does not count
                self.socket.send(self._answer(unpack_hop(Request, message), session))
        except _BROKEN as error:
            raise EngineLost(str(error)) from None
        if message.kind == "stopping":
            raise EngineLost("it is shutting down")
        if message.kind == "result":
            document.MergeFromString(message.payload)
        return message.kind == "result"

    def _answer(self, request: Request, session: Session) -> bytes:
        try:
            answer = pack_hop("response", session.load(request))
        except FetchError as error:
            return pack("error", reason=error.reason)
        return answer if len(answer) <= self._max_bytes else pack("error", reason="too_large")


def _tls(settings: Settings) -> ssl.SSLContext:
    name = settings.client.ca_file
    try:
        return ssl.create_default_context(cadata=settings.files[name] if name else None)
    except (ssl.SSLError, TypeError, ValueError):
        raise UserError(f"{name} holds no PEM certificate") from None
