"""Numbers, their plural categories, and relative times. Numbers come as decimal strings, so that no digit is lost.

https://unicode-org.github.io/icu/userguide/format_parse/numbers/skeletons.html
"""

from functools import lru_cache
from typing import Any

from docproc_browser.native.icu import parts
from docproc_browser.native.icu.api import CACHE_SIZE, NULL, ffi, icu, shared_result
from docproc_browser.native.icu.parts import Field, Formatted
from docproc_browser.native.icu.tags import icu_name

DECIMAL_STYLE = 1  # UNumberFormatStyle

_FIELD_NAMES = {  # by UNumberFormatFields
    0: "integer",
    1: "fraction",
    2: "decimal",
    3: "exponentSeparator",
    4: "exponentMinusSign",
    5: "exponentInteger",
    6: "group",
    7: "currency",
    8: "percentSign",
    10: "sign",
    11: "unit",
    12: "compact",
    13: "approximatelySign",
}
_NOT_FINITE = {"NaN": "nan", "Infinity": "infinity", "-Infinity": "infinity"}
_PLURAL_CATEGORIES = ("zero", "one", "two", "few", "many", "other")
_TIME_UNITS = ("year", "quarter", "month", "week", "day", "hour", "minute", "second")  # URelativeDateTimeUnit
_WIDTHS = ("long", "short", "narrow")
_COLLAPSE_AUTO, _APPROXIMATELY = 0, 2
_MINIMUM_GROUPING, _GROUPING_AUTO = 22, -2
_NO_CAPITALIZATION = 0x100


@lru_cache(CACHE_SIZE)
def _formatter(locale: str, skeleton: str) -> Any:
    return icu.unumf_openForSkeletonAndLocale(skeleton, -1, icu_name(locale))


@lru_cache(CACHE_SIZE)
def _range_formatter(locale: str, skeleton: str) -> Any:
    return icu.unumrf_openForSkeletonWithCollapseAndIdentityFallback(
        skeleton, -1, _COLLAPSE_AUTO, _APPROXIMATELY, icu_name(locale), NULL
    )


def _result(locale: str, skeleton: str, start: str, end: str | None) -> Any:
    if end is None:
        result = shared_result("unumf")
        icu.unumf_formatDecimal(_formatter(locale, skeleton), start.encode(), -1, result)
    else:
        result = shared_result("unumrf")
        icu.unumrf_formatDecimalRange(_range_formatter(locale, skeleton), start.encode(), -1, end.encode(), -1, result)
    return result


def format_number(locale: str, skeleton: str, start: str, end: str | None, in_parts: bool) -> Formatted:
    """One number, or with `end` a range."""
    as_value = icu.unumf_resultAsValue if end is None else icu.unumrf_resultAsValue
    value = as_value(_result(locale, skeleton, start, end))
    if not in_parts:
        return parts.text_of(value)
    fields = parts.fields_of(value)
    ends = [field.start for field in fields if field.category in parts.RANGE_ENDS and field.kind]

    def name(field: Field) -> str | None:
        number = end if end and ends and field.start >= ends[0] else start
        found = _field_name(field)
        if found == "sign":
            return "minusSign" if number.startswith("-") else "plusSign"
        if found == "percentSign" and "unit/" in skeleton:
            return "unit"
        return _NOT_FINITE.get(number, found) if found == "integer" else found

    return parts.split(parts.text_of(value), fields, name, is_range=end is not None)


def currency_digits(currency: str) -> int:
    return int(icu.ucurr_getDefaultFractionDigits(currency))


def _field_name(field: Field) -> str | None:
    return _FIELD_NAMES.get(field.kind) if field.category == parts.NUMBER else None


@lru_cache(CACHE_SIZE)
def _plural_rules(locale: str, is_ordinal: bool) -> Any:
    return icu.uplrules_openForType(icu_name(locale), is_ordinal)


def plural_category(locale: str, is_ordinal: bool, skeleton: str, start: str, end: str | None) -> str:
    select = icu.uplrules_selectFormatted if end is None else icu.uplrules_selectForRange
    return str(select(_plural_rules(locale, is_ordinal), _result(locale, skeleton, start, end)))


def plural_categories(locale: str, is_ordinal: bool) -> list[str]:
    names = icu.uplrules_getKeywords(_plural_rules(locale, is_ordinal))
    return [name for name in _PLURAL_CATEGORIES if name in names]


@lru_cache(CACHE_SIZE)
def _relative_formatter(locale: str, width: str) -> Any:
    name = icu_name(locale)
    digits = icu.unum_open(DECIMAL_STYLE, NULL, 0, name, NULL)  # the formatter below comes to own it
    icu.unum_setAttribute(digits, _MINIMUM_GROUPING, _GROUPING_AUTO)
    return icu.ureldatefmt_open(name, digits, _WIDTHS.index(width), _NO_CAPITALIZATION)


def format_relative_time(locale: str, width: str, numeric: bool, amount: str, unit: str, in_parts: bool) -> Formatted:
    result = ffi.gc(icu.ureldatefmt_openResult(), icu.ureldatefmt_closeResult)  # ICU does not reuse these
    write = icu.ureldatefmt_formatNumericToResult if numeric else icu.ureldatefmt_formatToResult
    write(_relative_formatter(locale, width), float(amount), _TIME_UNITS.index(unit), result)
    value = icu.ureldatefmt_resultAsValue(result)
    if not in_parts:
        return parts.text_of(value)
    found = parts.split(parts.text_of(value), parts.fields_of(value), _field_name)
    return [part if part["type"] == "literal" else part | {"unit": unit} for part in found]
