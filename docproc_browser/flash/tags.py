"""Walks a movie's tags and reads those that bear on text, links or metadata. Images and sound are never touched."""

from collections.abc import Callable
from functools import partial

from docproc_browser.flash import metadata
from docproc_browser.flash.container import HEADER_SIZE, unpack
from docproc_browser.flash.fonts import Font
from docproc_browser.flash.limits import MAX_NESTING, SCRIPT_RECORDS, Budget, FormatError
from docproc_browser.flash.model import ROOT, Definitions, EditText, Placement, Script, StaticText, TextRecord
from docproc_browser.flash.reader import Matrix, Reader
from docproc_browser.record.classify import is_swf

_END, _SHOW_FRAME, _PLACE_OBJECT_2, _DEFINE_SPRITE, _DEFINE_BINARY_DATA = 0, 1, 26, 39, 87
_MAX_HEADER_SIZE = 21
_KEY_PRESS_EVENT = 0x20000


def read_tags(data: memoryview, movie: Definitions, budget: Budget) -> None:
    body = unpack(data, budget)
    header = Reader(bytes(body[:_MAX_HEADER_SIZE]), movie.version)
    try:
        metadata.read_header(header, movie)
    except FormatError:
        budget.cut_off("the header")
        return
    stopped = _Timeline(ROOT, movie, budget).walk(body, header.position, len(body), 0)
    size = HEADER_SIZE + len(body)
    if not stopped and size < int.from_bytes(data[4:HEADER_SIZE], "little"):
        budget.cut_off(f"the file, at byte {size:,},")


class _Timeline:
    """Reads the tags of the main timeline or of a sprite."""

    def __init__(self, character: int, movie: Definitions, budget: Budget) -> None:
        self.character = character
        self.movie = movie
        self.budget = budget
        self.placements = movie.timelines.setdefault(character, [])
        self.frame = 0
        self.frame_scripts: list[Script] = []

    def walk(self, body: memoryview, position: int, end: int, depth: int) -> bool:
        """Returns whether it stopped in a tag, which is either End or one reported as cut off."""
        budget = self.budget
        while position + 2 <= end:
            start = position
            header = body[position] | body[position + 1] << 8
            code, size = header >> 6, header & 0x3F
            position += 2
            if size == 0x3F:
                size = int.from_bytes(body[position : position + 4], "little")
                position += 4
            if code == _END:
                return True
            budget.records -= 1  # without a call, because a sound track is thousands of tags
            if budget.records < 0:
                budget.count_records(0)
            stop = position + size
            if stop > end:
                budget.cut_off(f"tag {code} at byte {HEADER_SIZE + start:,}")
            if code == _SHOW_FRAME:
                self.frame += 1
                self.frame_scripts = []
            elif code in _HANDLERS:
                # Most tags of an animation only move what is already placed.
                if code != _PLACE_OBJECT_2 or (position < end and body[position] & 0xA2):
                    self._read(code, bytes(body[position : min(stop, end)]), start if stop <= end else None)
            elif code == _DEFINE_SPRITE:
                self._define_sprite(body, position, min(stop, end), depth)
            elif code == _DEFINE_BINARY_DATA and is_swf(data := body[position + 6 : min(stop, end)]):
                self.movie.nested.append(data)
            position = stop
        return position > end

    def _read(self, code: int, data: bytes, start: int | None) -> None:
        self.budget.count_records(len(data) // 64)  # for the tables in it
        try:
            _HANDLERS[code](self, Reader(data, self.movie.version))
        except FormatError as error:
            if start is not None:  # a tag that is cut off has been reported
                self.budget.damaged(f"tag {code} at byte {HEADER_SIZE + start:,}: {error}")

    def _define_sprite(self, body: memoryview, position: int, end: int, depth: int) -> None:
        if depth == MAX_NESTING:
            self.budget.limited(f"sprites are nested more than {MAX_NESTING} deep")
            return
        character = int.from_bytes(body[position : position + 2], "little")
        _Timeline(character, self.movie, self.budget).walk(body, position + 4, end, depth + 1)

    def place_object(self, reader: Reader) -> None:
        character, _depth = reader.u16(), reader.u16()
        self.placements.append(Placement(self.frame, character, reader.matrix()))

    def place_object_2(self, reader: Reader, extended: bool) -> None:
        flags = reader.u8()
        more = reader.u8() if extended else 0
        depth = reader.u16()
        # The specification also wants a class name for an image with a character id. Real files have none.
        if more & 0x08 or (more & 0x10 and not flags & 0x02):
            reader.string()
        character = reader.u16() if flags & 0x02 else None
        matrix = reader.matrix() if flags & 0x04 else Matrix()
        if flags & 0x08:
            reader.skip_color_transform()
        reader.take(2 if flags & 0x10 else 0)  # ratio
        name = reader.string() if flags & 0x20 else ""
        if character is not None:
            self.placements.append(Placement(self.frame, character, matrix, name))
        if flags & 0x80:
            reader.take(2 if flags & 0x40 else 0)  # clip depth
            if more & 0x01:
                reader.skip_filters()
            # Blend mode, bitmap caching, visibility and background colour.
            reader.take((more & 0x26).bit_count() + (4 if more & 0x40 else 0))
            self._clip_actions(reader, (depth, name))

    def _clip_actions(self, reader: Reader, instance: tuple[int, str]) -> None:
        read_events = reader.u32 if reader.version >= 6 else reader.u16
        reader.u16()
        read_events()
        while reader.remaining > 4 and (events := read_events()):
            code = reader.take(min(reader.u32(), reader.remaining))
            self._add_script(Script(code[1:] if events & _KEY_PRESS_EVENT else code, self.character, instance))

    def _add_script(self, script: Script) -> None:
        self.budget.count_records(SCRIPT_RECORDS)
        self.movie.scripts.append(script)

    def do_action(self, reader: Reader) -> None:
        script = Script(reader.rest(), self.character)
        self.frame_scripts.append(script)
        self._add_script(script)

    def do_init_action(self, reader: Reader) -> None:
        reader.u16()
        self._add_script(Script(reader.rest(), ROOT))

    def do_abc(self, reader: Reader, named: bool) -> None:
        if named:
            reader.u32()
            reader.string()
        self.movie.abc.append(reader.rest())

    def frame_label(self, reader: Reader) -> None:
        label = reader.string()
        self.movie.add_name("frame_labels", label)
        self.movie.labelled_scripts.setdefault(label.lower(), self.frame_scripts)

    def import_assets(self, reader: Reader) -> None:
        self.movie.imports.append(reader.string())

    def define_button(self, reader: Reader) -> None:
        character = reader.u16()
        self._button_records(reader, character, extended=False)
        self._add_script(Script(reader.rest(), character))

    def define_button_2(self, reader: Reader) -> None:
        character, _menu = reader.u16(), reader.u8()
        records = Reader(reader.data, reader.version, reader.position + 2)
        # Each offset counts from its own field. Reading them first keeps the links of a button with bad records.
        if offset := reader.u16():
            reader.take(offset - 2)
        while offset and reader.remaining:
            offset, _conditions = reader.u16(), reader.u16()
            code = reader.take(min(offset - 4, reader.remaining)) if offset else reader.rest()
            self._add_script(Script(code, character))
        self._button_records(records, character, extended=True)

    def _button_records(self, reader: Reader, button: int, extended: bool) -> None:
        self.movie.buttons.add(button)
        placements = self.movie.timelines.setdefault(button, [])
        while reader.remaining and (flags := reader.u8()):
            self.budget.count_records(1)
            character, _depth = reader.u16(), reader.u16()
            first_state = flags & -flags  # up, over, down or hit test: they follow each other like frames
            placements.append(Placement(first_state, character, reader.matrix()))
            if extended:
                reader.skip_color_transform()
                if reader.version >= 8:
                    if flags & 0x10:
                        reader.skip_filters()
                    reader.take(1 if flags & 0x20 else 0)  # blend mode

    def define_font(self, reader: Reader, read: Callable[[Font, Reader], None]) -> None:
        font = self.movie.fonts.setdefault(reader.u16(), Font())
        read(font, reader)

    def define_font_4(self, reader: Reader) -> None:
        reader.take(3)
        self.movie.add_name("fonts", reader.string())

    def define_text(self, reader: Reader, color_size: int) -> None:
        character = reader.u16()
        reader.size()
        text = self.movie.texts[character] = StaticText(reader.matrix(), [])
        index_bits, advance_bits = reader.take(2)
        font = height = x = y = 0
        while reader.remaining and (flags := reader.u8()):
            if flags & 0x80:
                font = reader.u16() if flags & 0x08 else font
                reader.take(color_size if flags & 0x04 else 0)
                x = reader.signed(2) if flags & 0x01 else x
                y = reader.signed(2) if flags & 0x02 else y
                height = reader.u16() if flags & 0x08 else height
            count = reader.u8() if flags & 0x80 else flags  # early files have glyph records without a style
            self.budget.count_records(count + 1)
            glyphs: list[tuple[int, int]] = []
            text.records.append(TextRecord(font, height, x, y, glyphs))
            for _ in range(count):
                glyphs.append((reader.bits(index_bits), reader.signed_bits(min(advance_bits, 32))))
                x += glyphs[-1][1]

    def define_edit_text(self, reader: Reader) -> None:
        character = reader.u16()
        reader.size()
        flags = int.from_bytes(reader.take(2))
        reader.take(2 if flags & 0x0100 else 0)  # font id
        if flags & 0x0080:
            reader.string()  # font class
        reader.take(sum(size for bits, size in _EDIT_TEXT_FIELDS if flags & bits))
        variable = reader.string()
        text = reader.string() if flags & 0x8000 else ""
        if not flags & 0x1000:  # a password is not shown
            self.movie.texts[character] = EditText(text, bool(flags & 0x0002), variable)


_EDIT_TEXT_FIELDS = ((0x0180, 2), (0x0400, 4), (0x0200, 2), (0x0020, 9))  # height, colour, length limit, layout

_Handler = Callable[[_Timeline, Reader], None]


def _describing(read: Callable[[Reader, Definitions], None]) -> _Handler:
    return lambda timeline, reader: read(reader, timeline.movie)


_HANDLERS: dict[int, _Handler] = {
    4: _Timeline.place_object,
    7: _Timeline.define_button,
    9: _describing(metadata.read_background),
    10: partial(_Timeline.define_font, read=Font.read_glyphs),
    11: partial(_Timeline.define_text, color_size=3),
    12: _Timeline.do_action,
    13: partial(_Timeline.define_font, read=partial(Font.read_info, has_language=False)),
    26: partial(_Timeline.place_object_2, extended=False),
    33: partial(_Timeline.define_text, color_size=4),
    34: _Timeline.define_button_2,
    37: _Timeline.define_edit_text,
    41: _describing(metadata.read_product),
    43: _Timeline.frame_label,
    48: partial(_Timeline.define_font, read=partial(Font.read_complete, em=1024)),
    56: _describing(metadata.read_symbols),  # ExportAssets
    57: _Timeline.import_assets,
    59: _Timeline.do_init_action,
    62: partial(_Timeline.define_font, read=partial(Font.read_info, has_language=True)),
    69: _describing(metadata.read_attributes),
    70: partial(_Timeline.place_object_2, extended=True),
    71: _Timeline.import_assets,
    72: partial(_Timeline.do_abc, named=False),
    75: partial(_Timeline.define_font, read=partial(Font.read_complete, em=20480)),
    76: _describing(metadata.read_symbols),  # SymbolClass
    77: _describing(metadata.read_xmp),
    82: partial(_Timeline.do_abc, named=True),
    86: _describing(metadata.read_scenes),
    91: _Timeline.define_font_4,
}
