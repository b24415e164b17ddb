"""The basic data types of the SWF specification, read from a bounded stretch of bytes."""

import struct
from typing import NamedTuple

from docproc_browser.flash.limits import FormatError

FIRST_UNICODE_VERSION = 6


class Matrix(NamedTuple):
    """The scale and translation of a transform. Text is laid out without rotation and skew."""

    scale_x: float = 1.0
    scale_y: float = 1.0
    x: float = 0.0
    y: float = 0.0

    def apply(self, inner: "Matrix") -> "Matrix":
        return Matrix(
            self.scale_x * inner.scale_x,
            self.scale_y * inner.scale_y,
            self.x + self.scale_x * inner.x,
            self.y + self.scale_y * inner.y,
        )


def decode(data: bytes, version: int) -> str:
    """Before version 6, bytes outside ASCII stay escaped until the whole movie can say what its encoding is."""
    if version < FIRST_UNICODE_VERSION:
        return data.decode("ascii", "surrogateescape")
    return data.decode("utf-8", "replace")


class Reader:
    """Raises FormatError at the end of its data. Reading whole bytes drops what is left of a bit field."""

    def __init__(self, data: bytes, version: int, position: int = 0) -> None:
        self.data = data
        self.version = version
        self.position = position
        self._bits = 0
        self._bit_count = 0

    @property
    def remaining(self) -> int:
        return len(self.data) - self.position

    def align(self) -> None:
        self._bit_count = 0

    def take(self, size: int) -> bytes:
        start = self.position
        if size < 0 or start + size > len(self.data):
            raise FormatError("it ends too early")
        self.position = start + size
        self._bit_count = 0
        return self.data[start : self.position]

    def rest(self) -> bytes:
        return self.take(self.remaining)

    def u8(self) -> int:
        return self.take(1)[0]

    def u16(self) -> int:
        return int.from_bytes(self.take(2), "little")

    def u32(self) -> int:
        return int.from_bytes(self.take(4), "little")

    def signed(self, size: int) -> int:
        return int.from_bytes(self.take(size), "little", signed=True)

    def double(self) -> float:
        return float(struct.unpack("<d", self.take(8))[0])

    def varint(self) -> int:
        value = 0
        for shift in (0, 7, 14, 21, 28):
            byte = self.take(1)[0]
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                break
        return value & 0xFFFFFFFF

    def string(self) -> str:
        """Up to a zero byte, which some writers leave out at the end of a tag."""
        if self.remaining <= 0:
            raise FormatError("it ends too early")
        end = self.data.find(0, self.position)
        size = self.remaining if end < 0 else end + 1 - self.position
        return decode(self.take(size).rstrip(b"\0"), self.version)

    def bits(self, count: int) -> int:
        value, available = self._bits, self._bit_count
        value &= (1 << available) - 1
        if available < count:
            size = (count - available + 7) >> 3
            value = value << (size * 8) | int.from_bytes(self.take(size))
            available += size * 8
        self._bits, self._bit_count = value, available - count
        return value >> self._bit_count

    def signed_bits(self, count: int) -> int:
        value = self.bits(count)
        return value - (1 << count) if count and value >> (count - 1) else value

    def size(self) -> tuple[int, int]:
        """The width and height of a RECT, in twips."""
        self.align()
        count = self.bits(5)
        left, right, top, bottom = (self.signed_bits(count) for _ in range(4))
        return right - left, bottom - top

    def matrix(self) -> Matrix:
        self.align()
        scale_x, scale_y = self._pair() if self.bits(1) else (65536, 65536)
        if self.bits(1):
            self._pair()
        return Matrix(scale_x / 65536, scale_y / 65536, *self._pair())

    def skip_color_transform(self) -> None:
        self.align()
        terms = self.bits(1) + self.bits(1)
        self.bits(self.bits(4) * 4 * terms)

    def skip_filters(self) -> None:
        for _ in range(self.u8()):
            kind = self.u8()
            if kind in (4, 7):  # gradient glow and gradient bevel
                self.take(self.u8() * 5 + 19)
            elif kind == 5:  # convolution
                self.take(self.u8() * self.u8() * 4 + 13)
            elif kind in _FILTER_SIZES:
                self.take(_FILTER_SIZES[kind])
            else:
                raise FormatError(f"unknown filter {kind}")

    def _pair(self) -> tuple[int, int]:
        count = self.bits(5)
        return self.signed_bits(count), self.signed_bits(count)


_FILTER_SIZES = {0: 23, 1: 9, 2: 15, 3: 27, 6: 80}  # drop shadow, blur, glow, bevel, colour matrix
