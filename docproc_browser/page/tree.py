"""One parsed document and its text.

Python never walks the nodes. Markers go into the tree beside the elements that shape text, lexbor joins all text
nodes in one call, and string operations do the rest. Each marker starts with NUL, which no parsed text holds.
"""

import re
import threading
import weakref
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import chain, islice, pairwise, repeat
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from selectolax.lexbor import LexborNode

from docproc_browser.css.defaults import elements_with
from docproc_browser.native.lexbor.nodes import FIRST_UNLISTED_TAG, tag_ids
from docproc_browser.native.lexbor.parser import CpuBackstopError, MarkupLimitError, parse_html, return_free_memory

_PREFORMATTED_TAGS = elements_with("white-space", "pre pre-wrap")
_BLOCK_TAGS = elements_with("display", "block list-item table table-caption table-row") - _PREFORMATTED_TAGS
# Markers on these would change nothing, or are placed by other means.
_UNMARKED = "html head body frameset frame area base basefont link meta param template text foreignObject"
_BLOCKS = " ".join(sorted(_BLOCK_TAGS.difference(_UNMARKED.split())))
_PREFORMATTED = " ".join(sorted(_PREFORMATTED_TAGS))
# What the last two hold is for browsers without scripts or frames.
_NEVER_SHOWN = " ".join([*sorted(elements_with("display", "none").difference(_UNMARKED.split())), "noscript", "iframe"])
HIDDEN_ATTRIBUTE = "data-docproc-hidden"
FRAME_ATTRIBUTE = "data-docproc-frame"

_BLOCK, _LINE_BREAK, _CELL, _SPACE = "\0b", "\0n", "\0c", "\0s"
# These come in pairs: (never shown), <hidden by CSS> and [preformatted]. #3; stands for frame 3.
_STRUCTURE = re.compile(r"\0([()<>\[\]]|#\d+;)")
_ANY_MARKER = re.compile(r"\0(?:#\d+;|&[lg]t;|.)")
_BLOCK_EDGES = re.compile(r"\n?(?:\0b)+")
_AS_SPACES = bytes.maketrans(b"\t\n\v\f\r", b"     ")
_LARGE_BYTES = 4 << 20
_NODES = ("html", "root", "_by_tag", "_marked")
_MAX_LABEL = 1000
_MAX_LABEL_NODES = 100

_large = threading.local()


class FramePlace(NamedTuple):
    """Where a frame's text belongs."""

    number: int
    shown: bool


class Tree:
    def __init__(self, markup: str | bytes, *, scripting: bool = True, flatten: bool = True) -> None:
        self.data = markup if isinstance(markup, bytes) else markup.encode(errors="replace")  # UTF-8
        self._scripting, self._flatten = scripting, flatten
        self._passages: dict[bool, list[str | FramePlace]] = {}
        self._parse()

    def _parse(self) -> None:
        if len(self.data) > _LARGE_BYTES:
            release_large_tree()
            return_free_memory()
            _large.tree = weakref.ref(self)
        self.html, self._deep = parse_html(self.data, scripting=self._scripting, flatten=self._flatten)
        assert self.html.root
        self.root = self.html.root
        self._marked = False
        # One traversal, sorted in C, is cheaper than a single selector list and answers every later question.
        # No question is about <span>, which is half of many pages' elements.
        nodes = self.root.css(":not(span)")
        self._by_tag: defaultdict[int, list[LexborNode]] = defaultdict(list)
        _exhaust(map(list.append, map(self._by_tag.__getitem__, map(attrgetter("tag_id"), nodes)), nodes))

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name not in _NODES:
                raise AttributeError(name)
            self._parse()
            return getattr(self, name)

    def elements(self, names: str) -> list[LexborNode]:
        """The elements with these space-separated standard HTML names, name by name."""
        assert "span" not in names, "a tree does not list those"
        return list(chain.from_iterable(map(self._by_tag.get, tag_ids(names), repeat(()))))

    @property
    def size(self) -> int:
        return len(self.root.css("*"))

    @property
    def unlisted_elements(self) -> list[LexborNode]:
        """Custom elements, and others whose names no standard has."""
        return [node for tag, nodes in self._by_tag.items() if tag >= FIRST_UNLISTED_TAG for node in nodes]

    def having(self, attribute: str) -> list[LexborNode]:
        return self.html.css("[{}]".format("".join(f"\\{ord(character):x} " for character in attribute)))

    def comments(self) -> list[str]:
        return [
            node.comment_content or "" for node in (self.root.parent or self.root).traverse() if node.is_comment_node
        ]

    @cached_property
    def foreign_elements(self) -> list[LexborNode]:
        """The elements inside <svg>, most of which `elements` does not know by name."""
        seen: dict[int, LexborNode] = {}
        for svg in self.elements("svg"):
            if svg.mem_id not in seen:
                seen.update((node.mem_id, node) for node in svg.traverse())
        return list(seen.values())

    @cached_property
    def alternatives(self) -> "Tree | None":
        """What is offered to browsers without scripts, frames or plug-ins, which the parser leaves as plain text."""
        markup = "".join(node.text() for node in self.elements("noscript noframes noembed"))
        return tree_within_limits(_ANY_MARKER.sub("", markup), scripting=False) if "<" in markup else None

    @cached_property
    def without_scripting(self) -> "Tree":
        """The document as a browser shows it when scripts are off."""
        return (tree_within_limits(self.data, scripting=False) if self.elements("noscript") else None) or self

    def serialized(self) -> str:
        """The markup with every tag that the parser implied."""
        return _ANY_MARKER.sub("", self.html.html or "")

    def title(self, *, svg: bool = False) -> str:
        titles = self.elements("title")
        if titles and not svg:
            foreign = {node.mem_id for node in self.foreign_elements}
            titles = [title for title in titles if title.mem_id not in foreign]
        return _collapsed(_ANY_MARKER.sub("", titles[0].text()).encode()).decode() if titles else ""

    def passages(self, drop_hidden: bool = False) -> list[str | FramePlace]:
        """The text in reading order, a line a block, with the places of frames between its stretches."""
        if drop_hidden not in self._passages:
            self._mark()
            self._passages[drop_hidden] = list(_passages(self.root.text(), drop_hidden))
        return self._passages[drop_hidden]

    def text(self, drop_hidden: bool = False) -> str:
        return _joined(self.passages(drop_hidden))

    def text_of(self, element: LexborNode) -> str:
        self._mark()
        return _joined(_passages(element.text(), drop_hidden=False))

    def labels(self, elements: list[LexborNode]) -> list[str]:
        """Each element's text on one line, cut to a length that suits a link."""
        self._mark()
        # Nested elements repeat each other's text, so a deep tree could make reading them whole quadratic.
        texts = map(_leading_text if self._deep else LexborNode.text, elements)
        return [" ".join((_unmarked(text) if "\0" in text else text)[:_MAX_LABEL].split()) for text in texts]

    def _mark(self) -> None:
        """Markers stand outside their elements, so selectors match as before."""
        if self._marked:
            return
        self._marked = True
        blocks, hidden = self.elements(_BLOCKS), self.elements(_NEVER_SHOWN)
        if not self._scripting:
            hidden = [node for node in hidden if node.tag != "noscript"]
        for node in self.foreign_elements:
            if node.tag == "text":
                blocks.append(node)
            elif node.tag == "metadata":
                hidden.append(node)
        if HIDDEN_ATTRIBUTE.encode() in self.data:
            for node in self.having(HIDDEN_ATTRIBUTE):
                _surround(
                    list(node.iter(include_text=True)) if node.mem_id == self.root.mem_id else [node], "\0<", "\0>"
                )
        for node in self.elements("frame iframe object embed"):
            number = node.attrs.get(FRAME_ATTRIBUTE) or ""
            if number.isascii() and number.isdigit() and len(number) < 10:
                node.insert_before(f"\0#{number};")
        _surround(blocks, _BLOCK, _BLOCK)
        _surround(hidden, "\0(", "\0)")
        _surround(self.elements(_PREFORMATTED), "\0[", "\0]")
        _surround(self.elements("button"), _SPACE, _SPACE)
        _insert(LexborNode.insert_after, _touching(self.elements("a")), _SPACE)  # a menu that only CSS spaces out
        _insert(LexborNode.insert_before, self.elements("br"), _LINE_BREAK)
        _insert(LexborNode.insert_before, self.elements("td th"), _CELL)


def release_large_tree() -> None:
    """Nodes take twenty times their markup, so a thread holds those of one large tree. Others parse again on use."""
    if tree := getattr(_large, "tree", lambda: None)():
        for name in (*_NODES, "foreign_elements"):
            vars(tree).pop(name, None)


def tree_within_limits(markup: str | bytes, *, scripting: bool = True) -> Tree | None:
    """For markup that a record can do without."""
    try:
        return Tree(markup, scripting=scripting)
    except CpuBackstopError:
        raise  # the result must not depend on the clock unless it says so
    except MarkupLimitError:
        return None


def _exhaust(calls: Iterable[object]) -> None:
    deque(calls, maxlen=0)


def _insert(method: Callable[[LexborNode, bytes], None], nodes: list[LexborNode], marker: str) -> None:
    _exhaust(map(method, nodes, repeat(marker.encode())))


def _surround(nodes: list[LexborNode], before: str, after: str) -> None:
    if nodes:
        _insert(LexborNode.insert_before, nodes, before)
        _insert(LexborNode.insert_after, nodes, after)


def _touching(elements: list[LexborNode]) -> list[LexborNode]:
    """Those that the next of them follows with nothing shown between."""
    return [one for one, other in pairwise(elements) if _next_shown(one) == other.mem_id]


def _next_shown(node: LexborNode) -> int | None:
    after = node.next
    while after is not None and after.tag in ("-comment", "template", None):  # None is a processing instruction's
        after = after.next
    return None if after is None else after.mem_id


def _passages(marked: str, drop_hidden: bool) -> Iterator[str | FramePlace]:
    """Reads marked text."""
    pieces = _STRUCTURE.split(marked)
    run = [pieces[0]]
    hidden = preformatted = 0
    for marker, piece in zip(pieces[1::2], pieces[2::2], strict=True):
        if marker in "()" or (marker in "<>" and drop_hidden):
            hidden += 1 if marker in "(<" else -1
        elif marker not in "<>":
            if text := (_kept if preformatted else _flowed)("".join(run)):
                yield text
            run = []
            if marker in "[]":
                preformatted += 1 if marker == "[" else -1
            else:
                yield FramePlace(int(marker[1:-1]), shown=not hidden)
        if not hidden:
            run.append(piece)
    if text := _flowed("".join(run)):
        yield text


def _collapsed(data: bytes) -> bytes:
    """As bytes, so that only ASCII white space collapses and no-break spaces stay."""
    return b" ".join(filter(None, map(bytes.strip, data.translate(_AS_SPACES).split(b"  "))))


def _flowed(marked: str) -> str:
    """Works on bytes, in which a search for NUL is several times quicker."""
    data = _collapsed(marked.encode().replace(_SPACE.encode(), b" "))
    if _CELL.encode() in data:
        data = data.replace(_CELL.encode(), b"\t").replace(b" \t", b"\t").replace(b"\t ", b"\t")
    lines = data.replace(_LINE_BREAK.encode(), b"\n").replace(_BLOCK.encode(), b"\n").decode().split("\n")
    return "\n".join(filter(None, map(str.strip, lines)))


def _kept(marked: str) -> str:
    text = _BLOCK_EDGES.sub("\n", marked) if _BLOCK in marked else marked
    return text.replace(_LINE_BREAK, "\n").replace(_CELL, "\t").replace(_SPACE, "").rstrip().lstrip("\n")


def _joined(passages: Iterable[str | FramePlace]) -> str:
    return "\n".join(passage for passage in passages if isinstance(passage, str))


def _unmarked(marked: str) -> str:
    return _joined(_passages(marked, drop_hidden=False))


def _leading_text(element: LexborNode) -> str:
    nodes = islice(element.traverse(include_text=True), _MAX_LABEL_NODES)
    return "".join(node.text_content or "" for node in nodes)
