"""What selectolax does not offer on nodes. An address is a node's `mem_id`, and lasts as long as its document."""

from collections.abc import Callable
from ctypes import c_ssize_t, c_void_p
from functools import cache

from selectolax.lexbor import LexborHTMLParser, LexborNode

from docproc_browser.native.lexbor import api as lexbor

FIRST_UNLISTED_TAG = 1000  # lexbor numbers the names that it knows, and uses addresses for others
_QUIRKS_MODE = 1

parent_of: Callable[[int], int] = lexbor.function("lxb_dom_node_parent_noi", c_ssize_t, c_void_p)  # or 0


def move(node: int, parent: int) -> None:
    """Makes the node the parent's last child."""
    lexbor.remove(node)
    lexbor.append(parent, node)


@cache
def tag_ids(names: str) -> tuple[int, ...]:
    """The numbers of these space-separated standard names."""
    html = LexborHTMLParser("")
    ids = tuple(html.create_node(name).tag_id for name in names.split())
    assert max(ids) < FIRST_UNLISTED_TAG, f"lexbor numbers one of these anew in each document: {names}"
    return ids


def is_quirks(document: LexborNode) -> bool:
    return bool(lexbor.Document.from_address(document.mem_id).compat_mode == _QUIRKS_MODE)
