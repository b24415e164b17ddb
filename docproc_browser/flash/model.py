"""What the tags of one movie define, before text is laid out and scripts are followed."""

from dataclasses import dataclass, field
from typing import NamedTuple

from docproc_browser.flash.fonts import Font
from docproc_browser.flash.reader import Matrix
from docproc_browser.schemas.flash_pb2 import Flash

ROOT = -1  # stands for the main timeline among character ids


class TextRecord(NamedTuple):
    font: int
    height: int
    x: int
    y: int
    glyphs: list[tuple[int, int]]  # index and advance


class StaticText(NamedTuple):
    matrix: Matrix
    records: list[TextRecord]


class EditText(NamedTuple):
    text: str
    html: bool
    variable: str  # the script variable whose value it shows


class Placement(NamedTuple):
    frame: int
    character: int
    matrix: Matrix
    name: str = ""


class Script(NamedTuple):
    """A block of ActionScript 1 or 2."""

    code: bytes
    timeline: int  # the character id of the timeline or button that holds it
    instance: tuple[int, str] | None = None  # for clip actions: the clip's depth and name


@dataclass
class Definitions:
    version: int
    metadata: Flash
    fonts: dict[int, Font] = field(default_factory=dict)
    texts: dict[int, StaticText | EditText] = field(default_factory=dict)
    timelines: dict[int, list[Placement]] = field(default_factory=dict)  # the main one, sprites and buttons
    buttons: set[int] = field(default_factory=set)
    scripts: list[Script] = field(default_factory=list)
    labelled_scripts: dict[str, list[Script]] = field(default_factory=dict)  # by lower-case frame label
    abc: list[bytes] = field(default_factory=list)  # blocks of ActionScript 3
    imports: list[str] = field(default_factory=list)
    nested: list[memoryview] = field(default_factory=list)
    names: dict[str, dict[str, None]] = field(default_factory=dict)  # ordered sets, by field of the metadata

    def add_name(self, metadata_field: str, name: str) -> None:
        if name:
            self.names.setdefault(metadata_field, {})[name] = None
