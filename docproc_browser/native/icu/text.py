"""Sorting, splitting, joining and changing the case of text."""

from functools import lru_cache
from typing import Any

from docproc_browser.native.icu import parts
from docproc_browser.native.icu.api import CACHE_SIZE, ffi, icu, length, shared_result
from docproc_browser.native.icu.parts import Formatted
from docproc_browser.native.icu.tags import icu_name

_ALTERNATE, _CASE_FIRST, _CASE_LEVEL, _NORMALIZATION, _STRENGTH = 1, 2, 3, 4, 5  # UColAttribute
_ON, _SHIFTED, _NOT_IGNORABLE = 17, 20, 21  # UColAttributeValue
_FIRST_CASES = {24: "lower", 25: "upper"}
_STRENGTHS = {"base": 0, "case": 0, "accent": 1, "variant": 2}
_GRANULARITIES = {"grapheme": 0, "word": 1, "sentence": 3}  # UBreakIteratorType
_FIRST_WORD_STATUS = 100  # UWordBreak
_LIST_TYPES = ("conjunction", "disjunction", "unit")
_LIST_WIDTHS = ("long", "short", "narrow")
_LIST_FIELDS = {(parts.LIST, 1): "element"}


@lru_cache(CACHE_SIZE)
def _collator(locale: str, sensitivity: str, ignore_punctuation: bool | None) -> Any:
    collator = icu.ucol_open(icu_name(locale))
    icu.ucol_setAttribute(collator, _NORMALIZATION, _ON)
    icu.ucol_setAttribute(collator, _STRENGTH, _STRENGTHS[sensitivity])
    if sensitivity == "case":
        icu.ucol_setAttribute(collator, _CASE_LEVEL, _ON)
    if ignore_punctuation is not None:
        icu.ucol_setAttribute(collator, _ALTERNATE, _SHIFTED if ignore_punctuation else _NOT_IGNORABLE)
    return collator


def collation_defaults(locale: str) -> dict[str, object]:
    collator = _collator(locale, "variant", None)
    return {
        "ignorePunctuation": icu.ucol_getAttribute(collator, _ALTERNATE) == _SHIFTED,
        "caseFirst": _FIRST_CASES.get(icu.ucol_getAttribute(collator, _CASE_FIRST), "false"),
    }


def sort_key(locale: str, sensitivity: str, ignore_punctuation: bool | None, text: str) -> str:
    """A string whose plain order among such strings is the locale's order of their texts."""
    collator, size = _collator(locale, sensitivity, ignore_punctuation), length(text)
    key = ffi.new("char[]", 4 * size + 16)
    while (needed := icu.ucol_getSortKey(collator, text, size, key, len(key))) > len(key):
        key = ffi.new("char[]", needed)
    data: bytes = ffi.string(key)
    return data.decode("latin-1")


def segments(locale: str, granularity: str, text: str) -> tuple[list[int], list[bool]]:
    """Where each segment ends, and whether it is like a word."""
    units = ffi.new("char16_t[]", text)  # the iterator does not copy them
    iterator = icu.ubrk_open(_GRANULARITIES[granularity], icu_name(locale), units, len(units) - 1)
    ends, words = [], []
    while (end := icu.ubrk_next(iterator)) >= 0:
        ends.append(end)
        words.append(icu.ubrk_getRuleStatus(iterator) >= _FIRST_WORD_STATUS)
    return ends, words


@lru_cache(CACHE_SIZE)
def _list_formatter(locale: str, kind: str, width: str) -> Any:
    return icu.ulistfmt_openForType(icu_name(locale), _LIST_TYPES.index(kind), _LIST_WIDTHS.index(width))


def format_list(locale: str, kind: str, width: str, in_parts: bool, *items: str) -> Formatted:
    result = shared_result("ulistfmt")
    texts = [ffi.new("char16_t[]", item) for item in items]
    sizes = [len(text) - 1 for text in texts]
    icu.ulistfmt_formatStringsToResult(_list_formatter(locale, kind, width), texts, sizes, len(texts), result)
    value = icu.ulistfmt_resultAsValue(result)
    if not in_parts:
        return parts.text_of(value)
    return parts.split(parts.text_of(value), parts.fields_of(value), lambda field: _LIST_FIELDS.get(field[:2]))


def change_case(language: str, text: str, upper: bool) -> str:
    change = icu.u_strToUpper if upper else icu.u_strToLower
    return str(change(text, length(text), language.encode()))
