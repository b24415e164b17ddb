"""Compares reading a large movie, mostly images and sound, with only decompressing it. The aim is a ratio under 2."""

import argparse
import random
import struct
import sys
import time
import zlib
from collections.abc import Callable

from docproc_browser.config.sections.flash import FlashSettings
from docproc_browser.flash.movie import read_movie

MAX_RATIO = 2
_SOUND_BLOCK = 836  # two MP3 frames at 128 kbit/s
_IMAGE = 100_000


def _tag(code: int, data: bytes = b"") -> bytes:
    return struct.pack("<HI", code << 6 | 63, len(data)) + data


def build(megabytes: int) -> tuple[bytes, int]:
    """A slide show with a sound track, and its number of slides. Each has a picture, a caption and a link."""
    generator = random.Random(0)

    def media(size: int) -> bytes:
        # JPEG and MP3 shrink by a few percent. Wholly random bytes would be stored, and only copied back.
        return generator.randbytes(size).translate(bytes(range(192)) + bytes(range(64)))

    body = bytearray(b"\0\0\x18\1\0")
    slides = 0
    while len(body) < megabytes << 20:
        slides += 1
        character = struct.pack("<H", slides)
        body += _tag(21, struct.pack("<H", 30_000 + slides) + media(_IMAGE))
        body += _tag(37, character + b"\0\x80\0\0" + b"Slide %d\0" % slides)
        body += _tag(26, b"\x06\1\0" + character + b"\0")
        address = b"slide%d.html\0\0" % slides
        body += _tag(12, struct.pack("<BH", 0x83, len(address)) + address + b"\0")
        for _frame in range(_IMAGE // _SOUND_BLOCK):
            body += _tag(19, media(_SOUND_BLOCK)) + _tag(1)
    body += _tag(0)
    return b"CWS\x08" + struct.pack("<I", len(body) + 8) + zlib.compress(body), slides


def _milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=20)
    parser.add_argument("--repeats", type=int, default=5)
    args = parser.parse_args()
    data, slides = build(args.megabytes)
    settings = FlashSettings(max_size=args.megabytes + 1)
    movie = read_movie(data, settings)
    if movie.problems or not len(movie.lines) == len(movie.links) == slides:
        sys.exit(f"the movie was not read whole: {movie.problems}")
    compressed = data[8:]
    floor = min(_milliseconds(lambda: zlib.decompress(compressed)) for _ in range(args.repeats))
    reading = min(_milliseconds(lambda: read_movie(data, settings)) for _ in range(args.repeats))
    print(f"{args.megabytes} MB: decompressing {floor:.0f} ms, reading {reading:.0f} ms, ratio {reading / floor:.2f}")
    return int(reading > MAX_RATIO * floor)


if __name__ == "__main__":
    sys.exit(main())
