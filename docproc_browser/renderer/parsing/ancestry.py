"""Walks up lexbor's trees."""

from collections import defaultdict

from selectolax.lexbor import LexborNode

from docproc_browser.native.lexbor.nodes import parent_of

# With more subtrees than this, searching their common ancestor is cheaper than a search for each.
_FEW_SUBTREES = 8


def with_ancestors(addresses: list[int], found: set[int]) -> set[int]:
    for address in addresses:
        found.add(address)
        while address and (address := parent_of(address)) not in found:
            found.add(address)
    return found - {0}


def find_within(roots: list[LexborNode], selector: str) -> list[LexborNode]:
    """The matches among and below the roots, in any order and perhaps more than once."""
    if len(roots) <= _FEW_SUBTREES:
        return [match for root in roots for match in root.css(selector)]
    is_inside = {root.mem_id: True for root in roots}
    matches = [match for top in _common_ancestors(roots) for match in top.css(selector)]
    return [match for match in matches if _inherit(is_inside, match)]


def _common_ancestors(nodes: list[LexborNode]) -> list[LexborNode]:
    """For each tree that they are in, the lowest node that has all of them among or below it."""
    on_the_way: defaultdict[int, list[LexborNode]] = defaultdict(list)  # by their parent's address, or 0
    seen: set[int] = set()
    for start in nodes:
        node: LexborNode | None = start
        while node is not None and node.mem_id not in seen:
            seen.add(node.mem_id)
            child, node = node, node.parent
            on_the_way[0 if node is None else node.mem_id].append(child)
    given = {node.mem_id for node in nodes}
    tops = []
    for top in on_the_way[0]:
        while top.mem_id not in given and len(below := on_the_way[top.mem_id]) == 1:
            top = below[0]
        tops.append(top)
    return tops


def _inherit(known: dict[int, bool], start: LexborNode) -> bool:
    """The nearest known ancestor's value, which all on the way to it then have too."""
    path = []
    node: LexborNode | None = start
    while node is not None and node.mem_id not in known:
        path.append(node.mem_id)
        node = node.parent
    value = node is not None and known[node.mem_id]
    known.update(dict.fromkeys(path, value))
    return value
