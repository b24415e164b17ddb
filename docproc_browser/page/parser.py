"""Parses untrusted HTML within limits.

The standard's algorithm takes quadratic time on deep nesting and crowded tags, and a few kilobytes of unclosed
formatting elements can be cloned into gigabytes. selectolax has no limits, but it exports lexbor's C API, so we
feed its document in chunks, look at the parser between them, and cap the memory that the tree may take.
"""

import ctypes
import re
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from docproc_browser.page import lexbor

MAX_DEPTH = 5000
MAX_ATTRIBUTES = 1000
MAX_SECONDS = 5.0  # of CPU: the backstop for whatever else is slow
MAX_TREE_BYTES = 1 << 30
_CHUNK = 16_384
_NODE_BYTES_A_BYTE = 128  # "<p>x" over and over, the densest honest markup, takes 75
_USUAL_NODE_BYTES_A_BYTE = 24
_TEXT_BYTES_A_BYTE = 16
_SPARE_BYTES = 1 << 20
_SMALL_BLOCK, _IMPOSSIBLE_BLOCK = 1 << 15, 1 << 62
_FIRST_STACK_SIZE = 128  # lexbor's
_TEMPLATE = re.compile(rb"<template", re.IGNORECASE)


class MarkupLimitError(Exception):
    """The markup passes a limit, which the message names."""


class _OutOfRoomError(MarkupLimitError):
    pass


def parse_html(data: bytes, *, scripting: bool = True) -> tuple[LexborHTMLParser, bool]:
    """The document in this UTF-8, and whether it nests unusually deep. With `scripting`, <noscript> holds text."""
    # The allocator hands a small block out again, while each page of a large one has to come from the system.
    with suppress(_OutOfRoomError):
        return _parse(data, scripting, len(data) * _USUAL_NODE_BYTES_A_BYTE)
    return _parse(data, scripting, len(data) * _NODE_BYTES_A_BYTE)


def _parse(data: bytes, scripting: bool, node_bytes: int) -> tuple[LexborHTMLParser, bool]:
    html, node = lexbor.empty_document(scripting)
    document = node.mem_id
    parser = lexbor.create_parser()
    try:
        _check(lexbor.init_parser(parser))
        lexbor.set_scripting(parser, scripting)
        with (
            _capped(lexbor.node_arena(document), node_bytes),
            _capped(lexbor.text_arena(document), len(data) * _TEXT_BYTES_A_BYTE),
        ):
            _check(lexbor.begin(parser, document))
            return html, _feed_all(parser, data, lexbor.node_arena(document).contents.mem) > _FIRST_STACK_SIZE
    finally:
        lexbor.destroy_parser(parser)


def _feed_all(parser: int, data: bytes, node_memory: Any) -> int:
    """Returns the size that the stack of open elements grew to."""
    state = lexbor.Parser.from_address(parser)
    stack = state.tree.contents.open_elements.contents
    attributes = state.tkz.contents.dobj_token_attr
    deadline = time.thread_time() + MAX_SECONDS
    node_bytes = earlier_attributes = 0
    address = ctypes.cast(ctypes.c_char_p(data), ctypes.c_void_p).value or 0
    memory = node_memory.contents
    blocks = memory.chunk_length
    for start, end, must_not_fail in _pieces(data, node_memory):
        memory.chunk_min_size = _SMALL_BLOCK if must_not_fail else _IMPOSSIBLE_BLOCK
        _check(lexbor.feed(parser, address + start, end - start) or memory.chunk_length > blocks)
        if lexbor.bytes_made(node_memory) != node_bytes:  # otherwise one tag has filled the whole chunk
            node_bytes, earlier_attributes = lexbor.bytes_made(node_memory), lexbor.objects_made(attributes)
        if stack.size > MAX_DEPTH + _FIRST_STACK_SIZE:  # it grows in steps
            cause = f"elements nest more than {MAX_DEPTH} deep"
        elif lexbor.objects_made(attributes) - earlier_attributes > MAX_ATTRIBUTES:
            cause = f"a tag has more than {MAX_ATTRIBUTES} attributes"
        elif time.thread_time() > deadline:
            raise MarkupLimitError(f"parsing took more than {MAX_SECONDS:g} s")
        else:
            continue
        raise MarkupLimitError(f"{cause}, before byte {end}")
    _check(lexbor.end(parser))
    return int(stack.size)


def _pieces(data: bytes, node_memory: Any) -> Iterator[tuple[int, int, bool]]:
    """The chunks, cut further, and whether each could make a <template>: lexbor crashes if memory runs out in that.

    Such a piece follows "<template" with no node made since. It holds one tag at most, so it cannot take much.
    """
    templates = deque(found.end() for found in _TEMPLATE.finditer(data))
    bytes_at_template = -1
    for start, limit in _chunks(data):
        while start < limit:
            end = min(limit, templates[0]) if templates else limit
            if could_make := bytes_at_template == lexbor.bytes_made(node_memory):
                end = data.find(b">", start, end) + 1 or end
            yield start, end, could_make
            if templates and end == templates[0]:
                templates.popleft()
                bytes_at_template = lexbor.bytes_made(node_memory)
            start = end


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
        raise _OutOfRoomError("the tree needs more memory than markup of this size may take")


@contextmanager
def _capped(arena: Any, size: int) -> Iterator[None]:
    """Gives the arena one block, which costs nothing until it is used, and makes its request for another fail."""
    memory = arena.contents.mem.contents
    usual = memory.chunk_min_size
    try:
        memory.chunk_min_size = min(size + _SPARE_BYTES, MAX_TREE_BYTES)
        _check(not lexbor.allocate(arena, 2 * usual))  # too much for the current block
        memory.chunk_min_size = _IMPOSSIBLE_BLOCK
        yield
    finally:
        memory.chunk_min_size = usual
