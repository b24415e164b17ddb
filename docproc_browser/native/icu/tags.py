"""Language tags: their syntax and canonical form. https://unicode.org/reports/tr35/#Identifiers"""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from docproc_browser.native.icu.api import CACHE_SIZE, NULL, IcuError, icu, string
from docproc_browser.native.quickjs.binding import HostError

MAX_TAG_LENGTH = 255

_SYNTAX = re.compile(
    r"""([a-z]{2,3}|[a-z]{5,8}) (?:-([a-z]{4}))? (?:-([a-z]{2}|[0-9]{3}))?
    ((?:-(?:[a-z0-9]{5,8}|[0-9][a-z0-9]{3}))*)
    ((?:-[a-wyz0-9](?:-[a-z0-9]{2,8})+)*) (-x(?:-[a-z0-9]{1,8})+)?""",
    re.VERBOSE,
)
_EXTENSION = re.compile(r"-(\w)((?:-\w{2,8})+)")
_KEYWORD = re.compile(r"-(\w\w)\b((?:-\w{3,8})*)")


@dataclass(frozen=True)
class Tag:
    language: str
    script: str
    region: str
    variants: str
    keywords: dict[str, str]  # of the Unicode extension; an empty value means true
    extensions: dict[str, str]  # the subtags after each singleton, without those keywords

    @property
    def base_name(self) -> str:
        return "-".join(filter(None, (self.language, self.script, self.region, self.variants)))

    def __str__(self) -> str:
        keywords = "".join(f"-{key}-{value}".rstrip("-") for key, value in sorted(self.keywords.items()))
        extensions = self.extensions | {"u": self.extensions.get("u", "") + keywords}
        order = sorted(extensions, key=lambda singleton: (singleton == "x", singleton))
        return self.base_name + "".join(f"-{name}{extensions[name]}" for name in order if extensions[name])


@lru_cache(CACHE_SIZE)
def parse(text: str) -> Tag:
    """The canonical form of a page's string. Nothing else that a page calls a locale reaches ICU."""
    return _without_aliases(_read(text))


def _read(text: str) -> Tag:
    found = _SYNTAX.fullmatch(text.lower()) if len(text) <= MAX_TAG_LENGTH and text.isascii() else None
    if found:
        language, script, region, variant_text, extension_text, private = found.groups("")
        variants, pairs = variant_text.split("-")[1:], _EXTENSION.findall(extension_text)
    if not found or len(set(variants)) < len(variants) or len(dict(pairs)) < len(pairs):
        raise HostError("RangeError", f"Invalid language tag: {text[:MAX_TAG_LENGTH]}")
    extensions = dict(pairs, x=private[2:])
    unicode = extensions.get("u", "")
    extensions["u"] = _KEYWORD.sub("", unicode)
    keywords = {key: canonical_type(key, value[1:]) for key, value in reversed(_KEYWORD.findall(unicode))}
    return Tag(language, script.title(), region.upper(), "-".join(sorted(variants)), keywords, extensions)


def canonical_type(key: str, value: str) -> str:
    """The standard spelling of a keyword's value, given any that ICU knows."""
    found = icu.uloc_toUnicodeLocaleType(key.encode(), value.encode()) if value else None
    value = string(found) if found else value
    return {"true": "", "islamicc": "islamic-civil"}.get(value, value)


def _without_aliases(tag: Tag) -> Tag:
    if alias := _alias("language", tag.language):
        new = _read(alias.replace("_", "-"))
        tag = replace(tag, language=new.language, script=tag.script or new.script, region=tag.region or new.region)
    if tag.region and (successors := _alias("territory", tag.region).split()):
        likely = with_likely_subtags(replace(tag, region=""), maximal=True).region
        tag = replace(tag, region=likely if likely in successors else successors[0])
    return tag


def _alias(kind: str, code: str) -> str:
    bundle = icu.ures_openDirect(NULL, b"metadata")
    try:
        for key in ("alias", kind, code):
            bundle = icu.ures_getByKey(bundle, key.encode(), NULL)
    except IcuError:
        return ""
    return string(icu.ures_getStringByKey(bundle, b"replacement", NULL))


def with_likely_subtags(tag: Tag, maximal: bool) -> Tag:
    change = icu.uloc_addLikelySubtags if maximal else icu.uloc_minimizeSubtags
    old = icu_name(replace(tag, variants="").base_name) or b"und"
    new = _read(icu.uloc_toLanguageTag(change(old).encode(), False))
    return replace(tag, language=new.language, script=new.script, region=new.region)


def icu_name(tag: str) -> bytes:
    return str(icu.uloc_forLanguageTag(tag.encode(), NULL)).encode()
