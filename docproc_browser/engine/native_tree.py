"""The parsed nodes that no script has touched yet, and how they are described to JavaScript.

A description is a flat list in tree order, which web/dom/native-tree.js builds:

- "text"
- [name, attributes, 0, handle]: an element whose children follow, up to a 0. The parser keeps a handle to an element
  that it may add to.
- [name, attributes, id]: an element whose children stay here, unbuilt, until JavaScript asks for that id
- [name, attributes, -id]: an element whose children follow, and can still be written from here by that id
- [name, data], where the name starts with "#": a comment or a doctype
- a handle: the element that has it moves here
"""

from collections.abc import Callable, Container, Iterable, Iterator
from typing import Any

from selectolax.lexbor import LexborNode

Items = list[Any]

# With more subtrees than this, searching their parents is cheaper than a search for each.
_FEW_SUBTREES = 4


class Everything:
    def __contains__(self, _: object) -> bool:
        return True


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
        self.built: set[int] = set()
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
                    levels.append((contents[0].iter(include_text=True), Everything()))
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

    def children(self, number: int, wanted: Container[int] = ()) -> Items:
        node = self.nodes[number - 1]
        self.unbuilt.pop(node.mem_id, None)
        self.built.add(node.mem_id)
        return self.describe(node.iter(include_text=True), wanted)

    def reveal(self, selector: str, within: list[int] | None) -> Items:
        """Describes the way down to every match, in the whole document or in the given unbuilt subtrees."""
        if within is None:
            start, self._searched[selector] = self._searched.get(selector, 0), len(self.batches)
            roots = self.batches[start:]
        else:
            roots = _covering([self.nodes[number - 1] for number in within])
        matches = [match for root in roots for match in root.css(selector)]
        return self.paths_to(matches, Everything() if within is None else set(within))

    def reveal_id(self, name: str) -> Items:
        """The same for the elements that have this id."""
        for batch in self.batches[self._batches_indexed :]:
            for node in batch.css("[id]"):
                self._by_id.setdefault(node.id or "", []).append(node)
        self._batches_indexed = len(self.batches)
        return self.paths_to(self._by_id.pop(name, []), Everything())

    def paths_to(self, matches: list[LexborNode], allowed: Container[int]) -> Items:
        """Pairs of an unbuilt element's id and the description of its children."""
        wanted: set[int] = set()
        tops = []
        built, unbuilt = self.built, self.unbuilt
        for match in matches:
            if match.mem_id in built or match.mem_id in unbuilt:
                continue
            node = match.parent
            while node is not None and (address := node.mem_id) not in wanted and address not in built:
                wanted.add(address)
                if address in unbuilt:
                    tops.append(unbuilt[address])
                    break
                node = node.parent
        return [(number, self.children(number, wanted)) for number in tops if number in allowed]


def _covering(nodes: list[LexborNode]) -> list[LexborNode]:
    """A few nodes that have all of these among or below them."""
    while len(nodes) > _FEW_SUBTREES:
        parents = {parent.mem_id: parent for node in nodes for parent in [node.parent or node]}
        if parents.keys() == {node.mem_id for node in nodes}:
            break
        nodes = list(parents.values())
    return nodes


def _describe_leaf(node: LexborNode, tag: str | None) -> tuple[str, str]:
    markup = node.html or ""
    if tag == "-doctype":
        return "#doctype", markup[len("<!DOCTYPE ") : -1]
    return "#comment", markup[4:-3] if tag == "-comment" else markup[1:-1]
