"""The names of languages, regions, scripts, currencies, calendars and date fields."""

from functools import lru_cache
from typing import Any

from docproc_browser.native.icu.api import CACHE_SIZE, NULL, IcuError, ffi, icu, string
from docproc_browser.native.icu.dates import pattern_generator
from docproc_browser.native.icu.tags import icu_name, parse

_SHORT, _FULL, _NO_SUBSTITUTE, _SUBSTITUTE = 0x201, 0x200, 0x301, 0x300  # UDisplayContext
_LONG_CURRENCY_NAME = 1  # UCurrNameStyle; Chromium gives it for every width
_FIELD_WIDTHS = {"long": 0, "short": 1, "narrow": 2}  # UDateTimePGDisplayWidth
_LEGACY_CALENDARS = {b"gregory": b"gregorian", b"ethioaa": b"ethiopic-amete-alem"}
_DATE_FIELDS = {  # UDateTimePatternField
    "era": 0,
    "year": 1,
    "quarter": 2,
    "month": 3,
    "weekOfYear": 4,
    "weekday": 6,
    "day": 9,
    "dayPeriod": 10,
    "hour": 11,
    "minute": 12,
    "second": 13,
    "timeZoneName": 15,
}


@lru_cache(CACHE_SIZE)
def _names(locale: str, width: str, dialects: bool, substitute: bool) -> Any:
    contexts = [int(dialects), _FULL if width == "long" else _SHORT, _SUBSTITUTE if substitute else _NO_SUBSTITUTE]
    return icu.uldn_openForContext(icu_name(locale), contexts, len(contexts))


def display_name(locale: str, kind: str, width: str, dialects: bool, substitute: bool, code: str) -> str | None:
    """`code` is well formed. Where it has no name, `substitute` gives the code itself instead of None."""
    if kind == "dateTimeField":
        return str(icu.udatpg_getFieldDisplayName(pattern_generator(locale), _DATE_FIELDS[code], _FIELD_WIDTHS[width]))
    if kind == "currency":
        units, size = ffi.new("char16_t[]", code), ffi.new("int *")
        found = icu.ucurr_getName(units, icu_name(locale), _LONG_CURRENCY_NAME, NULL, size)
        return string(found) if substitute or found != units else None  # ICU hands an unknown code back
    names = _names(locale, width, dialects, substitute)
    key = (icu_name(str(parse(code))) or b"und") if kind == "language" else code.encode()
    try:
        if kind == "calendar":
            return str(icu.uldn_keyValueDisplayName(names, b"calendar", _LEGACY_CALENDARS.get(key, key)))
        return str(getattr(icu, f"uldn_{'locale' if kind == 'language' else kind}DisplayName")(names, key))
    except IcuError:  # its way to say that there is no name
        return None
