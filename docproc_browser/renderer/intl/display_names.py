"""The names of languages, regions, scripts, currencies, calendars and date fields."""

from functools import lru_cache
from typing import Any

from docproc_browser.renderer.intl.dates import pattern_generator
from docproc_browser.renderer.intl.icu_api import CACHE_SIZE, NULL, IcuError, ffi, icu, string, written
from docproc_browser.renderer.intl.tags import icu_name, parse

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
    return ffi.gc(icu.uldn_openForContext(icu_name(locale), contexts, len(contexts)), icu.uldn_close)


def display_name(locale: str, kind: str, width: str, dialects: bool, substitute: bool, code: str) -> str | None:
    """`code` is well formed. Where it has no name, `substitute` gives the code itself instead of None."""
    if kind == "dateTimeField":
        generator, field = pattern_generator(locale), _DATE_FIELDS[code]
        return written(lambda *out: icu.udatpg_getFieldDisplayName(generator, field, _FIELD_WIDTHS[width], *out))
    if kind == "currency":
        units, size = ffi.new("char16_t[]", code), ffi.new("int *")
        found = icu.ucurr_getName(units, icu_name(locale), _LONG_CURRENCY_NAME, NULL, size)
        return string(found) if substitute or found != units else None  # ICU hands an unknown code back
    names = _names(locale, width, dialects, substitute)
    key = (icu_name(str(parse(code))) or b"und") if kind == "language" else code.encode()
    try:
        match kind:
            case "language":
                return written(lambda *out: icu.uldn_localeDisplayName(names, key, *out))
            case "region":
                return written(lambda *out: icu.uldn_regionDisplayName(names, key, *out))
            case "script":
                return written(lambda *out: icu.uldn_scriptDisplayName(names, key, *out))
            case _:
                calendar = _LEGACY_CALENDARS.get(key, key)
                return written(lambda *out: icu.uldn_keyValueDisplayName(names, b"calendar", calendar, *out))
    except IcuError:  # its way to say that there is no name
        return None
