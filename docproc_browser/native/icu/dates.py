"""Dates, times and time zones. https://unicode.org/reports/tr35/tr35-dates.html#Date_Format_Patterns"""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from docproc_browser.native.icu import parts
from docproc_browser.native.icu.api import CACHE_SIZE, NULL, IcuError, ffi, icu, shared_result
from docproc_browser.native.icu.numbers import DECIMAL_STYLE
from docproc_browser.native.icu.parts import Field, Formatted
from docproc_browser.native.icu.tags import icu_name, parse

HOUR_CYCLES = ["h11", "h12", "h23", "h24"]  # UDateFormatHourCycle

_HOUR_LETTERS = dict(zip(HOUR_CYCLES, "KhHk", strict=True))
_STYLES = {"full": 0, "long": 1, "medium": 2, "short": 3, None: -1}  # UDateFormatStyle
_FROM_PATTERN = -2
_KEEP_HOUR_LENGTH = 1 << 11  # UDateTimePatternMatchOptions
_ANY_ZONE, _CANONICAL_PLACES = 0, 2  # USystemTimeZoneType
_EARLIEST_TIME = -8.64e15
_QUOTED_OR_HOUR = re.compile(r"('[^']*')|[hHkK]")
_FIELDS = {  # UDateFormatField
    "era": [0],
    "year": [1, 20],
    "yearName": [30],
    "relatedYear": [34],
    "month": [2, 26],
    "day": [3],
    "weekday": [9, 19, 25],
    "dayPeriod": [14, 35, 36],
    "hour": [4, 5, 15, 16],
    "minute": [6],
    "second": [7],
    "fractionalSecond": [8],
    "timeZoneName": [17, 24, 31],
}
_FIELD_NAMES = {kind: name for name, kinds in _FIELDS.items() for kind in kinds}


@cache
def _zones_by_lower_case() -> dict[str, str]:
    return {name.lower(): name for name in icu.ucal_openTimeZoneIDEnumeration(_ANY_ZONE, NULL, NULL)}


def canonical_zone(name: str) -> str | None:
    known = _zones_by_lower_case().get(name.lower())
    if known is None:
        return None
    zone = icu.ucal_getCanonicalTimeZoneID(known, -1, NULL)
    return "UTC" if zone in ("Etc/UTC", "Etc/GMT", "GMT") else zone


def zones_in(region: str | None) -> list[str]:
    return sorted(icu.ucal_openTimeZoneIDEnumeration(_CANONICAL_PLACES, region.encode() if region else NULL, NULL))


@lru_cache(CACHE_SIZE)
def pattern_generator(locale: str) -> Any:
    return icu.udatpg_open(icu_name(locale))


def default_hour_cycle(locale: str) -> str:
    return HOUR_CYCLES[int(icu.udatpg_getDefaultHourCycle(pattern_generator(locale)))]


@lru_cache(CACHE_SIZE)
def pattern_for_skeleton(locale: str, skeleton: str, hour_cycle: str | None) -> str:
    """The locale's way to write the fields of a skeleton, in which `j` is the hour."""
    letter = _HOUR_LETTERS[hour_cycle or default_hour_cycle(locale)]
    wanted = skeleton.replace("j", letter)
    pattern = icu.udatpg_getBestPatternWithOptions(pattern_generator(locale), wanted, -1, _KEEP_HOUR_LENGTH)
    return _QUOTED_OR_HOUR.sub(lambda found: found[1] or letter, pattern)


@lru_cache(CACHE_SIZE)
def pattern_for_styles(locale: str, date_style: str | None, time_style: str | None, hour_cycle: str | None) -> str:
    formatter = icu.udat_open(_STYLES[time_style], _STYLES[date_style], icu_name(locale), NULL, 0, NULL, 0)
    pattern: str = icu.udat_toPattern(formatter, False)
    skeleton = icu.udatpg_getSkeleton(NULL, pattern, -1)
    if time_style is None or _HOUR_LETTERS[hour_cycle or default_hour_cycle(locale)] in skeleton:
        return pattern
    return pattern_for_skeleton(locale, re.sub("[hHkK]", "j", re.sub("[abB]", "", skeleton)), hour_cycle)


def _for_names(locale: str, pattern: str) -> bytes:
    """The locale from which a pattern takes its words."""
    tag = parse(locale.replace("-ca-iso8601", "-ca-gregory"))  # ICU has no month names for the ISO calendar
    if re.search("[zOv]", icu.udatpg_getSkeleton(NULL, pattern, -1)):
        # ICU keeps up to 20 KB of zone names for each mix of locale and keywords, and there are millions of those.
        tag = replace(tag, keywords={key: value for key, value in tag.keywords.items() if key == "ca"})
    return icu_name(str(tag))


def _icu_zone(zone: str) -> str:
    return f"GMT{zone}" if zone[0] in "+-" else zone


@lru_cache(CACHE_SIZE)
def _formatter(locale: str, pattern: str, zone: str) -> Any:
    opened = icu.udat_open(_FROM_PATTERN, _FROM_PATTERN, _for_names(locale, pattern), _icu_zone(zone), -1, pattern, -1)
    if "nu" in parse(locale).keywords:
        icu.udat_adoptNumberFormat(opened, icu.unum_open(DECIMAL_STYLE, NULL, 0, icu_name(locale), NULL))
    with suppress(IcuError):  # only the Gregorian calendar has a Julian past, which ECMAScript leaves out
        icu.ucal_setGregorianChange(icu.udat_getCalendar(opened), _EARLIEST_TIME)
    return opened


@lru_cache(CACHE_SIZE)
def _range_formatter(locale: str, pattern: str, zone: str) -> Any:
    skeleton = icu.udatpg_getSkeleton(NULL, pattern, -1)
    return icu.udtitvfmt_open(_for_names(locale, pattern), skeleton, -1, _icu_zone(zone), -1)


def format_date(locale: str, pattern: str, zone: str, time: float, in_parts: bool) -> Formatted:
    formatter = _formatter(locale, pattern, zone)
    positions = icu.ufieldpositer_open() if in_parts else NULL
    text = _with_plain_spaces(icu.udat_formatForFields(formatter, time, positions))
    if not in_parts:
        return text
    fields, span = [], ffi.new("int[2]")
    while (kind := icu.ufieldpositer_next(positions, span, span + 1)) >= 0:
        fields.append(Field(parts.DATE, kind, *span))
    return parts.split(text, fields, _field_name)


def format_date_range(locale: str, pattern: str, zone: str, start: float, end: float, in_parts: bool) -> Formatted:
    result = shared_result("udtitvfmt")
    icu.udtitvfmt_formatToResult(_range_formatter(locale, pattern, zone), start, end, result)
    value = icu.udtitvfmt_resultAsValue(result)
    text, fields = _with_plain_spaces(parts.text_of(value)), parts.fields_of(value)
    if any(field.category in parts.RANGE_ENDS for field in fields):
        return parts.split(text, fields, _field_name, is_range=True) if in_parts else text
    single = format_date(locale, pattern, zone, start, in_parts)  # both ends look the same
    return single if isinstance(single, str) else [part | {"source": "shared"} for part in single]


def _field_name(field: Field) -> str | None:
    return _FIELD_NAMES.get(field.kind) if field.category == parts.DATE else None


def _with_plain_spaces(text: str) -> str:
    """Chromium undoes CLDR's narrow spaces, as before AM and PM, because pages parse these strings."""
    return text.replace("\u202f", " ").replace("\u2009", " ")
