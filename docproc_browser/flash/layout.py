"""Turns glyphs at positions into words and lines, and puts a movie's texts in reading order."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median_low
from typing import NamedTuple

from docproc_browser.flash.fonts import Font
from docproc_browser.flash.limits import Budget
from docproc_browser.flash.model import ROOT, Definitions, EditText, Placement, StaticText, TextRecord
from docproc_browser.flash.reader import Matrix

# Distances in ems.
_WORD_GAP = 0.18  # a space is 0.22 to 0.33 wide in common faces
_PHRASE_GAP = 0.8  # separate texts that are closer than this continue each other
_LINE_GAP = 0.6  # more than a superscript is raised
_FIRST_IDEOGRAPH = "\u2e80"  # from here on, scripts do without spaces
_MAX_WRAPPERS = 4


@dataclass
class _Line:
    text: str
    left: float
    right: float
    baseline: float
    em: float

    def moved(self, matrix: Matrix) -> "_Line":
        left, right = (matrix.x + matrix.scale_x * x for x in (self.left, self.right))
        return _Line(self.text, left, right, matrix.y + matrix.scale_y * self.baseline, abs(matrix.scale_y) * self.em)

    def is_level_with(self, other: "_Line") -> bool:
        return abs(other.baseline - self.baseline) <= _LINE_GAP * max(self.em, other.em)

    def gap_to(self, other: "_Line") -> float:
        return (other.left - self.right) / (max(self.em, other.em) or 1)


class _Item(NamedTuple):
    y: float
    x: float
    content: _Line | int  # a text of one line, or any other character's id


def texts_in_order(movie: Definitions, budget: Budget) -> Iterator[EditText]:
    """Every text: frame by frame and from top to bottom, then what only scripts could put on the stage."""
    stage = _Stage(movie, budget)
    seen: set[int] = set()
    pending: list[str | int] = [*reversed(movie.texts), *reversed(movie.timelines), ROOT]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            yield EditText(item, False, "")
        elif item not in seen and item not in stage.shown:
            seen.add(item)
            text = movie.texts.get(item)
            if isinstance(text, EditText):
                yield text
            elif text:
                pending.append("\n".join(line.text for line in stage.lines(item)))
            else:
                pending += reversed(list(stage.contents(item)))


class _Stage:
    def __init__(self, movie: Definitions, budget: Budget) -> None:
        self.movie = movie
        self.budget = budget
        self.shown: set[int] = set()  # texts of one line, and the symbols that wrap them
        self._lines: dict[int, list[_Line]] = {}

    def contents(self, timeline: int) -> Iterator[str | int]:
        for _frame, placements in groupby(self.movie.timelines.get(timeline, ()), lambda placement: placement.frame):
            items = sorted(map(self._item, placements), key=lambda item: item[:2])
            for are_lines, group in groupby(items, lambda item: isinstance(item.content, _Line)):
                contents = [item.content for item in group]
                if are_lines:
                    yield from _phrases([line for line in contents if isinstance(line, _Line)])
                else:
                    yield from (character for character in contents if isinstance(character, int))

    def _item(self, placement: Placement) -> _Item:
        """Looks through symbols that only wrap a text, as each letter of an animated heading is wrapped."""
        character, matrix = placement.character, placement.matrix
        path = [character]
        while len(inner := self.movie.timelines.get(character, [])) == 1 and len(path) <= _MAX_WRAPPERS:
            if character in self.movie.buttons:
                break
            character, matrix = inner[0].character, matrix.apply(inner[0].matrix)
            path.append(character)
        if len(lines := self.lines(character)) != 1:
            return _Item(placement.matrix.y, placement.matrix.x, placement.character)
        self.shown.update(path)
        line = lines[0].moved(matrix)
        self.budget.keep(len(line.text) // 8)  # repeats are dropped, but only after they are joined
        return _Item(line.baseline - line.em, line.left, line)

    def lines(self, character: int) -> list[_Line]:
        text = self.movie.texts.get(character)
        if not isinstance(text, StaticText):
            return []
        if character not in self._lines:
            rows: list[list[_Line]] = []
            for record in text.records:
                if record.glyphs and record.font in self.movie.fonts:
                    run = _run(record, self.movie.fonts[record.font], self.budget)
                    if not rows or not rows[-1][-1].is_level_with(run):
                        rows.append([])
                    rows[-1].append(run)
            self._lines[character] = [_joined(row).moved(text.matrix) for row in rows]
        return self._lines[character]


def _run(record: TextRecord, font: Font, budget: Budget) -> _Line:
    characters = [font.character(index) for index, _ in record.glyphs]
    right = record.x + sum(advance for _, advance in record.glyphs)
    if not font.has_space and record.height:
        # A space is then extra advance on the glyph before it, beyond the letter spacing that all of them have.
        extras = []
        for index, advance in record.glyphs:
            budget.check_time()
            width = font.width(index)
            extras.append(advance / record.height - width if width else 0)
        spacing = max(median_low(extras), 0)
        for position, extra in enumerate(extras):
            if extra - spacing > _WORD_GAP and characters[position] < _FIRST_IDEOGRAPH:
                characters[position] += " "
    return _Line("".join(characters), record.x, right, record.y, record.height)


def _joined(runs: list[_Line]) -> _Line:
    parts = [runs[0].text]
    for before, run in pairwise(runs):
        gap = before.gap_to(run)
        parts.append(" " + run.text if gap > _WORD_GAP or gap < -1 else run.text)
    return _Line("".join(parts), runs[0].left, runs[-1].right, runs[0].baseline, runs[0].em)


def _phrases(lines: list[_Line]) -> Iterator[str]:
    """Joins texts that stand side by side. Breaking a text apart, to animate it, makes one of every letter."""
    rows: list[list[_Line]] = []
    for line in lines:
        if not rows or not rows[-1][0].is_level_with(line):
            rows.append([])
        rows[-1].append(line)
    for row in rows:
        row.sort(key=lambda line: line.left)
        phrase = row[:1]
        for line in row[1:]:
            last = phrase[-1]
            overlaps = line.left < (last.left + last.right) / 2
            if overlaps and line.text == last.text:  # a shadow or an outline
                continue
            if overlaps or not -_WORD_GAP * 2 < last.gap_to(line) < _PHRASE_GAP:
                yield _joined(phrase).text
                phrase = []
            phrase.append(line)
        yield _joined(phrase).text
