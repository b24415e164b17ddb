"""The HTTP client: one hop at a time, within limits of address, size, time and rate."""

import asyncio
import errno
import socket
import ssl
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property

import aiohttp
import certifi
from yarl import URL

from docproc_browser.config.allow_list import AllowList
from docproc_browser.config.sections.resources import ResourceSettings
from docproc_browser.network.cookies import parse_date
from docproc_browser.resources.bodies import decode_body
from docproc_browser.resources.messages import SAFE_METHODS, BodyError, FetchError, Request, Response, essence

_RETRY_STATUSES = (429, 502, 503, 504)
_FIRST_BACK_OFF = 0.2
_LONGEST_HEADER = 64 << 10
_IDLE_HOSTS = 1000
_MEDIA_TYPES = ("image/", "audio/", "video/", "font/", "application/font-", "application/x-font-")
_ACCEPT_ENCODING = "gzip, deflate, br, zstd"


@dataclass
class _Host:
    slots: asyncio.Semaphore
    users: int = 0
    next_start: float = 0.0


class Client:
    """All methods run on one event loop."""

    def __init__(self, settings: ResourceSettings) -> None:
        self._settings = settings
        self._allowed = AllowList(settings.allow_hosts)
        self._sessions: dict[bool, aiohttp.ClientSession] = {}
        self._hosts: dict[str, _Host] = {}

    async def download(self, request: Request, proxy: str | None) -> Response:
        """Raises FetchError, with a reason that never holds an address or a password."""
        try:
            url = URL(request.url, encoded=True)
            name = url.raw_host or ""
            if proxy and not self._allowed.may_have_host(name):
                raise FetchError("private_address")
            session = self._session(trusted=bool(proxy) or self._allowed.has_name(name))
            host = self._host(name)
            host.users += 1
            try:
                async with host.slots:
                    await self._wait_for_turn(host)
                    async with asyncio.timeout(self._settings.timeout):
                        return await self._attempts(session, host, request, url, proxy)
            finally:
                host.users -= 1
        except TimeoutError:
            raise FetchError("timeout") from None
        except BodyError as error:
            raise FetchError("too_large" if error.reason == "too_large" else "bad_response") from None
        except (aiohttp.ClientError, OSError, ValueError) as error:
            raise FetchError(_reason(error)) from None

    async def close(self) -> None:
        for session in self._sessions.values():
            await session.close()

    async def _attempts(
        self, session: aiohttp.ClientSession, host: _Host, request: Request, url: URL, proxy: str | None
    ) -> Response:
        deadline = time.monotonic() + self._settings.timeout
        for attempt in range(self._settings.retries if request.method in SAFE_METHODS else 0):
            pause = _FIRST_BACK_OFF * 2**attempt
            try:
                response = await self._attempt(session, request, url, proxy)
            except aiohttp.ClientConnectorError:
                raise
            except (aiohttp.ClientConnectionError, aiohttp.ClientPayloadError):
                pass
            else:
                pause = max(pause, _retry_after(response)) if response.status in _RETRY_STATUSES else 0
                if not pause or time.monotonic() + pause >= deadline:
                    return response
            await asyncio.sleep(pause)
            await self._wait_for_turn(host)
        return await self._attempt(session, request, url, proxy)

    async def _attempt(self, session: aiohttp.ClientSession, request: Request, url: URL, proxy: str | None) -> Response:
        limit = self._settings.max_response_size << 20
        async with session.request(
            request.method, url, headers=request.headers, data=request.body or None, proxy=proxy, allow_redirects=False
        ) as answer:
            headers = tuple((name.decode("latin-1"), _header_text(value)) for name, value in answer.raw_headers)
            body = bytearray()
            if request.method != "HEAD" and not _is_media(request, answer.headers.get("Content-Type", "")):
                if (answer.content_length or 0) > limit:
                    raise FetchError("too_large")
                async for chunk in answer.content.iter_any():
                    body += chunk
                    if len(body) > limit:
                        raise FetchError("too_large")
        headers = tuple(header for header in headers if header[0].lower() != "transfer-encoding")  # undone already
        headers, plain = decode_body(headers, bytes(body), limit)
        return Response(request.url, answer.status, headers, plain, date=f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}")

    async def _wait_for_turn(self, host: _Host) -> None:
        now = time.monotonic()
        start = max(now, host.next_start)
        host.next_start = start + 1 / self._settings.host_rate
        await asyncio.sleep(start - now)

    def _host(self, name: str) -> _Host:
        if name not in self._hosts:
            if len(self._hosts) > _IDLE_HOSTS:
                now = time.monotonic()
                self._hosts = {key: host for key, host in self._hosts.items() if host.users or host.next_start > now}
            self._hosts[name] = _Host(asyncio.Semaphore(self._settings.host_connections))
        return self._hosts[name]

    def _session(self, trusted: bool) -> aiohttp.ClientSession:
        """A proxy, or a host allowed by name, may have any address, so those have a pool of their own."""
        if trusted not in self._sessions:
            factory = None if trusted else self._checked_socket
            self._sessions[trusted] = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(limit=256, ssl=self._tls, socket_factory=factory),
                cookie_jar=aiohttp.DummyCookieJar(),
                headers={"Accept-Encoding": _ACCEPT_ENCODING},
                skip_auto_headers=("Content-Type",),
                timeout=aiohttp.ClientTimeout(),
                auto_decompress=False,
                max_line_size=_LONGEST_HEADER,
                max_field_size=_LONGEST_HEADER,
            )
        return self._sessions[trusted]

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        context = ssl.create_default_context()  # the system's authorities, or those of SSL_CERT_FILE
        if not context.get_ca_certs():
            context.load_verify_locations(certifi.where())
        return context

    def _checked_socket(self, info: aiohttp.AddrInfoType) -> socket.socket:
        """Called with the very address that will be connected to, so a name cannot resolve differently later."""
        family, kind, protocol, _, address = info
        if not self._allowed.has_address(str(address[0])):
            raise PermissionError(errno.EACCES, "private address")
        return socket.socket(family, kind, protocol)


def _header_text(value: bytes) -> str:
    try:
        return value.decode()
    except UnicodeDecodeError:
        return value.decode("latin-1")  # as warcio reads it back from a recording


def _is_media(request: Request, content_type: str) -> bool:
    media_type = essence(content_type)
    return request.destination != "movie" and media_type.startswith(_MEDIA_TYPES) and not media_type.endswith("+xml")


def _retry_after(response: Response) -> float:
    value = response.header("retry-after").strip()
    return float(value) if value.isdecimal() else (parse_date(value) or 0) - time.time()


def _reason(error: Exception) -> str:
    if isinstance(error, aiohttp.ClientProxyConnectionError | aiohttp.ClientHttpProxyError):
        return "proxy_failed"
    if isinstance(error, aiohttp.ClientSSLError):
        return "tls_failed"
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return "unknown_host"
    if isinstance(error, aiohttp.ClientConnectorError):
        return "private_address" if error.errno == errno.EACCES else "connection_failed"
    return "invalid_request" if isinstance(error, ValueError) else "bad_response"
