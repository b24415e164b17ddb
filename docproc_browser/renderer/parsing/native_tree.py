"""The parsed nodes that no script has touched yet, and how they are described to JavaScript.

A description is a flat list in tree order, which web/dom/native-tree.js builds:

- "text"
- [name, attributes, 0, handle]: an element whose children follow, up to a 0. The parser keeps a handle to an element
  that it may add to.
- [name, attributes, id]: an element whose children stay here, unbuilt, until JavaScript asks for that id
- [name, attributes, -id]: an element whose children follow, and can still be written from here by that id
- [name, attributes, id, 0]: a sparse element. Only the children that a search has reached follow; the rest stay here
- [name, data], where the name starts with "#": a comment or a doctype
- a handle: the element that has it moves here
- null: the next of the children that were reached while their parent was sparse
"""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from typing import Any

from selectolax.lexbor import LexborNode

from docproc_browser.renderer.parsing.ancestry import find_within, with_ancestors

Items = list[Any]

_NONE: Mapping[int, bool] = {}
EVERYTHING = range(1 << 64)  # holds every address


def attributes_of(node: LexborNode) -> dict[str, Any]:
    attributes = node.attributes
    if None in attributes.values():
        return {name: value or "" for name, value in attributes.items()}
    return attributes


class NativeTree:
    def __init__(self, lasts: bool = True) -> None:
        self._lasts = lasts
        self.batches: list[LexborNode] = []  # each holds what one stretch of parsing completed
        self.nodes: list[LexborNode] = []  # by id - 1
        self.unbuilt: dict[int, int] = {}  # address: id
        self.sparse: set[int] = set()  # the ids among those that have some children built
        self.built: set[int] = set()
        self.fragments: list[LexborNode] = []  # the batches that came from innerHTML and its relatives
        self._searched: dict[str, int] = {}  # selector: how many batches
        self._by_id: dict[str, list[LexborNode]] = {}
        self._batches_indexed = 0

    def describe(
        self,
        nodes: Iterable[LexborNode],
        wanted: Container[int],
        handle_of: Callable[[LexborNode], int] | None = None,
    ) -> Items:
        """`wanted` holds the elements whose children are needed now. A negative handle is an element that moves."""
        items: Items = []
        levels: list[tuple[Iterator[LexborNode], Container[int]]] = [(iter(nodes), wanted)]
        while True:
            siblings, wanted = levels[-1]
            for node in siblings:
                tag = node.tag
                if tag == "-text":
                    items.append(node.text_content)
                elif tag is None or tag[0] == "-":
                    items.append(_describe_leaf(node, tag))
                elif tag == "template" and (contents := node.template_fragments()):
                    items.append((tag, attributes_of(node), 0, 0))
                    levels.append((contents[0].iter(include_text=True), EVERYTHING))
                    break
                elif (address := node.mem_id) in wanted:
                    handle = handle_of(node) if handle_of else 0
                    if handle < 0:
                        items.append(-handle)
                        continue
                    self.built.add(address)
                    if handle_of or not self._lasts:
                        items.append((tag, attributes_of(node), 0, handle))
                    else:
                        self.nodes.append(node)
                        items.append((tag, attributes_of(node), -len(self.nodes)))
                    levels.append((node.iter(include_text=True), wanted))
                    break
                else:
                    self.nodes.append(node)
                    self.unbuilt[address] = number = len(self.nodes)
                    items.append((tag, attributes_of(node), number))
            else:
                levels.pop()
                if not levels:
                    return items
                items.append(0)

    def children(self, number: int, wanted: Container[int] = (), reached: Mapping[int, bool] = _NONE) -> Items:
        """All of an element's children. Below those that are `reached` comes the way down to what a search found."""
        node = self.nodes[number - 1]
        self.unbuilt.pop(node.mem_id, None)
        self.built.add(node.mem_id)
        if number not in self.sparse and not reached:
            return self.describe(node.iter(include_text=True), wanted)
        self.sparse.discard(number)
        items: Items = []
        for run, child in self._runs(node, reached):
            items += self.describe(run, wanted)
            if child:
                has_object = child.mem_id in self.unbuilt or child.mem_id in self.built
                items += [None] if has_object else self._describe_reached([child], reached)
        return items

    def markup_between(self, number: int) -> list[str]:
        """What stands before, between and after a sparse element's built children."""
        return ["".join([node.html or "" for node in run]) for run, _ in self._runs(self.nodes[number - 1], ())]

    def add_fragment(self, holder: LexborNode, active: list[int]) -> Items:
        """Describes the holder's children, and keeps all that leads to no active element."""
        self.batches.append(holder)
        self.fragments.append(holder)
        return self.describe(holder.iter(include_text=True), with_ancestors(active, set()), lambda _: 0)

    def reveal(self, selector: str, within: list[int] | None) -> Items:
        """Describes the way down to every match, in the whole document or below the elements with these ids."""
        if within is not None:
            return self.paths_to(find_within([self.nodes[number - 1] for number in within], selector))
        start, self._searched[selector] = self._searched.get(selector, 0), len(self.batches)
        return self.paths_to([match for batch in self.batches[start:] for match in batch.css(selector)])

    def reveal_id(self, name: str) -> Items:
        """The same for the elements that have this id, in any case."""
        for batch in self.batches[self._batches_indexed :]:
            for node in batch.css("[id]"):
                self._by_id.setdefault((node.id or "").lower(), []).append(node)
        self._batches_indexed = len(self.batches)
        return self.paths_to(self._by_id.pop(name.lower(), []))

    def paths_to(self, matches: list[LexborNode]) -> Items:
        """Triples of an unbuilt element's id, a description of its children, and whether it is of only some.

        An element is sparse only once: the next search that needs another of its children builds them all.
        """
        reached: dict[int, bool] = {}  # address: whether it leads further
        tops = []
        built, unbuilt = self.built, self.unbuilt
        for match in matches:
            if (address := match.mem_id) in built or address in unbuilt or address in reached:
                continue
            reached[address] = False
            node = match.parent
            while node is not None and not reached.get(address := node.mem_id) and address not in built:
                reached[address] = True
                if address in unbuilt:
                    tops.append(unbuilt[address])
                    break
                node = node.parent
        return [self._path_from(number, reached) for number in tops]

    def _path_from(self, number: int, reached: dict[int, bool]) -> tuple[int, Items, bool]:
        if number in self.sparse:
            return number, self.children(number, (), reached), False
        self.sparse.add(number)
        return number, self._describe_reached(self.nodes[number - 1].iter(), reached), True

    def _describe_reached(self, nodes: Iterable[LexborNode], reached: Mapping[int, bool]) -> Items:
        items: Items = []
        levels = [iter(nodes)]
        while True:
            for node in levels[-1]:
                if (address := node.mem_id) in reached:
                    self.nodes.append(node)
                    self.unbuilt[address] = number = len(self.nodes)
                    if reached[address]:
                        self.sparse.add(number)
                        items.append((node.tag, attributes_of(node), number, 0))
                        levels.append(node.iter())
                        break
                    items.append((node.tag, attributes_of(node), number))
            else:
                levels.pop()
                if not levels:
                    return items
                items.append(0)

    def _runs(
        self, parent: LexborNode, reached: Container[int]
    ) -> Iterator[tuple[list[LexborNode], LexborNode | None]]:
        """Each child that is built or `reached`, with the others before it; then the rest."""
        built, unbuilt = self.built, self.unbuilt
        run: list[LexborNode] = []
        for child in parent.iter(include_text=True):
            if (address := child.mem_id) in unbuilt or address in built or address in reached:
                yield run, child
                run = []
            else:
                run.append(child)
        yield run, None


def _describe_leaf(node: LexborNode, tag: str | None) -> tuple[str, str]:
    markup = node.html or ""
    if tag == "-doctype":
        return "#doctype", markup[len("<!DOCTYPE ") : -1]
    return "#comment", markup[4:-3] if tag == "-comment" else markup[1:-1]
