"""Static text, text fields and encodings."""

import pytest

from tests.flash.avm1 import SET_VARIABLE, get_url, push
from tests.flash.swf import (
    ADVANCE,
    EM,
    SHOW_FRAME,
    Font,
    button_2,
    do_action,
    edit_text,
    label,
    place,
    read,
    sprite,
    swf,
    urls,
)

LETTERS = "abcdefghijklmnopqrstuvwxyz"
FONT, SPACELESS = Font(LETTERS + " "), Font(LETTERS)


def lines(*tags, version=8):
    movie = read(swf(*tags, version=version))
    assert movie.problems == []
    return movie.lines


def test_records_join_into_words_and_lines():
    records = (0, 0, "wel"), (3 * ADVANCE, 0, "come"), (8 * ADVANCE, 0, "home"), (0, EM, "second line")
    assert lines(FONT.define(), FONT.text(2, *records)) == ["welcome home", "second line"]


def test_a_superscript_stays_on_its_line():
    assert lines(FONT.define(), FONT.text(2, (0, 0, "brand"), (5 * ADVANCE, -EM // 3, "tm"))) == ["brandtm"]


@pytest.mark.parametrize("spacing", [0, 80])
@pytest.mark.parametrize("font", [SPACELESS.define(), SPACELESS.define(layout=True), SPACELESS.define_with_info()])
def test_a_font_without_a_space_glyph(font, spacing):
    assert lines(font, SPACELESS.text(2, (0, 0, "about our firm"), spacing=spacing)) == ["about our firm"]


def test_a_heading_broken_into_letters_with_shadows():
    glyphs = [
        FONT.text(ord(letter), (0, 0, letter)) + sprite(ord(letter) + 200, place(ord(letter))) for letter in "helotr"
    ]
    letters = [
        place(ord(letter) + 200, index * ADVANCE + shadow, shadow)
        for shadow in (20, 0)
        for index, letter in enumerate("hello there")
        if letter != " "
    ]
    assert lines(FONT.define(), *glyphs, *reversed(letters)) == ["hello there"]


def test_order_is_by_frame_then_from_the_top_then_what_is_not_placed():
    texts = [FONT.text(number, (0, 0, word)) for number, word in enumerate(["unplaced", "later", "low", "right"], 2)]
    stage = place(4, 0, 2000), place(5, 3000, 0), place(7), place(6, 0, -900), SHOW_FRAME, place(3, 0, -5000)
    found = lines(FONT.define(), *texts, edit_text(6, "field"), FONT.text(7, (0, 0, "left")), *stage)
    assert found == ["field", "left", "right", "low", "later", "unplaced"]


def test_a_button_gives_its_label_once():
    faces = FONT.text(2, (0, 0, "home")), FONT.text(3, (0, 0, "home"))
    assert lines(FONT.define(), *faces, button_2(4, faces=(2, 3, 2)), place(4)) == ["home"]


def test_a_symbol_that_holds_itself():
    assert lines(edit_text(3, "once"), sprite(2, place(2), place(3)), sprite(4, place(4)), place(2), place(4)) == [
        "once"
    ]


@pytest.mark.parametrize("text", ["Добро пожаловать", "会社案内", "Ελληνικά", "שלום"])
def test_unicode_text(text):
    font = Font(text)
    assert lines(font.define(), font.text(2, (0, 0, text)), edit_text(3, text + "!")) == [text, text + "!"]


@pytest.mark.parametrize("with_info", [False, True])
def test_a_shift_jis_font_declares_the_encoding(with_info):
    font = Font("表示ｿA", "cp932")
    definition = font.define_with_info(0x10) if with_info else font.define(0x40)
    field = edit_text(3, "能".encode("cp932"))
    assert lines(definition, font.text(2, (0, 0, "表示ｿA")), field, version=5) == ["表示ｿA", "能"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("ようこそ、ホームページへ。表示できます", "cp932"),
        ("Café “Müller” – 5 €", "cp1252"),
        ("Über uns", "cp1252"),
        ("Добро пожаловать на наш сайт", "cp1251"),
    ],
)
def test_strings_before_version_6_are_in_the_authors_encoding(text, encoding):
    data, font = text.encode(encoding), Font(text, encoding)
    assigned = do_action(push("news", data + b"!") + SET_VARIABLE + get_url(data + b".html"))
    static = font.define(0x10), font.text(2, (0, 0, text))
    movie = read(swf(*static, edit_text(3, data + b"?", "news"), label(data), assigned, version=4))
    assert movie.lines == [text, text + "?", text + "!"]
    assert (movie.metadata.frame_labels, urls(movie)) == ([text], {text + ".html"})


def test_flash_vars_stay_unicode_in_an_old_movie():
    data = swf(edit_text(1, "Über uns".encode("cp1252"), "title"), version=5)
    assert read(data, flash_vars="title=%E4%BC%9A%E7%A4%BE").lines == ["Über uns", "会社"]


def test_plain_fields_keep_their_brackets_and_passwords_are_left_out():
    assert lines(edit_text(1, "a <b> &amp;\rnext"), edit_text(2, "hunter2", password=True)) == ["a <b> &amp;", "next"]


def test_html_fields_give_text_anchors_and_images():
    markup = (
        '<P ALIGN="LEFT"><FONT SIZE="12">Te<B>a</B> &amp; <A HREF="cups.php?a=1&amp;b=2" TARGET="">fine <I>cups</I></A>'
        "</FONT></P><p>1 &lt; 2<br/>&#233;&#x41;<img src='pot.jpg'> <a href='asfunction:_root.open,pots.html'>pots</a>"
        "<a href='asfunction:close'></a><a href='event:next'></a><a href=''></a></p>"
    )
    movie = read(swf(edit_text(1, markup, html=True)))
    assert movie.lines == ["Tea & fine cups", "1 < 2", "éA pots"]
    assert [(link.url, link.navigates, link.text) for link in movie.links] == [
        ("cups.php?a=1&b=2", True, "fine cups"),
        ("pot.jpg", False, ""),
        ("pots.html", True, "pots"),
    ]
