"""Parses one HTML document up to each script, as document.write needs, and tells JavaScript what is new.

JavaScript owns the tree. After each stretch of parsing, all that is complete moves out of lexbor's document into a
batch that never changes again, so whatever the open elements hold next time is new.
https://html.spec.whatwg.org/multipage/parsing.html#scripts-that-modify-the-page-as-it-is-being-parsed
"""

import re
from collections import deque
from dataclasses import dataclass
from typing import Any, NamedTuple

from selectolax.lexbor import LexborNode

from docproc_browser.native.lexbor.nodes import is_quirks, move, parent_of
from docproc_browser.native.lexbor.stream import StreamParser
from docproc_browser.renderer.parsing.active_elements import IN_DOCUMENTS
from docproc_browser.renderer.parsing.ancestry import with_ancestors
from docproc_browser.renderer.parsing.native_tree import Items, NativeTree, attributes_of

_SCRIPT_END = re.compile(rb"</script[^>]{0,256}>", re.IGNORECASE)
_SPLIT_SCRIPT_END = re.compile(rb"[/script\s]{0,16}>", re.IGNORECASE)
_FORMATTING = {"a", "b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong", "tt", "u"}


@dataclass(slots=True)
class _Input:
    data: bytes
    position: int = 0


class _Open(NamedTuple):
    handle: int
    node: LexborNode
    parent: int


class HtmlParser:
    def __init__(self, markup: bytes | None) -> None:
        """Without markup, the input is what scripts write until `finish`."""
        self.tree = NativeTree()
        self._stream = StreamParser()
        self._document = self._stream.document
        self._served = _Input(markup or b"")
        self._inputs = [deque([self._served])]  # one queue for each level of nested script
        self._ends_with_input = markup is not None
        self._fed_before = 0  # up to the end of the last script, where no tag was half read
        self._line, self._line_position = 1, 0
        self._open = {self._document.mem_id: _Open(1, self._document, 0)}
        self._handles = 1
        self._root_attributes: dict[int, int] = {}
        self.tree.built.add(self._document.mem_id)

    def write(self, level: int, text: str) -> None:
        """Inserts text at the insertion point of the script that runs at this level."""
        while len(self._inputs) > level + 1:
            rest = self._inputs.pop()
            self._inputs[-1].extendleft(reversed(rest))
        while len(self._inputs) <= level:
            self._inputs.append(deque())
        if text:
            self._inputs[level].append(_Input(text.encode()))

    def finish(self) -> None:
        self._ends_with_input = True

    def advance(self, level: int, also_active: str) -> list[Any]:
        """Parses this level's input up to the end of a script.

        Returns the changes, that script's handle, its last line, whether the document ended, and quirks mode.
        """
        script = self._parse_to_script(self._inputs[level])
        ended = not script and level == 0 and self._ends_with_input
        if ended:
            self._stream.guard.end()
        changes = self._synchronise(script, also_active, ended) if ended or not self._stream.is_in_template() else []
        self._fed_before = len(self._stream.fed) if script else self._fed_before
        self._line += self._served.data.count(b"\n", self._line_position, self._served.position)
        self._line_position = self._served.position
        return [changes, self._open[script].handle if script else 0, self._line, ended, is_quirks(self._document)]

    def close(self) -> None:
        self._stream.close()

    def _feed(self, source: _Input, end: int) -> None:
        self._stream.feed(source.data[source.position : end])
        source.position = end

    def _parse_to_script(self, queue: deque[_Input]) -> int:
        while queue:
            source = queue[0]
            split = source.position == 0 and self._stream.open_script() and _SPLIT_SCRIPT_END.match(source.data)
            found = split or _SCRIPT_END.search(source.data, source.position)
            if not found:
                self._feed(queue.popleft(), len(source.data))
                continue
            # The parser alone knows whether this ends a script, or stands in a comment or an attribute.
            self._feed(source, found.end() - 1)
            script = self._stream.open_script()
            self._feed(source, found.end())
            if script and script != self._stream.open_script() and not self._stream.is_in_template():
                return script
        return 0

    def _synchronise(self, script: int, also_active: str, ended: bool) -> list[Any]:
        self._stream.guard.parking.close_all()  # or else each script would cost as much as all that is still open
        before, stack = self._open, [] if ended else self._stream.open_elements()
        # Later markup can add to the head and the body after their end tags.
        roots = [node.mem_id for node in self._document.css("html>head,html>body")] if len(stack) == 1 else []
        staying = with_ancestors([*stack, *roots, script, self._document.mem_id], set())
        moved = {address for address, known in before.items() if parent_of(address) != known.parent}
        active = self._active_elements(also_active)
        root = [child.mem_id for child in self._document.iter() if child.tag == "html"]  # so that the body is built
        wanted = with_ancestors([*root, *moved, *map(parent_of, active)], staying | before.keys())
        self._open = {address: known for address, known in before.items() if address in staying}

        def handle_of(node: LexborNode) -> int:
            address = node.mem_id
            if address in before:
                return -before[address].handle
            if address not in staying:
                return 0
            self._handles += 1
            self._open[address] = _Open(self._handles, node, 0)
            return self._handles

        changes: list[Any] = []
        for address, (handle, node, _) in before.items():
            if address in moved and not parent_of(address):
                changes.append(("remove", handle))
                continue
            run: list[LexborNode] = []
            kind = "wrap" if address in moved and _was_rewrapped(node) else "insert"
            for child in node.iter(include_text=True):
                if child.mem_id not in before or child.mem_id in moved:
                    run.append(child)
                elif run:  # foster parenting puts nodes before an open table
                    items = self.tree.describe(run, wanted, handle_of)
                    changes.append((kind, handle, items, before[child.mem_id].handle))
                    run = []
            if run:
                changes.append((kind, handle, self.tree.describe(run, wanted, handle_of), 0))
            changes += self._merged_attributes(handle, node)
        self._set_aside(before | self._open, ended)
        return changes

    def _active_elements(self, also_active: str) -> list[int]:
        is_piecemeal = len(self._stream.fed) - self._fed_before > 2  # scripts are writing, and may cut a tag in two
        markup = None if is_piecemeal else b"".join(self._stream.fed[self._fed_before :])
        return IN_DOCUMENTS.below(self._document, markup, also_active)

    def _merged_attributes(self, handle: int, node: LexborNode) -> Items:
        """A second <html> or <body> tag adds its attributes to the first."""
        if node.tag not in ("html", "body"):
            return []
        attributes = attributes_of(node)
        known, self._root_attributes[handle] = self._root_attributes.get(handle, 0), len(attributes)
        return [("attributes", handle, attributes)] if len(attributes) > known else []

    def _set_aside(self, parents: dict[int, _Open], ended: bool) -> None:
        if ended:
            self.tree.batches.append(self._document)
            return
        batch = self._stream.owner.create_node("div")
        holds_unbuilt = False
        for known in parents.values():
            for child in known.node.iter(include_text=True):
                if (address := child.mem_id) not in self._open:
                    holds_unbuilt = holds_unbuilt or child.first_child is not None
                    move(address, batch.mem_id)
        for address, known in self._open.items():
            self._open[address] = known._replace(parent=parent_of(address))
        if holds_unbuilt:
            self.tree.built.add(batch.mem_id)
            self.tree.batches.append(batch)


def _was_rewrapped(node: LexborNode) -> bool:
    """Whether the adoption agency gave this block's children to a copy of a misnested formatting element."""
    first = node.first_child
    return first is not None and first.tag in _FORMATTING and node.tag not in _FORMATTING and node.tag != "span"
