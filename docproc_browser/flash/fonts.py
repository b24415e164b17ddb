"""Font tags: which character each glyph stands for, and how wide it is."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass, field

from docproc_browser.flash.limits import FormatError
from docproc_browser.flash.reader import FIRST_UNICODE_VERSION, Reader, decode

_MAX_OUTLINE_RECORDS = 500
_FIRST_DOUBLE_BYTE_CODE = 0x8140


@dataclass
class Font:
    name: str = ""
    shift_jis: bool = False
    unicode: bool = True
    em: int = 1024
    codes: Sequence[int] = ()
    advances: Sequence[int] = ()  # only fonts for editable text have them
    offsets: Sequence[int] = ()
    shapes: bytes = b""
    has_space: bool = False
    _widths: dict[int, float] = field(default_factory=dict)

    def character(self, glyph: int) -> str:
        code = self.codes[glyph] if glyph < len(self.codes) else 0
        if code == 0:
            return " "
        if self.unicode or code < 0x80 or 0xFF < code < _FIRST_DOUBLE_BYTE_CODE:
            return "" if 0xD800 <= code < 0xE000 else chr(code)
        data = code.to_bytes(2).lstrip(b"\0")
        return data.decode("cp932", "replace") if self.shift_jis else decode(data, FIRST_UNICODE_VERSION - 1)

    def width(self, glyph: int) -> float:
        """The room that the glyph takes by itself, in ems; 0 where the font does not tell."""
        if glyph < len(self.advances):
            return self.advances[glyph] / self.em
        if glyph not in self._widths:
            try:
                self._widths[glyph] = _outline_width(Reader(self.shapes, 0, self.offsets[glyph])) / self.em
            except (FormatError, IndexError):
                self._widths[glyph] = 0
        return self._widths[glyph]

    def read_glyphs(self, reader: Reader) -> None:
        """DefineFont, whose codes come in a DefineFontInfo."""
        self.shapes = reader.rest()
        self.offsets = _array(Reader(self.shapes, 0), "H", int.from_bytes(self.shapes[:2], "little") // 2)

    def read_info(self, reader: Reader, has_language: bool) -> None:
        """DefineFontInfo and DefineFontInfo2."""
        self._read_name(reader)
        flags = reader.u8()
        reader.take(has_language)
        self._set_encoding(reader.version, shift_jis=flags & 0x10, unicode=flags & 0x20)
        wide = flags & 0x01
        self._read_codes(reader, wide, reader.remaining // (2 if wide else 1))

    def read_complete(self, reader: Reader, em: int) -> None:
        """DefineFont2 and DefineFont3."""
        self.em = em
        flags, _language = reader.take(2)
        self._set_encoding(reader.version, shift_jis=flags & 0x40, unicode=flags & 0x20)
        self._read_name(reader)
        count = reader.u16()
        if count == 0:  # a device font, which may end here
            return
        start = reader.position
        *self.offsets, codes_offset = _array(reader, "I" if flags & 0x08 else "H", count + 1)
        reader.position = start
        self.shapes = reader.take(codes_offset)
        self._read_codes(reader, flags & 0x04, count)
        if flags & 0x80:
            reader.take(6)  # ascent, descent and leading
            self.advances = _array(reader, "H", count)

    def _read_name(self, reader: Reader) -> None:
        self.name = decode(reader.take(reader.u8()).rstrip(b"\0"), reader.version)

    def _set_encoding(self, version: int, shift_jis: int, unicode: int) -> None:
        # Version 7 reuses the Unicode flag for small text, but by then every code is Unicode.
        self.unicode = version >= FIRST_UNICODE_VERSION or bool(unicode)
        self.shift_jis = bool(shift_jis) and not self.unicode

    def _read_codes(self, reader: Reader, wide: int, count: int) -> None:
        self.codes = _array(reader, "H" if wide else "B", min(count, 0xFFFF))
        self.has_space = 0x20 in self.codes


def _array(reader: Reader, kind: str, count: int) -> tuple[int, ...]:
    layout = f"<{count}{kind}"
    return struct.unpack(layout, reader.take(struct.calcsize(layout)))


def _outline_width(reader: Reader) -> int:
    """The right edge of a glyph's SHAPE, plus as much bearing as it has on the left."""
    fill_bits, line_bits = reader.bits(4), reader.bits(4)
    x = 0
    xs = []
    for _ in range(_MAX_OUTLINE_RECORDS):
        if reader.bits(1):
            straight, count = reader.bits(1), reader.bits(4) + 2
            if not straight or reader.bits(1):
                for _point in range(1 if straight else 2):
                    x += reader.signed_bits(count)
                    reader.bits(count)
            elif reader.bits(1):  # vertical
                reader.bits(count)
            else:
                x += reader.signed_bits(count)
            xs.append(x)
        elif flags := reader.bits(5):
            if flags & 0x01:
                count = reader.bits(5)
                x = reader.signed_bits(count)
                reader.bits(count)
            reader.bits((flags & 0x06).bit_count() * fill_bits + (flags & 0x08).bit_count() * line_bits)
        else:
            return max(xs) + max(min(xs), 0) if xs else 0
    return 0
