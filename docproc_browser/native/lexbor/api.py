"""The part of lexbor's C API that selectolax exports but does not wrap: parsing in chunks, and the parser's state."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import POINTER, Structure, c_bool, c_int, c_size_t, c_ssize_t, c_uint, c_void_p
from typing import Any

import selectolax.lexbor
from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from docproc_browser.errors import IncompatibleBuildError

TEXT_TAG = 2
HTML_NAMESPACE = 2
FIRST_STACK_SIZE = 128
IMPOSSIBLE_BLOCK = 1 << 62

TokenHandler = ctypes.PYFUNCTYPE(c_void_p, c_void_p, c_void_p, c_void_p)  # tokenizer, token, tree


# The leading fields of lexbor's structures. checks.py holds each one that has a public name to the build.
class Array(Structure):
    _fields_ = (("items", POINTER(c_ssize_t)), ("size", c_size_t), ("length", c_size_t))


class TreeBuilder(Structure):
    _fields_ = (("_before", c_void_p * 4), ("open_elements", c_size_t), ("active_formatting", c_size_t))


class Tokenizer(Structure):
    _fields_ = (
        ("_before", c_void_p * 2),
        ("callback_token_done", c_size_t),
        ("_between", c_void_p * 7),
        ("dobj_token_attr", c_size_t),
    )


class Node(Structure):
    _fields_ = (("_before", c_void_p * 3), ("ns", c_size_t))


class Document(Structure):
    _fields_ = (("_node", c_void_p * 12), ("compat_mode", c_int))


class Memory(Structure):
    _fields_ = (("_before", c_void_p * 2), ("chunk_min_size", c_size_t), ("chunk_length", c_size_t))


class Arena(Structure):
    _fields_ = (("mem", c_size_t),)


_library = ctypes.PyDLL(selectolax.lexbor.__file__)


def function(name: str, result: Any, *arguments: Any) -> Any:
    try:
        return ctypes.PYFUNCTYPE(result, *arguments)((name, _library))
    except AttributeError:
        raise IncompatibleBuildError(f"this build of selectolax does not export {name}") from None


_create_parser = function("lxb_html_parser_create", c_void_p)
_init_parser = function("lxb_html_parser_init", c_uint, c_void_p)
clean_parser = function("lxb_html_parser_clean", None, c_void_p)
_destroy_parser = function("lxb_html_parser_destroy", c_void_p, c_void_p)
_set_scripting = function("lxb_html_parser_scripting_set_noi", None, c_void_p, c_bool)
begin = function("lxb_html_parse_chunk_prepare", c_uint, c_void_p, c_void_p)
feed = function("lxb_html_parse_chunk_process", c_uint, c_void_p, c_void_p, c_size_t)
end = function("lxb_html_parse_chunk_end", c_uint, c_void_p)
begin_fragment = function("lxb_html_parse_fragment_chunk_begin", c_uint, c_void_p, c_void_p, c_size_t, c_size_t)
feed_fragment = function("lxb_html_parse_fragment_chunk_process", c_uint, c_void_p, c_void_p, c_size_t)
end_fragment = function("lxb_html_parse_fragment_chunk_end", c_ssize_t, c_void_p)

tokenizer_of = function("lxb_html_parser_tokenizer_noi", c_size_t, c_void_p)
builder_of = function("lxb_html_parser_tree_noi", c_size_t, c_void_p)
set_token_handler = function("lxb_html_tokenizer_callback_token_done_set_noi", None, c_void_p, c_void_p, c_void_p)
token_context = function("lxb_html_tokenizer_callback_token_done_ctx_noi", c_size_t, c_void_p)
first_open = function("lxb_html_tree_open_elements_find", c_ssize_t, c_void_p, c_size_t, c_size_t, c_void_p)
reset_insertion_mode = function("lxb_html_tree_reset_insertion_mode_appropriately", None, c_void_p)
push = function("lexbor_array_push", c_uint, c_void_p, c_void_p)
delete = function("lexbor_array_delete", None, c_void_p, c_size_t, c_size_t)  # from an index, so many

first_child_of = function("lxb_dom_node_first_child_noi", c_ssize_t, c_void_p)
last_child_of = function("lxb_dom_node_last_child_noi", c_ssize_t, c_void_p)
tag_id_of = function("lxb_dom_node_tag_id_noi", c_size_t, c_void_p)
remove = function("lxb_dom_node_remove_wo_events", None, c_void_p)
append = function("lxb_dom_node_insert_child_wo_events", None, c_void_p, c_void_p)

bytes_made = function("lexbor_mem_current_length_noi", c_size_t, c_void_p)
block_size = function("lexbor_mem_current_size_noi", c_size_t, c_void_p)
objects_made = function("lexbor_dobject_allocated_noi", c_size_t, c_void_p)
node_arena = function("lxb_html_document_mraw_noi", c_size_t, c_void_p)
text_arena = function("lxb_html_document_mraw_text_noi", c_size_t, c_void_p)
allocate = function("lexbor_mraw_alloc", c_void_p, c_void_p, c_size_t)
_clean_document = function("lxb_html_document_clean", None, c_void_p)


def new_parser(scripting: bool) -> int:
    parser: int = _create_parser()
    if _init_parser(parser):
        raise MemoryError
    _set_scripting(parser, scripting)
    return parser


@contextmanager
def temporary_parser(scripting: bool) -> Iterator[int]:
    parser = new_parser(scripting)
    try:
        yield parser
    finally:
        _destroy_parser(parser)


def open_elements(parser: int) -> Array:
    return Array.from_address(TreeBuilder.from_address(builder_of(parser)).open_elements)


def active_formatting(parser: int) -> Array:
    return Array.from_address(TreeBuilder.from_address(builder_of(parser)).active_formatting)


def memory_of(arena: int) -> Memory:
    return Memory.from_address(Arena.from_address(arena).mem)


def address_of(data: bytes) -> int:
    return ctypes.cast(ctypes.c_char_p(data), c_void_p).value or 0


def namespace_of(node: int) -> int:
    return int(Node.from_address(node).ns)


def empty_document(scripting: bool) -> tuple[LexborHTMLParser, LexborNode]:
    """A document to feed, and its node."""
    # The parser can switch quirks mode on, but never off. Events only copy the chosen <option> into
    # <selectedcontent>, at a cost that grows with the square of a list.
    html = LexborHTMLParser(b"<!doctype html>", options=LexborDocumentOptions.WO_EVENTS, scripting=scripting)
    document = document_of(html)
    _clean_document(document.mem_id)
    return html, document


def document_of(html: LexborHTMLParser) -> LexborNode:
    assert html.root and html.root.parent
    return html.root.parent
