"""Checks, by its behaviour, all that this package assumes about the insides of the installed lexbor.

A small parse leaves known values in each field. No pointer is followed before the system has said that it can be
read, and no field is written before reading has shown what it is.
"""

import ctypes
import os
from functools import cache

import selectolax
from selectolax.lexbor import LexborHTMLParser, LexborNode

from docproc_browser.errors import IncompatibleBuildError
from docproc_browser.native.lexbor import api as lexbor
from docproc_browser.native.lexbor.nodes import FIRST_UNLISTED_TAG, is_quirks, tag_ids

_SAMPLE = b"<b><x-y a b c>text</x-y><p d e><svg><g>"
_OPEN = "html,body,b,p,svg,g"
_ATTRIBUTES = 5
_LARGE = 1 << 17  # more than a block
_HEADER_BYTES = 64  # at most, of an allocation or of a pool


@cache
def check_lexbor() -> None:
    """Raises IncompatibleBuildError."""
    document = lexbor.empty_document(scripting=True)[1]
    with lexbor.temporary_parser(scripting=True) as parser:
        failed = lexbor.begin(parser, document.mem_id) or lexbor.feed(parser, _SAMPLE, len(_SAMPLE))
        _require(not failed, "way of parsing in chunks")
        _check_tags(document)
        _check_builder(parser, document)
        _check_tokenizer(parser)
    standard = lexbor.document_of(LexborHTMLParser("<!doctype html>"))
    _require(is_quirks(document) and not is_quirks(standard), "layout of a document")
    _check_arena(lexbor.node_arena(document.mem_id))
    _check_arena(lexbor.text_arena(document.mem_id))


def _check_tags(document: LexborNode) -> None:
    (custom,), listed = document.css("x-y"), document.css("b,p,svg")
    _require(
        custom.tag_id >= FIRST_UNLISTED_TAG > max(node.tag_id for node in listed)
        and tuple(lexbor.tag_id_of(node.mem_id) for node in listed) == tag_ids("b p svg")
        and lexbor.tag_id_of(lexbor.first_child_of(custom.mem_id)) == lexbor.TEXT_TAG,
        "numbering of tags",
    )


def _check_builder(parser: int, document: LexborNode) -> None:
    address, elements = lexbor.builder_of(parser), [node.mem_id for node in document.css(_OPEN)]
    builder = lexbor.TreeBuilder.from_address(address)
    _require(
        _holds(builder.open_elements, elements) and lexbor.open_elements(parser).size == lexbor.FIRST_STACK_SIZE,
        "layout of the stack of open elements",
    )
    _require(_holds(builder.active_formatting, elements[2:3]), "layout of the list of formatting elements")
    _require(
        lexbor.namespace_of(elements[0]) == lexbor.HTML_NAMESPACE != lexbor.namespace_of(elements[-1])
        and all(
            lexbor.first_open(address, lexbor.tag_id_of(element), lexbor.namespace_of(element), None) == element
            for element in elements
        ),
        "layout of a node",
    )


def _check_tokenizer(parser: int) -> None:
    """Leaves the parser unfit for use."""
    address = lexbor.tokenizer_of(parser)
    tokenizer = lexbor.Tokenizer.from_address(address)
    pool = tokenizer.dobj_token_attr
    _require(_is_readable(pool, _HEADER_BYTES) and lexbor.objects_made(pool) == _ATTRIBUTES, "pool of attributes")
    context, usual, mark = lexbor.token_context(address), tokenizer.callback_token_done, 0x5A5A5A
    lexbor.set_token_handler(address, mark, context)
    _require(
        context == lexbor.builder_of(parser) and usual != mark == tokenizer.callback_token_done, "handler of tokens"
    )


def _check_arena(arena: int) -> None:
    address = lexbor.Arena.from_address(arena).mem
    _require(_is_readable(address, ctypes.sizeof(lexbor.Memory)), "layout of an arena")
    memory = lexbor.memory_of(arena)
    blocks, usual = memory.chunk_length, memory.chunk_min_size
    _require(
        lexbor.allocate(arena, _LARGE)
        and memory.chunk_length == blocks + 1
        and 0 <= lexbor.bytes_made(address) - _LARGE <= _HEADER_BYTES
        and lexbor.block_size(address) == lexbor.bytes_made(address) + usual,
        "layout of an arena's memory",
    )
    memory.chunk_min_size = lexbor.IMPOSSIBLE_BLOCK
    refused = not lexbor.allocate(arena, _LARGE)
    memory.chunk_min_size = usual
    _require(refused, "way of growing an arena")


def _holds(address: int, items: list[int]) -> bool:
    if not _is_readable(address, ctypes.sizeof(lexbor.Array)):
        return False
    array = lexbor.Array.from_address(address)
    start = ctypes.cast(array.items, ctypes.c_void_p).value or 0
    size = len(items) * ctypes.sizeof(ctypes.c_void_p)
    return array.length == len(items) and _is_readable(start, size) and array.items[: len(items)] == items


def _is_readable(address: int, size: int) -> bool:
    """The system refuses to write from a bad address, where reading it here would end the process."""
    reader, writer = os.pipe()
    try:
        return bool(address) and os.write(writer, (ctypes.c_char * size).from_address(address)) == size
    except OSError:
        return False
    finally:
        os.close(reader)
        os.close(writer)


def _require(holds: object, what: str) -> None:
    if not holds:
        raise IncompatibleBuildError(
            f"the lexbor in selectolax {selectolax.__version__} has an unexpected {what}; "
            "install the version of selectolax that docproc-browser requires"
        )
