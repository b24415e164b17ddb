"""Parses untrusted HTML within limits.

The standard's algorithm takes quadratic time on deep nesting and crowded tags, and a few kilobytes of unclosed
formatting elements can be cloned into gigabytes. selectolax has no limits, but it exports lexbor's C API, so we
feed its document in chunks, look at the parser between them, and cap the memory that the tree may take.
"""

import ctypes
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import POINTER, Structure, c_bool, c_size_t, c_uint, c_void_p
from typing import Any

import selectolax.lexbor
from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

MAX_DEPTH = 5000
MAX_ATTRIBUTES = 1000
MAX_SECONDS = 5.0  # of CPU: the backstop for whatever else is slow
MAX_TREE_BYTES = 1 << 30
_CHUNK = 16_384
_NODE_BYTES_A_BYTE = 128  # "<p>x" over and over, the densest honest markup, takes 75
_TEXT_BYTES_A_BYTE = 16
_SPARE_BYTES = 1 << 20
_NO_QUIRKS = b"<!doctype html>"  # the parser can switch quirks mode on, but never off
_FIRST_STACK_SIZE = 128  # lexbor's


class MarkupLimitError(Exception):
    """The markup passes a limit, which the message names."""


# The leading fields of lexbor's structures. tests/page/test_parser.py holds them to the installed build.
class _Array(Structure):
    _fields_ = (("list", c_void_p), ("size", c_size_t))


class _Tree(Structure):
    _fields_ = (("_before", c_void_p * 4), ("open_elements", POINTER(_Array)))


class _Tokenizer(Structure):
    _fields_ = (("_before", c_void_p * 10), ("dobj_token_attr", c_void_p))


class _Parser(Structure):
    _fields_ = (("tkz", POINTER(_Tokenizer)), ("tree", POINTER(_Tree)))


class _Memory(Structure):
    _fields_ = (("_before", c_void_p * 2), ("chunk_min_size", c_size_t))


class _Arena(Structure):
    _fields_ = (("mem", POINTER(_Memory)),)


_lexbor = ctypes.PyDLL(selectolax.lexbor.__file__)


def _function(name: str, result: Any, *arguments: Any) -> Any:
    return ctypes.PYFUNCTYPE(result, *arguments)((name, _lexbor))


_create = _function("lxb_html_parser_create", c_void_p)
_init = _function("lxb_html_parser_init", c_uint, c_void_p)
_destroy = _function("lxb_html_parser_destroy", c_void_p, c_void_p)
_set_scripting = _function("lxb_html_parser_scripting_set_noi", None, c_void_p, c_bool)
_clean = _function("lxb_html_document_clean", None, c_void_p)
_begin = _function("lxb_html_parse_chunk_prepare", c_uint, c_void_p, c_void_p)
_feed = _function("lxb_html_parse_chunk_process", c_uint, c_void_p, c_void_p, c_size_t)
_end = _function("lxb_html_parse_chunk_end", c_uint, c_void_p)
_bytes_made = _function("lexbor_mem_current_length_noi", c_size_t, POINTER(_Memory))
_objects_made = _function("lexbor_dobject_allocated_noi", c_size_t, c_void_p)
_node_arena = _function("lxb_html_document_mraw_noi", POINTER(_Arena), c_void_p)
_text_arena = _function("lxb_html_document_mraw_text_noi", POINTER(_Arena), c_void_p)
_allocate = _function("lexbor_mraw_alloc", c_void_p, POINTER(_Arena), c_size_t)


def parse_html(markup: str, *, scripting: bool = True) -> tuple[LexborHTMLParser, bool]:
    """The document, and whether it nests unusually deep. With `scripting`, <noscript> holds plain text."""
    data = markup.encode(errors="replace")
    # Events only copy the chosen <option> into <selectedcontent>, at a cost that grows with the square of a list.
    html = LexborHTMLParser(_NO_QUIRKS, options=LexborDocumentOptions.WO_EVENTS, scripting=scripting)
    assert html.root and html.root.parent
    document = html.root.parent.mem_id
    _clean(document)
    parser = _create()
    try:
        _check(_init(parser))
        _set_scripting(parser, scripting)
        with (
            _capped(_node_arena(document), len(data) * _NODE_BYTES_A_BYTE),
            _capped(_text_arena(document), len(data) * _TEXT_BYTES_A_BYTE),
        ):
            _check(_begin(parser, document))
            return html, _feed_all(parser, data, _node_arena(document).contents.mem) > _FIRST_STACK_SIZE
    finally:
        _destroy(parser)


def _feed_all(parser: int, data: bytes, node_memory: Any) -> int:
    """Returns the size that the stack of open elements grew to."""
    state = _Parser.from_address(parser)
    stack = state.tree.contents.open_elements.contents
    attributes = state.tkz.contents.dobj_token_attr
    deadline = time.thread_time() + MAX_SECONDS
    node_bytes = earlier_attributes = 0
    address = ctypes.cast(ctypes.c_char_p(data), c_void_p).value or 0
    for start, end in _chunks(data):
        _check(_feed(parser, address + start, end - start))
        if _bytes_made(node_memory) != node_bytes:  # otherwise one tag has filled the whole chunk
            node_bytes, earlier_attributes = _bytes_made(node_memory), _objects_made(attributes)
        if stack.size > MAX_DEPTH + _FIRST_STACK_SIZE:  # it grows in steps
            cause = f"elements nest more than {MAX_DEPTH} deep"
        elif _objects_made(attributes) - earlier_attributes > MAX_ATTRIBUTES:
            cause = f"a tag has more than {MAX_ATTRIBUTES} attributes"
        elif time.thread_time() > deadline:
            raise MarkupLimitError(f"parsing took more than {MAX_SECONDS:g} s")
        else:
            continue
        raise MarkupLimitError(f"{cause}, before byte {end}")
    _check(_end(parser))
    return int(stack.size)


def _chunks(data: bytes) -> Iterator[tuple[int, int]]:
    """Chunks end before a "<" where one is near, because lexbor misreads a "<![CDATA[" that is cut in two."""
    start = 0
    while start < len(data):
        limit = start + _CHUNK
        tag = data.rfind(b"<", limit - _CHUNK // 2, limit)
        end = len(data) if limit >= len(data) else tag if tag > 0 else limit
        yield start, end
        start = end


def _check(status: int) -> None:
    if status:
        raise MarkupLimitError("the tree needs more memory than markup of this size may take")


@contextmanager
def _capped(arena: Any, size: int) -> Iterator[None]:
    """Gives the arena one block, which costs nothing until it is used, and makes its request for another fail."""
    memory = arena.contents.mem.contents
    usual = memory.chunk_min_size
    try:
        memory.chunk_min_size = min(size + _SPARE_BYTES, MAX_TREE_BYTES)
        _check(not _allocate(arena, 2 * usual))  # too much for the current block
        memory.chunk_min_size = 1 << 62
        yield
    finally:
        memory.chunk_min_size = usual
