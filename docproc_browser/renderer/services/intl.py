"""What web/intl/ asks of ICU, which is loaded with this module. A `locale` is the tag that `resolve` gave."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec

from docproc_browser.native.icu import dates, display_names, locales, numbers, tags, text
from docproc_browser.renderer.engine.realm import Realm
from docproc_browser.renderer.services import service

P = ParamSpec("P")

_SUBTAGS = ("language", "script", "region", "variants")


def _for_any_realm(function: Callable[P, object]) -> Callable[Concatenate[Realm, P], object]:
    return service(lambda _realm, /, *arguments, **named: function(*arguments, **named))


supported_values = _for_any_realm(locales.supported_values)
format_number = _for_any_realm(numbers.format_number)
currency_digits = _for_any_realm(numbers.currency_digits)
plural_category = _for_any_realm(numbers.plural_category)
plural_categories = _for_any_realm(numbers.plural_categories)
format_relative_time = _for_any_realm(numbers.format_relative_time)
canonical_zone = _for_any_realm(dates.canonical_zone)
pattern_for_skeleton = _for_any_realm(dates.pattern_for_skeleton)
pattern_for_styles = _for_any_realm(dates.pattern_for_styles)
format_date = _for_any_realm(dates.format_date)
format_date_range = _for_any_realm(dates.format_date_range)
collation_defaults = _for_any_realm(text.collation_defaults)
sort_key = _for_any_realm(text.sort_key)
segments = _for_any_realm(text.segments)
format_list = _for_any_realm(text.format_list)
change_case = _for_any_realm(text.change_case)
display_name = _for_any_realm(display_names.display_name)


@service
def canonical_tag(_realm: Realm, tag: str) -> str:
    return str(tags.parse(tag))


@service
def is_supported(_realm: Realm, tag: str) -> bool:
    return bool(locales.best_available(tags.parse(tag)))


@service
def resolve(_realm: Realm, requested: str, keys: str, *options: str | None) -> dict[str, str]:
    """`requested` and `keys` are separated by spaces, and each key has an option."""
    return locales.resolve(locales.first_supported(requested.split()), tuple(zip(keys.split(), options, strict=True)))


@service
def locale_parts(_realm: Realm, tag: str, *changes: str) -> dict[str, object]:
    """`changes` are pairs of a subtag's name or a keyword, and its new value."""
    old = tags.parse(tag)
    keywords = dict(zip(changes[::2], changes[1::2], strict=True))
    subtags: dict[str, Any] = {name: keywords.pop(name, getattr(old, name)) for name in _SUBTAGS}
    new = tags.parse(str(replace(old, **subtags, keywords=old.keywords | keywords)))
    return {
        "tag": str(new),
        "baseName": new.base_name,
        **{name: getattr(new, name) for name in subtags},
        **new.keywords,
    }


@service
def with_likely_subtags(_realm: Realm, tag: str, maximal: bool) -> str:
    return str(tags.with_likely_subtags(tags.parse(tag), maximal))


@service
def locale_information(_realm: Realm, tag: str) -> dict[str, object]:
    return locales.information(tags.parse(tag))
