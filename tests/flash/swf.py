"""Assembles SWF files."""

import lzma
import struct
import zlib

from docproc_browser.config.sections.flash import FlashSettings
from docproc_browser.flash.movie import read_movie

EM = 200  # the height of static text, in twips
ADVANCE = 120


def read(data, url="", flash_vars="", **settings):
    return read_movie(data, FlashSettings(**settings), url, flash_vars)


def urls(movie):
    assert movie.problems == []
    return {link.url for link in movie.links}


def u16(*values):
    return struct.pack(f"<{len(values)}H", *values)


def u32(value):
    return struct.pack("<I", value)


def string(text):
    return (text if isinstance(text, bytes) else text.encode()) + b"\0"


def bits(*fields):
    """Packs (width, value) pairs."""
    digits = "".join(f"{value & (1 << width) - 1:0{width}b}" for width, value in fields)
    digits += "0" * (-len(digits) % 8)
    return bytes(int(digits[start : start + 8], 2) for start in range(0, len(digits), 8))


def rect(width=11000, height=8000):
    return bits((5, 20), (20, 0), (20, width), (20, 0), (20, height))


def matrix(x=0, y=0):
    return bits((1, 0), (1, 0), (5, 20), (20, x), (20, y))


def tag(code, *parts):
    data = b"".join(parts)
    return (u16(code << 6 | len(data)) if len(data) < 63 else u16(code << 6 | 63) + u32(len(data))) + data


SHOW_FRAME, END = tag(1), tag(0)


def swf(*tags, version=8, signature=b"FWS"):
    body = rect() + u16(24 << 8, 1) + b"".join(tags) + SHOW_FRAME + END
    header = signature + bytes([version]) + u32(len(body) + 8)
    if signature == b"ZWS":
        packed = lzma.compress(body, lzma.FORMAT_ALONE, preset=0)
        return header + u32(len(packed) - 13) + packed[:5] + packed[13:]
    return header + (zlib.compress(body) if signature == b"CWS" else body)


def sprite(character, *tags):
    return tag(39, u16(character, 1), *tags, SHOW_FRAME, END)


def binary_data(data):
    return tag(87, u16(900), u32(0), data)


def do_action(code):
    return tag(12, code, b"\0")


def label(name):
    return tag(43, string(name))


def place(character, x=0, y=0, name="", depth=1):
    return tag(26, bytes([0x26 if name else 0x06]), u16(depth, character), matrix(x, y), string(name) if name else b"")


def place_with_actions(character, code, name="clip", version=8, key=None, filters=b""):
    events = u32 if version >= 6 else u16
    flags = events(0x20000 if key else 0x0800)
    record = (key or b"") + code + b"\0"
    actions = u16(0) + flags + flags + u32(len(record)) + record + events(0)
    color = bits((1, 1), (1, 0), (4, 9), (9, 1), (9, 2), (9, 3), (9, 4))
    fields = u16(1, character) + matrix() + color + string(name)
    return tag(70, b"\xae\x03", fields, filters, b"\x03", actions) if filters else tag(26, b"\xae", fields, actions)


def button(character, code, face=0):
    return tag(7, u16(character), b"\x0f", u16(face, 1), matrix(), b"\0", code, b"\0")


def button_2(character, *codes, faces=(0,)):
    records = b"".join(bytes([1 << state]) + u16(face, 1) + matrix() + b"\0" for state, face in enumerate(faces))
    actions = [u16(0 if code is codes[-1] else len(code) + 5, 8) + code + b"\0" for code in codes]
    return tag(34, u16(character), b"\0", u16(len(records) + 3 if codes else 0), records, b"\0", *actions)


def edit_text(character, text, variable="", html=False, password=False):
    flags = 0x8520 | (0x0002 if html else 0) | (0x1000 if password else 0)
    return tag(37, u16(character), rect(), flags.to_bytes(2), u16(1, EM), bytes(13), string(variable), string(text))


def _outline(left, right):
    move = (1, 0), (5, 0b00011), (5, 12), (12, left), (12, 0), (1, 1)
    across = (2, 0b11), (4, 10), (2, 0b00), (12, right - left)
    curve = (2, 0b10), (4, 10), (12, 0), (12, -300), (12, left - right), (12, -300)
    return bits((4, 1), (4, 0), *move, *across, *curve, (6, 0))


class Font:
    """Every glyph is ADVANCE wide at the height EM."""

    def __init__(self, characters, encoding="utf-16-be", character=1):
        self.character = character
        self.glyphs = sorted(set(characters))
        self.codes = u16(*(int.from_bytes(glyph.encode(encoding)) for glyph in self.glyphs))

    def _shapes(self, extra_offsets):
        shape, count = _outline(50, 1024 * ADVANCE // EM - 50), len(self.glyphs)
        start = 2 * (count + extra_offsets)
        return u16(*(start + index * len(shape) for index in range(count + extra_offsets))) + shape * count

    def define(self, flags=0, layout=False, name=b"Sans"):
        count = len(self.glyphs)
        metrics = u16(0, 0, 0, *[1024 * ADVANCE // EM] * count) + rect() * count + u16(0) if layout else b""
        head = bytes([flags | 0x04 | (0x80 if layout else 0), 0, len(name)]) + name
        return tag(48, u16(self.character), head, u16(count), self._shapes(1), self.codes, metrics)

    def define_with_info(self, flags=0):
        info = tag(13, u16(self.character), b"\x04Sans", bytes([flags | 0x01]), self.codes)
        return tag(10, u16(self.character), self._shapes(0)) + info

    def text(self, character, *records, spacing=0):
        """Each record is (x, y, text). A space that the font lacks widens the glyph before it."""
        data = b""
        for x, y, text in records:
            entries = []
            for letter in text:
                if letter in self.glyphs:
                    entries.append([self.glyphs.index(letter), ADVANCE + spacing])
                else:
                    entries[-1][1] += EM // 4 + spacing
            style = b"\x8f" + u16(self.character) + bytes(3) + struct.pack("<hhH", x, y, EM)
            fields = [field for index, advance in entries for field in ((8, index), (10, advance))]
            data += style + bytes([len(entries)]) + bits(*fields)
        return tag(11, u16(character), rect(), matrix(), b"\x08\x0a", data, b"\0")
