"""The part of lexbor's C API that selectolax exports but does not wrap: parsing in chunks, and the parser's state."""

import ctypes
from ctypes import POINTER, Structure, c_bool, c_int, c_size_t, c_ssize_t, c_uint, c_void_p
from typing import Any

import selectolax.lexbor
from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from docproc_browser.errors import IncompatibleBuildError

_QUIRKS_MODE = 1


# The leading fields of lexbor's structures. The parsers' tests hold them to the installed build.
class _Array(Structure):
    _fields_ = (("items", POINTER(c_ssize_t)), ("size", c_size_t), ("length", c_size_t))


class _Tree(Structure):
    _fields_ = (("_before", c_void_p * 4), ("open_elements", POINTER(_Array)))


class _Tokenizer(Structure):
    _fields_ = (("_before", c_void_p * 10), ("dobj_token_attr", c_void_p))


class Parser(Structure):
    _fields_ = (("tkz", POINTER(_Tokenizer)), ("tree", POINTER(_Tree)))


class _Document(Structure):
    _fields_ = (("_node", c_void_p * 12), ("compat_mode", c_int))


class _Memory(Structure):
    _fields_ = (("_before", c_void_p * 2), ("chunk_min_size", c_size_t), ("chunk_length", c_size_t))


class _Arena(Structure):
    _fields_ = (("mem", POINTER(_Memory)),)


_library = ctypes.PyDLL(selectolax.lexbor.__file__)


def _function(name: str, result: Any, *arguments: Any) -> Any:
    try:
        return ctypes.PYFUNCTYPE(result, *arguments)((name, _library))
    except AttributeError:
        raise IncompatibleBuildError(f"this build of selectolax does not export {name}") from None


create_parser = _function("lxb_html_parser_create", c_void_p)
init_parser = _function("lxb_html_parser_init", c_uint, c_void_p)
clean_parser = _function("lxb_html_parser_clean", None, c_void_p)
destroy_parser = _function("lxb_html_parser_destroy", c_void_p, c_void_p)
set_scripting = _function("lxb_html_parser_scripting_set_noi", None, c_void_p, c_bool)
begin = _function("lxb_html_parse_chunk_prepare", c_uint, c_void_p, c_void_p)
feed = _function("lxb_html_parse_chunk_process", c_uint, c_void_p, c_void_p, c_size_t)
end = _function("lxb_html_parse_chunk_end", c_uint, c_void_p)

parent_of = _function("lxb_dom_node_parent_noi", c_ssize_t, c_void_p)
tag_id_of = _function("lxb_dom_node_tag_id_noi", c_size_t, c_void_p)
remove = _function("lxb_dom_node_remove_wo_events", None, c_void_p)
append = _function("lxb_dom_node_insert_child_wo_events", None, c_void_p, c_void_p)

bytes_made = _function("lexbor_mem_current_length_noi", c_size_t, POINTER(_Memory))
objects_made = _function("lexbor_dobject_allocated_noi", c_size_t, c_void_p)
node_arena = _function("lxb_html_document_mraw_noi", POINTER(_Arena), c_void_p)
text_arena = _function("lxb_html_document_mraw_text_noi", POINTER(_Arena), c_void_p)
allocate = _function("lexbor_mraw_alloc", c_void_p, POINTER(_Arena), c_size_t)
_clean_document = _function("lxb_html_document_clean", None, c_void_p)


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


def is_quirks(document: LexborNode) -> bool:
    return bool(_Document.from_address(document.mem_id).compat_mode == _QUIRKS_MODE)
