"""Parses untrusted HTML within limits.

The standard's algorithm takes quadratic time on deep nesting and crowded tags, and a few kilobytes of unclosed
formatting elements can be cloned into gigabytes. selectolax has no limits, but it exports lexbor's C API, so we
feed its document in chunks, look at the parser between them, and cap the memory that the tree may take. Deep nesting
is not refused: nesting.py flattens it.
"""

import ctypes
import re
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from selectolax.lexbor import LexborHTMLParser

from docproc_browser.native.lexbor import api as lexbor
from docproc_browser.native.lexbor.checks import check_lexbor
from docproc_browser.native.lexbor.nesting import MAX_DEPTH, NestingGuard

MAX_ATTRIBUTES = 1000
MAX_STEPS = 1_250_000_000  # a step is a look at one open element or attribute
MAX_SECONDS = 60.0  # of CPU: the backstop for whatever else is slow
MAX_TREE_BYTES = 1 << 30
_CHUNK = 16_384
_NODE_BYTES_A_BYTE = 128  # "<p>x" over and over, the densest honest markup, takes 75
_USUAL_NODE_BYTES_A_BYTE = 24
_TEXT_BYTES_A_BYTE = 16
_SPARE_BYTES = 1 << 20
_SMALL_BLOCK = 1 << 15
_STEPS_A_DEEP_TOKEN, _STEPS_A_PIECE = 1000, 5000  # for their ways through Python
_TEMPLATE = re.compile(rb"<template", re.IGNORECASE)


class MarkupLimitError(Exception):
    """The markup passes a limit, which the message names."""

    code = "markup_limit"


class CpuBackstopError(MarkupLimitError):
    """The clock ended the parse, so another run may get further."""

    code = "cpu_backstop"


class _UnusualError(MarkupLimitError):
    """The markup needs more room, or more care, than this attempt gives it."""


def parse_html(data: bytes, *, scripting: bool = True, flatten: bool = True) -> tuple[LexborHTMLParser, bool]:
    """The document in this UTF-8, and whether it nests unusually deep. With `scripting`, <noscript> holds text."""
    check_lexbor()
    # The allocator hands a small block out again, while each page of a large one has to come from the system.
    with suppress(_UnusualError), lexbor.temporary_parser(scripting) as parser:
        return _parse(parser, data, scripting, _USUAL_NODE_BYTES_A_BYTE, None)
    with lexbor.temporary_parser(scripting) as parser:
        return _parse(parser, data, scripting, _NODE_BYTES_A_BYTE, NestingGuard(parser, flatten=flatten))


def return_free_memory() -> None:
    """glibc keeps the many small blocks of a streamed parse, and the one large block of the next cannot use them."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


def _parse(
    parser: int, data: bytes, scripting: bool, node_bytes_a_byte: int, guard: NestingGuard | None
) -> tuple[LexborHTMLParser, bool]:
    html, node = lexbor.empty_document(scripting)
    document = node.mem_id
    with (
        _capped(lexbor.node_arena(document), len(data) * node_bytes_a_byte) as memory,
        _capped(lexbor.text_arena(document), len(data) * _TEXT_BYTES_A_BYTE),
    ):
        _check(lexbor.begin(parser, document))
        return html, _feed_all(parser, data, memory, guard) > lexbor.FIRST_STACK_SIZE


def _feed_all(parser: int, data: bytes, memory: lexbor.Memory, guard: NestingGuard | None) -> int:
    """Returns the size that the stack of open elements grew to."""
    stack = lexbor.open_elements(parser)
    attribute_pool = lexbor.Tokenizer.from_address(lexbor.tokenizer_of(parser)).dobj_token_attr
    deadline = time.thread_time() + MAX_SECONDS
    node_bytes = earlier_attributes = steps = 0
    address, node_memory = lexbor.address_of(data), ctypes.addressof(memory)
    blocks = memory.chunk_length
    for start, end, must_not_fail in _pieces(data, node_memory):
        memory.chunk_min_size = _SMALL_BLOCK if must_not_fail else lexbor.IMPOSSIBLE_BLOCK
        status = guard.feed(data, start, end) if guard else lexbor.feed(parser, address + start, end - start)
        _check(status or memory.chunk_length > blocks)
        steps += _STEPS_A_PIECE
        attributes = lexbor.objects_made(attribute_pool) - earlier_attributes
        if lexbor.bytes_made(node_memory) != node_bytes:  # otherwise one tag has filled the whole chunk
            node_bytes, earlier_attributes = lexbor.bytes_made(node_memory), earlier_attributes + attributes
            steps += attributes**2 // 2  # at worst they are all one tag's, and each is compared with the others
        elif attributes > MAX_ATTRIBUTES:
            raise MarkupLimitError(f"a tag has more than {MAX_ATTRIBUTES} attributes, before byte {end}")
        if stack.size > lexbor.FIRST_STACK_SIZE:
            if not guard and stack.size >= MAX_DEPTH:
                raise _UnusualError
            steps += data.count(b"<", start, end) * stack.size  # at worst each tag searches the whole stack
        if steps + (guard.deep_tokens * _STEPS_A_DEEP_TOKEN if guard else 0) > MAX_STEPS:
            raise MarkupLimitError(f"too many deeply nested tags, attributes or templates, before byte {end}")
        if time.thread_time() > deadline:
            raise CpuBackstopError(f"parsing took more than {MAX_SECONDS:g} s")
    _check(guard.end() if guard else lexbor.end(parser))
    if not guard and stack.size >= MAX_DEPTH:  # the last text can open formatting elements again
        raise _UnusualError
    return int(stack.size)


def _pieces(data: bytes, node_memory: int) -> Iterator[tuple[int, int, bool]]:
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
        raise _UnusualError("the tree needs more memory than markup of this size may take")


@contextmanager
def _capped(arena: int, size: int) -> Iterator[lexbor.Memory]:
    """Gives the arena one block, which costs nothing until it is used, and makes its request for another fail."""
    memory = lexbor.memory_of(arena)
    usual = memory.chunk_min_size
    try:
        memory.chunk_min_size = min(size + _SPARE_BYTES, MAX_TREE_BYTES)
        _check(not lexbor.allocate(arena, 2 * usual))  # too much for the current block
        memory.chunk_min_size = lexbor.IMPOSSIBLE_BLOCK
        yield memory
    finally:
        memory.chunk_min_size = usual
