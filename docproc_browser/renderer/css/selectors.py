"""Parses selectors into the lists that web/selectors/ matches. https://drafts.csswg.org/selectors-4/#grammar

A simple selector is one of
    ["tag", name, lower-case name]    ["id", name]    ["class", name]    ["never"]
    ["attribute", name, operator or "", value, ignore case]
    ["pseudo", name, argument]: a selector list, [a, b, selector list or None], a string or None
"""

import re
from functools import lru_cache
from typing import Any, TypedDict

from docproc_browser.css import syntax
from docproc_browser.css.syntax import CLOSED_STRING, ESCAPE, MAX_DEPTH, find_unnested, split_on, unescape

_ESCAPE = rf"(?!\\\n){ESCAPE}"
_NOT_ASCII = r"[^\0-\x7f]"  # a range up to U+10FFFF takes milliseconds to compile
_NAME = rf"(?:--|-?(?:[a-zA-Z_]|{_NOT_ASCII}|{_ESCAPE}))(?:[a-zA-Z0-9_-]|{_NOT_ASCII}|{_ESCAPE})*"
_SIMPLE = re.compile(
    rf"""(?P<prefix>\*?\|)?(?P<tag>\*|{_NAME})(?![|(]) | \#(?P<id>{_NAME}) | \.(?P<class>{_NAME}) | (?P<nesting>&)
    | \[\s*(?:\*?\|)?(?P<attribute>{_NAME})\s*
        (?:(?P<operator>[~|^$*]?=)\s*(?P<value>{_NAME}|{CLOSED_STRING})\s*(?P<flag>[iIsS]?)\s*)?(?:\]|$)
    | (?P<colons>::?)(?P<pseudo>{_NAME})(?P<call>\()?""",
    re.VERBOSE | re.DOTALL,
)
_COMBINATOR = re.compile(r"\s*([>+~])\s*|\s+")
_NTH = re.compile(r"(?:(odd|even)|([+-]?\d*)n(?:\s*([+-])\s*(\d+))?|([+-]?\d+))(?:\s+of\s+(.+))?", re.I | re.DOTALL)
_PLAIN = re.compile(r"[a-zA-Z_][\w-]*", re.ASCII)
_LONGEST_REMEMBERED = 1000


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_STATES = _names("""
    root scope empty first-child last-child only-child first-of-type last-of-type only-of-type link any-link
    -webkit-any-link visited hover active focus focus-visible focus-within target checked indeterminate default disabled
    enabled required optional read-only read-write placeholder-shown valid invalid in-range out-of-range user-valid
    user-invalid autofill -webkit-autofill defined open modal popover-open fullscreen -webkit-full-screen
    picture-in-picture host past future active-view-transition""")
_TAKE_SELECTORS = _names("not is where has -webkit-any host host-context")
_TAKE_POSITION = _names("nth-child nth-last-child nth-of-type nth-last-of-type")
_TAKE_TEXT = _names("lang dir state")
_OLD_ELEMENTS = _names("before after first-line first-letter")
_ELEMENTS = _OLD_ELEMENTS | _names("""
    placeholder selection marker backdrop file-selector-button slotted part cue highlight target-text spelling-error
    grammar-error details-content view-transition view-transition-group view-transition-image-pair view-transition-old
    view-transition-new""")
# HTML compares the values of these attributes without regard to case.
_CASELESS = _names("""
    accept accept-charset align alink axis bgcolor charset checked clear codetype color compact declare defer dir
    direction disabled enctype face frame hreflang http-equiv lang language link media method multiple nohref noresize
    noshade nowrap readonly rel rev rules scope scrolling selected shape target text type valign valuetype vlink""")


class Compound(TypedDict):
    combinator: str  # to the compound on its left; for the leftmost, "" or a relative selector's own
    parts: list[list[Any]]
    native: str  # a selector for lexbor that matches at least what this compound does


class Selector(TypedDict):
    compounds: list[Compound]  # from right to left
    specificity: int
    element: list[Any] | None  # a pseudo-element's name and argument


class _InvalidError(Exception):
    pass


def parse_selectors(text: str) -> list[Selector] | None:
    """None where the list is invalid."""
    return (_parse if len(text) < _LONGEST_REMEMBERED else _parse.__wrapped__)(text)


@lru_cache(maxsize=4096)
def _parse(text: str) -> list[Selector] | None:
    try:
        return _list(syntax.without_comments(text) if "/*" in text else text, 0)
    except _InvalidError:
        return None


def _list(text: str, depth: int, forgiving: bool = False, relative: bool = False) -> list[Selector]:
    if depth > MAX_DEPTH:
        raise _InvalidError
    selectors = []
    for each in split_on(text, ","):
        try:
            selectors.append(_complex(each, depth, relative))
        except _InvalidError:
            if not forgiving:
                raise
    return selectors


def _complex(text: str, depth: int, relative: bool) -> Selector:
    selector = Selector(compounds=[], specificity=0, element=None)
    position, combinator = 0, " " if relative else ""
    if relative and (leading := _COMBINATOR.match(text)):
        position, combinator = leading.end(), leading[1]
    while True:
        parts: list[list[Any]] = []
        start = position
        while found := _SIMPLE.match(text, position):
            if found["tag"] and position != start:
                raise _InvalidError
            position, argument = found.end(), None
            if found["call"]:
                end = next(find_unnested(text, ")", position), len(text))
                position, argument = min(end + 1, len(text)), text[position:end].strip()
            parts += _simple(found, argument, selector, depth)
        if position == start:
            raise _InvalidError
        selector["compounds"].insert(0, Compound(combinator=combinator, parts=parts, native=_native(parts)))
        if position == len(text):
            return selector
        found = _COMBINATOR.match(text, position)
        if not found or selector["element"]:
            raise _InvalidError
        position, combinator = found.end(), found[1] or " "


def _simple(found: re.Match[str], argument: str | None, selector: Selector, depth: int) -> list[list[Any]]:
    if found["tag"]:
        name = unescape(found["tag"])
        selector["specificity"] += found["tag"] != "*"
        return [["never"]] if found["prefix"] == "|" else [] if found["tag"] == "*" else [["tag", name, name.lower()]]
    if found["id"]:
        selector["specificity"] += 1 << 20
        return [["id", unescape(found["id"])]]
    if found["pseudo"]:
        return _pseudo(found["colons"], unescape(found["pseudo"]).lower(), argument, selector, depth)
    if found["nesting"]:
        return [["pseudo", "scope", None]]
    selector["specificity"] += 1 << 10
    if found["class"]:
        return [["class", unescape(found["class"])]]
    name, value, flag = unescape(found["attribute"]), unescape(found["value"] or ""), (found["flag"] or "").lower()
    return [
        ["attribute", name, found["operator"] or "", value, flag == "i" or (not flag and name.lower() in _CASELESS)]
    ]


def _pseudo(colons: str, name: str, argument: str | None, selector: Selector, depth: int) -> list[list[Any]]:
    if colons == "::" or name in _OLD_ELEMENTS:
        if name not in _ELEMENTS and not name.startswith("-webkit-"):
            raise _InvalidError
        selector["specificity"] += 1
        selector["element"] = [name, _list(argument or "", depth + 1) if name == "slotted" else argument]
        return []
    parsed: Any = argument
    weight, inner = 1 << 10, []
    if argument is not None and name in _TAKE_SELECTORS:
        parsed = inner = _list(argument, depth + 1, forgiving=name in ("is", "where"), relative=name == "has")
        weight = weight if name.startswith("host") else 0
    elif argument is not None and name in _TAKE_POSITION and (nth := _NTH.fullmatch(argument)):
        inner = _list(nth[6], depth + 1) if nth[6] else []
        parsed = [*_step_and_offset(nth), inner or None]
    elif name not in (_STATES if argument is None else _TAKE_TEXT):
        raise _InvalidError
    if name != "where":
        selector["specificity"] += weight + max((each["specificity"] for each in inner), default=0)
    return [["pseudo", name, parsed]]


def _step_and_offset(nth: re.Match[str]) -> tuple[int, int]:
    if nth[1]:
        return 2, int(nth[1].lower() == "odd")
    if nth[5]:
        return 0, int(nth[5][:10])
    return int(nth[2] + "1" if nth[2] in ("", "+", "-") else nth[2][:10]), int(nth[3] + nth[4][:9]) if nth[3] else 0


def _native(parts: list[list[Any]]) -> str:
    pieces = []
    for kind, *rest in parts:
        if kind == "tag" and _PLAIN.fullmatch(rest[0]):
            pieces.append(rest[1])
        elif kind in ("id", "class"):
            pieces.append(f"[{kind}{'=' if kind == 'id' else '~='}{_quoted(rest[0])} i]")
        elif kind == "attribute" and _PLAIN.fullmatch(rest[0]):
            pieces.append(f"[{rest[0]}{rest[1]}{_quoted(rest[2])} i]" if rest[1] else f"[{rest[0]}]")
    return "".join(pieces) or "*"


def _quoted(value: str) -> str:
    return '"' + re.sub(r'["\\\n\r\f]', lambda found: f"\\{ord(found[0]):x} ", value) + '"'
