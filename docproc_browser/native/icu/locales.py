"""Which locale serves a request, and what it prefers. https://tc39.es/ecma402/#sec-resolvelocale

ICU remembers every locale that it was ever asked for. So formatters get only a locale that it has, with keywords
that it knows, which bounds its memory whatever pages ask.
"""

from dataclasses import replace
from functools import cache, lru_cache

from docproc_browser.native.icu import dates
from docproc_browser.native.icu.api import CACHE_SIZE, NULL, icu, string
from docproc_browser.native.icu.tags import Tag, canonical_type, icu_name, parse, with_likely_subtags

DEFAULT_LOCALE = "en-US"

_WITH_LEGACY_ALIASES = 2  # ULocAvailableType
_COMMON_CURRENCIES = 1  # UCurrCurrencyType
_FIRST_DAY_OF_WEEK = 1  # UCalendarAttribute
_WEEKDAY = 0  # UCalendarWeekdayType
_FIXED_VALUES = {"hc": dates.HOUR_CYCLES, "kn": ["", "false"], "kf": ["upper", "lower", "false"]}


@cache
def _available() -> frozenset[str]:
    names = [name.split("_") for name in icu.uloc_openAvailableByType(_WITH_LEGACY_ALIASES)]
    without_script = [[subtag for subtag in name if len(subtag) != 4] for name in names]
    return frozenset("-".join(name) for name in names + without_script)


def best_available(tag: Tag) -> str:
    """The longest prefix of a tag that has data, or an empty string."""
    name = tag.base_name
    while name and name not in _available():
        name = name.rpartition("-")[0]
    return name


def first_supported(requested: list[str]) -> str:
    return next((text for text in requested if best_available(parse(text))), DEFAULT_LOCALE)


@lru_cache(CACHE_SIZE)
def resolve(requested: str, options: tuple[tuple[str, str | None], ...]) -> dict[str, str]:
    """The `locale` to report, the `tag` to format with, and the value of each keyword that `options` names."""
    tag = parse(requested)
    base = parse(best_available(tag))
    kept, chosen = {}, {}
    for key, option in options:
        known = _known_values(key, base.base_name)
        if tag.keywords.get(key) in known:
            kept[key] = chosen[key] = tag.keywords[key]
        if option is not None and (value := canonical_type(key, option.lower())) in known and value != kept.get(key):
            kept.pop(key, None)
            chosen[key] = value
    preferred = {key: _PREFERRED[key](base.base_name)[0] for key, _ in options if key in _PREFERRED}
    names = {"locale": str(replace(base, keywords=kept)), "tag": str(replace(base, keywords=chosen))}
    return preferred | chosen | names


def _known_values(key: str, locale: str) -> list[str]:
    if key == "co":
        return _collations(locale)
    return _FIXED_VALUES.get(key) or supported_values("calendar" if key == "ca" else "numberingSystem")


def _calendars(locale: str, only_preferred: bool = True) -> list[str]:
    found = icu.ucal_getKeywordValuesForLocale(b"calendar", icu_name(locale), only_preferred)
    return [canonical_type("ca", name) for name in found]


def _collations(locale: str) -> list[str]:
    return _selectable_collations(icu.ucol_getKeywordValuesForLocale(b"collation", icu_name(locale), False))


def _selectable_collations(names: list[str]) -> list[str]:
    return sorted({canonical_type("co", name) for name in names} - {"standard", "search"})


def _numbering_systems(locale: str) -> list[str]:
    system = icu.unumsys_open(icu_name(locale))  # which holds the name
    return [string(icu.unumsys_getName(system))]


def _has_digits(numbering_system: str) -> bool:
    return not icu.unumsys_isAlgorithmic(icu.unumsys_openByName(numbering_system.encode()))


_PREFERRED = {"ca": _calendars, "nu": _numbering_systems}


@cache
def supported_values(kind: str) -> list[str]:
    match kind:
        case "calendar":
            return sorted(_calendars("und", only_preferred=False))
        case "collation":
            return _selectable_collations(icu.ucol_getKeywordValues(b"collation"))
        case "currency":
            return sorted(icu.ucurr_openISOCurrencies(_COMMON_CURRENCIES))
        case "numberingSystem":
            return sorted(filter(_has_digits, icu.unumsys_openAvailableNames()))
        case _:
            return dates.zones_in(None)


def information(tag: Tag) -> dict[str, object]:
    """What the get… methods of Intl.Locale answer, but for the tag's own keywords."""
    locale = best_available(tag) or "und"
    likely = with_likely_subtags(tag, maximal=True)
    regional = icu_name(best_available(replace(likely, script="")) or "und")
    calendar = icu.ucal_open(NULL, 0, regional, 0)
    # ICU counts days from Sunday, and ECMAScript from Monday.
    weekend = [day for day in range(1, 8) if icu.ucal_getDayOfWeekType(calendar, day % 7 + 1) != _WEEKDAY]
    return {
        "calendars": _calendars(locale),
        "collations": _collations(locale),
        "hourCycles": [dates.default_hour_cycle(locale)],
        "numberingSystems": _numbering_systems(locale),
        "timeZones": dates.zones_in(tag.region) if tag.region else None,
        "textInfo": {"direction": "rtl" if icu.uloc_isRightToLeft(icu_name(likely.base_name)) else "ltr"},
        "weekInfo": {"firstDay": icu.ucal_getAttribute(calendar, _FIRST_DAY_OF_WEEK) - 1 or 7, "weekend": weekend},
    }
