"""aiohttp's WebSocket client, for callers that block."""

import asyncio
import ssl
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

from aiohttp import ClientSession, ClientWebSocketResponse, WSMsgType

_CONNECT_SECONDS, _CLOSE_SECONDS = 5, 1
# Pings find an engine whose host froze or vanished without closing the connection. A pong may take half as long.
_PING_SECONDS = 16


class WebSocket:
    """A thread of its own listens all the time, so it knows when an idle connection is dropped."""

    def __init__(self, url: str, tls: ssl.SSLContext | None, headers: dict[str, str]) -> None:
        self.is_open = True
        self._incoming: SimpleQueue[bytes | Exception] = SimpleQueue()
        self._outgoing: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._thread = Thread(target=asyncio.run, args=[self._run(url, tls, headers)], daemon=True)
        self._thread.start()
        self.greeting = self.receive()

    def receive(self) -> bytes:
        """Raises what ended the connection."""
        if isinstance(received := self._incoming.get(), Exception):
            raise received
        return received

    def send(self, data: bytes | None) -> None:
        with suppress(RuntimeError):  # the loop has ended, and `receive` says why
            self._loop.call_soon_threadsafe(self._outgoing.put_nowait, data)

    def close(self) -> None:
        self.is_open = False
        self.send(None)
        self._thread.join(_CLOSE_SECONDS)

    async def _run(self, url: str, tls: ssl.SSLContext | None, headers: dict[str, str]) -> None:
        self._loop = asyncio.get_running_loop()
        try:
            async with (
                ClientSession(headers=headers) as session,
                asyncio.timeout(_CONNECT_SECONDS) as opening,
                session.ws_connect(url, ssl=tls or True, max_msg_size=0, heartbeat=_PING_SECONDS) as socket,
            ):
                writer = asyncio.create_task(self._write(socket))
                while (message := await socket.receive()).type == WSMsgType.BINARY:
                    opening.reschedule(None)
                    self._incoming.put(message.data)
                writer.cancel()
                raise ConnectionError(socket.exception() or "the connection was closed")
        except Exception as error:
            self.is_open = False
            self._incoming.put(error)

    async def _write(self, socket: ClientWebSocketResponse) -> None:
        with suppress(OSError):  # the reader meets it too
            while data := await self._outgoing.get():
                await socket.send_bytes(data)
        await socket.close()
