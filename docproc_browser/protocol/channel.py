"""Messages between the supervisor and a renderer: a JSON array, and bytes beside it. Nothing is pickled."""

import struct
from collections.abc import Callable
from typing import Any

import orjson

MAX_FIELDS_BYTES = 32 << 20  # JSON can take twenty times its size once it is read
MAX_BODY_BYTES = 256 << 20

_HEAD = struct.Struct("<II")
_READ_BYTES = 1 << 16
_MOST_UNSENT_PARTS = 300


class ChannelError(Exception):
    """The other side has sent what is not a message, or has gone."""


class ClosedError(ChannelError):
    """The other side has gone."""


class LimitError(Exception):
    """The page needs more of the channel than it may have."""


class Channel:
    def __init__(self, read: Callable[[int], bytes], write: Callable[[bytes], object]) -> None:
        self._read, self._write = read, write
        self._buffer = bytearray()
        self._unsent: list[bytes] = []

    def send(self, message: list[Any], body: bytes = b"") -> None:
        self.post(message, body)
        self.flush()

    def ask(self, message: list[Any], body: bytes = b"") -> tuple[Any, bytes]:
        self.send(message, body)
        return self.receive()

    def post(self, message: list[Any], body: bytes = b"") -> None:
        """For what needs no answer: it may wait for the next `send`, since waking the other side is dear."""
        fields = orjson.dumps(message)
        if len(fields) > MAX_FIELDS_BYTES or len(body) > MAX_BODY_BYTES:
            raise LimitError(f"{(len(fields) + len(body)) >> 20} MB are too much to pass to or from the renderer")
        self._unsent += _HEAD.pack(len(fields), len(body)), fields, body
        if len(self._unsent) > _MOST_UNSENT_PARTS:
            self.flush()

    def receive(self) -> tuple[Any, bytes]:
        self._fill(_HEAD.size)
        fields_size, body_size = _HEAD.unpack_from(self._buffer)
        middle = _HEAD.size + fields_size
        end = middle + body_size
        if fields_size > MAX_FIELDS_BYTES or body_size > MAX_BODY_BYTES:
            raise ChannelError(f"a message of {end} bytes")
        self._fill(end)
        with memoryview(self._buffer) as view:
            fields, body = bytes(view[_HEAD.size : middle]), bytes(view[middle:end])
        del self._buffer[:end]
        try:
            return orjson.loads(fields), body
        except orjson.JSONDecodeError as error:
            raise ChannelError("a message that is not JSON") from error

    def flush(self) -> None:
        parts, self._unsent = self._unsent, []
        self._write(b"".join(parts))

    def _fill(self, size: int) -> None:
        while len(self._buffer) < size:
            data = self._read(max(_READ_BYTES, min(size - len(self._buffer), 1 << 20)))
            if not data:
                raise ClosedError
            self._buffer += data
