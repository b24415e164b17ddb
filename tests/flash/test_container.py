"""Signatures, compression, nesting and metadata."""

import struct

import pytest

from docproc_browser.record.classify import is_swf
from tests.flash import avm2
from tests.flash.avm1 import get_url
from tests.flash.swf import (
    Font,
    binary_data,
    do_action,
    edit_text,
    label,
    read,
    sprite,
    string,
    swf,
    tag,
    u16,
    u32,
    urls,
)


@pytest.mark.parametrize("version", [1, 5, 9, 10, 13, 32, 50])
@pytest.mark.parametrize(("signature", "compression"), [(b"FWS", "none"), (b"CWS", "zlib"), (b"ZWS", "lzma")])
def test_every_container(signature, compression, version):
    data = swf(edit_text(1, "Welcome"), version=version, signature=signature)
    movie = read(data)
    found = movie.metadata
    assert is_swf(data)
    assert (found.version, found.compression, movie.lines, movie.problems) == (version, compression, ["Welcome"], [])
    assert (found.width, found.height, found.frame_rate, found.frame_count) == (550, 400, 24, 1)


@pytest.mark.parametrize("data", [b"", b"FWS", b"FWS is the Fish and Wildlife Service", b"CWS\nnotes", b"GIF89a\0\0\0"])
def test_what_is_not_a_movie(data):
    assert not is_swf(data)


def test_a_wrong_length_or_checksum_does_not_matter():
    data = swf(edit_text(1, "Welcome"), signature=b"CWS")
    movie = read(data[:4] + u32(12) + data[8:-4] + b"oops")
    assert (movie.lines, movie.problems) == (["Welcome"], [])


def test_sprites_and_nested_movies_are_read():
    inner = swf(edit_text(1, "Inner"), sprite(2, do_action(get_url("inner.html"))), signature=b"CWS", version=6)
    movie = read(swf(edit_text(1, "Outer"), binary_data(inner), binary_data(b"not a movie"), version=9))
    assert (movie.lines, urls(movie), movie.metadata.version) == (["Outer", "Inner"], {"inner.html"}, 9)


def test_names_and_attributes():
    metadata = read(
        swf(
            tag(69, u32(0x11)),
            tag(9, b"\x00\x80\xff"),
            tag(86, b"\x02\x00Intro\0\x05Main\0\x01\x00start\0"),
            label("start"),
            sprite(5, label("over")),
            tag(56, u16(1, 5), string("MenuItem")),
            tag(76, u16(1, 0), string("site.Main")),
            Font("a").define(name=b"Frutiger\0"),
            tag(91, u16(7), b"\0", string("Myriad")),
        )
    ).metadata
    assert metadata.attributes == ["use_network", "has_metadata"]
    assert metadata.background == "#0080ff"
    assert (metadata.scenes, metadata.frame_labels) == (["Intro", "Main"], ["start", "over"])
    assert (metadata.symbols, sorted(metadata.fonts)) == (["MenuItem", "site.Main"], ["Frutiger", "Myriad"])


def test_product_info():
    product = read(swf(tag(41, struct.pack("<IIBBQQ", 3, 0, 4, 6, 23201, 1_300_000_000_000)))).metadata.product
    assert (product.name, product.edition, product.version) == ("Adobe Flex", "Developer", "4.6.23201")
    assert product.compiled == "2011-03-13T07:06:40Z"


def test_actionscript_version():
    code, package = do_action(get_url("a.html")), tag(56, u16(1, 5), string("__Packages.Menu"))
    movies = swf(), swf(code), swf(code, package), avm2.movie()
    assert [read(data).metadata.actionscript_version for data in movies] == [0, 1, 2, 3]


def xmp(properties, attributes="", prologue=""):
    markup = f"""{prologue}<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description
        xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:xap="http://ns.adobe.com/xap/1.0/" {attributes}>
        {properties}</rdf:Description></rdf:RDF>"""
    return read(swf(tag(77, string(markup)))).metadata.xmp


def test_xmp_in_each_of_its_forms():
    found = xmp(
        """<dc:title><rdf:Alt><rdf:li xml:lang="de">Laden</rdf:li><rdf:li xml:lang="x-default">Shop</rdf:li></rdf:Alt>
        </dc:title><dc:description>Tea &amp; cups</dc:description>
        <dc:creator><rdf:Seq><rdf:li>Studio A</rdf:li><rdf:li>Studio B</rdf:li></rdf:Seq></dc:creator>
        <xap:ModifyDate>2009-02-01</xap:ModifyDate>""",
        'xap:CreatorTool="Adobe Flash CS4" xap:CreateDate="2009-01-01"',
    )
    assert (found.title, found.description, found.creator) == ("Shop", "Tea & cups", "Studio A, Studio B")
    assert (found.creator_tool, found.created, found.modified) == ("Adobe Flash CS4", "2009-01-01", "2009-02-01")


def test_xmp_reads_no_files(tmp_path):
    (secret := tmp_path / "secret").write_text("secret")
    prologue = f'<!DOCTYPE r [<!ENTITY e SYSTEM "{secret.as_uri()}">]>'
    assert xmp("<dc:title>Shop&e;</dc:title>", prologue=prologue).title == "Shop"
