"""Damage gives what can be read and a diagnostic. Limits stop the rest."""

import random
import tracemalloc
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docproc_browser.record.classify import is_swf
from tests.flash import avm2
from tests.flash.avm1 import get_url, jump, script
from tests.flash.swf import (
    SHOW_FRAME,
    Font,
    binary_data,
    button_2,
    do_action,
    edit_text,
    place,
    place_with_actions,
    read,
    sprite,
    swf,
    tag,
    u16,
    u32,
)
from tests.flash.test_avm1 import MENUS
from tests.flash.test_avm2 import navigate

FIRST, LAST = edit_text(1, "First"), edit_text(2, "Last")
NOISE = tag(21, random.Random(0).randbytes(100_000))


def problems(movie):
    return " ".join(f"{code}: {message}" for code, message in movie.problems)


def read_with_peak(data, **limits):
    tracemalloc.start()
    try:
        return read(data, **limits), tracemalloc.get_traced_memory()[1] >> 20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("signature", [b"FWS", b"CWS", b"ZWS"])
def test_a_cut_off_file(signature):
    movie = read(swf(FIRST, NOISE, LAST, signature=signature)[:50_000])
    assert (movie.lines, movie.metadata.width) == (["First"], 550)
    assert problems(movie) == f"flash_damaged: tag 21 at byte {len(swf(FIRST)) - 4} is cut off"


def test_every_cut_is_reported():
    data = swf(FIRST, sprite(3, do_action(get_url("a.html"))), LAST)
    assert all("cut off" in problems(read(data[:size])) for size in range(8, len(data) - 2))


def test_a_complete_file_without_its_end_tag_is_not_damaged():
    data = swf(FIRST)[:-2]
    assert read(data[:4] + u32(len(data)) + data[8:]).problems == []


def test_corrupt_compressed_data():
    plain, packer = swf(FIRST, LAST), zlib.compressobj()
    start = packer.compress(plain[8 : -len(LAST) - 4]) + packer.flush(zlib.Z_FULL_FLUSH)
    movie = read(b"C" + plain[1:8] + start + b"\xff" * 50)
    assert movie.lines == ["First"]
    assert "the compressed data is corrupt" in problems(movie)


@pytest.mark.parametrize(
    "bad", [tag(37, b"\x03"), tag(48, u16(5), b"\0\0\0\xff\xff"), tag(77, b"?"), tag(82, bytes(7))]
)
def test_a_bad_tag_costs_only_itself(bad):
    movie = read(swf(FIRST, bad, LAST))
    assert (movie.lines, [code for code, _ in movie.problems]) == (["First", "Last"], ["flash_damaged"])


@pytest.mark.parametrize("signature", [b"CWS", b"ZWS"])
def test_a_decompression_bomb(signature):
    movie, megabytes = read_with_peak(swf(FIRST, tag(21, bytes(20 << 20)), LAST, signature=signature), max_size=1)
    assert (movie.lines, megabytes < 6) == (["First"], True)
    assert problems(movie) == "flash_limit: larger than 1 MB (flash.max_size)"


def test_nested_movies_share_the_size_limit():
    inner = binary_data(swf(tag(21, bytes(600_000)), signature=b"CWS"))
    assert "larger than 1 MB" in problems(read(swf(inner, inner), max_size=1))


def test_endless_nesting():
    movie, clip = swf(LAST), b""
    for _ in range(1200):
        movie, clip = swf(binary_data(movie)), sprite(5, clip)
    assert "movies are nested more than 8 deep" in problems(read(movie))
    found = read(swf(clip, LAST))
    assert (found.lines, problems(found)) == (["Last"], "flash_limit: sprites are nested more than 8 deep")


def test_too_many_tags():
    movie = read(swf(FIRST, do_action(get_url("a.html")), SHOW_FRAME * 1_000_001))
    assert (movie.lines, len(movie.links)) == (["First"], 1)
    assert problems(movie) == "flash_limit: more than 1,000,000 tags and records"


def test_the_time_limit():
    movie = read(swf(FIRST * 100_000), timeout=0.01)
    assert problems(movie) == "cpu_backstop: reading took more than 0.01 s (flash.timeout)"


@pytest.mark.parametrize(
    "endless",
    [
        do_action(jump(-5)),
        script("while True: n += 1"),
        script("def f(): f(); f()\nf()"),
        script('s = "x"\nwhile True: s += s'),
        script("a = {}; a.__proto__ = a; a.b = a\nwhile True: a = a.b"),
        avm2.do_abc(spin="again:; label; jump again"),
    ],
)
def test_an_endless_script_does_not_hide_the_others(endless):
    movie, megabytes = read_with_peak(swf(endless, do_action(get_url("a.html"))))
    assert ([link.url for link in movie.links], megabytes < 20) == (["a.html"], True)
    assert "timeout" not in problems(movie)


def test_an_endless_source_of_links():
    movie = read(swf(script('n = 0\nwhile True: n += 1; getURL("p" + n)')))
    assert (len(movie.links), problems(movie)) == (1001, "flash_limit: a script loops more than 1,000 times")


FONT = Font("abc")
SAMPLES = [
    *(swf(script(source)) for source, _ in MENUS.values()),
    swf(FONT.define_with_info(), FONT.text(2, (0, 0, "ab c")), edit_text(3, b"\x95\x5c", "v"), place(2), version=5),
    swf(FONT.define(), button_2(4, get_url("javascript:open('a')")), place_with_actions(4, get_url("b"))),
    swf(edit_text(1, "<a href='a'>&#65;</a>", html=True), binary_data(swf(FIRST, signature=b"ZWS"))),
    swf(FIRST, sprite(3, place(1)), signature=b"CWS"),
    avm2.movie(
        constants={"A": "/"}, go=navigate("getlex A; getlocal 1; add"), a="this; pushstring a; callpropvoid go 1"
    ),
]


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(SAMPLES), st.lists(st.tuples(st.integers(0), st.integers(0, 3), st.binary(max_size=3)), max_size=6)
)
def test_mutated_files_never_raise_hang_or_use_much_memory(sample, edits):
    data = bytearray(sample)
    for position, length, replacement in edits:
        start = 3 + position % (len(data) - 3)
        data[start : start + length] = replacement
    if is_swf(data):
        movie, megabytes = read_with_peak(bytes(data), max_size=4)
        assert megabytes < 50
        assert "timeout" not in problems(movie)
        assert "\0" not in "".join([*movie.lines, *(link.url for link in movie.links)]).encode().decode()
