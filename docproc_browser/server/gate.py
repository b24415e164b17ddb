"""What stands before both ports: the token, the limits of size, and the limit on slow callers."""

import asyncio
import hmac
from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from aiohttp import web
from aiohttp.typedefs import Handler

from docproc_browser.server.service import Refusal, Service

MB = 1024 * 1024
# Bodies that are still arriving are not in the queue yet. Together they may be this many times the largest request.
_ARRIVING_REQUESTS = 4


class Gate:
    def __init__(self, service: Service, token: str | None) -> None:
        self.max_bytes = service.settings.server.max_request_size * MB
        self._service = service
        self._token = token
        self._arriving = 0
        self._served: set[web.RequestHandler] = set()
        self._waiting_since: dict[web.RequestHandler, float] = {}

    @web.middleware
    async def guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            self._authorize(request)
            return await handler(request)
        except Refusal as refusal:
            headers = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}.get(refusal.status)
            answer = {"error": refusal.code, "message": refusal.message}
            return web.json_response(answer, status=refusal.status, headers=headers)

    async def read(self, request: web.Request, limit: int | None = None) -> bytes:
        """The body, decompressed. With a small `limit` of its own, it is read however busy the service is."""
        most = limit or self.max_bytes
        chunks: list[bytes] = []
        size = 0
        try:
            while max(size, request.content_length or 0) <= most:
                if not limit and self._arriving > _ARRIVING_REQUESTS * most:
                    raise self._service.busy()
                if not (chunk := await request.content.readany()):
                    return b"".join(chunks)
                chunks.append(chunk)
                size += len(chunk)
                self._arriving += len(chunk)
        except (web.RequestPayloadError, ConnectionError):
            raise Refusal(400, "bad_request", "the body is cut off or wrongly encoded") from None
        finally:
            self._arriving -= size
        raise Refusal(413, "too_large", f"a request may hold {most} bytes")

    @contextmanager
    def serving(self, request: web.Request) -> Iterator[None]:
        """Marks the time in which the caller waits for us. At any other, we wait for the caller."""
        self._served.add(request.protocol)
        try:
            yield
        finally:
            self._served.discard(request.protocol)
            self._waiting_since.pop(request.protocol, None)

    async def drop_slow_callers(self, runners: list[web.AppRunner]) -> None:
        """One rule covers slow headers, slow bodies, answers that are not taken, and idle connections."""
        timeout = self._service.settings.server.read_timeout
        while True:
            await asyncio.sleep(timeout / 8)
            now = monotonic()
            connections = {each for runner in runners if runner.server for each in runner.server.connections}
            self._waiting_since = {each: self._waiting_since.get(each, now) for each in connections - self._served}
            for connection, since in self._waiting_since.items():
                if now - since > timeout and connection.transport:
                    connection.transport.abort()

    def _authorize(self, request: web.Request) -> None:
        if self._token:
            if not hmac.compare_digest(_presented(request.headers.get("Authorization", "")), self._token.encode()):
                raise Refusal(401, "unauthorized", "give the token as a Bearer token or as a Basic password")
        elif "Origin" in request.headers:
            # Any web page that the operator opens could otherwise call a service on loopback.
            raise Refusal(403, "forbidden", "calls from web pages need a service that has a token")


def _presented(header: str) -> bytes:
    scheme, _, credentials = header.encode(errors="surrogateescape").partition(b" ")
    if scheme.lower() == b"bearer":
        return credentials.strip()
    try:
        return b64decode(credentials).partition(b":")[2] if scheme.lower() == b"basic" else b""
    except ValueError:
        return b""
