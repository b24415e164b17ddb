"""Style sheets. JavaScript knows them by numbers, and lists of them as those numbers with a space after each.

A number means the same sheet in the same layer in each of a renderer's documents, so answers can be kept for a site.
"""

from docproc_browser.css.syntax import at_rule, split_items
from docproc_browser.lru import SizedCache
from docproc_browser.renderer.css import cascade, conditions
from docproc_browser.renderer.css.properties import BOX_PROPERTIES
from docproc_browser.renderer.css.selectors import parse_selectors
from docproc_browser.renderer.css.sheet import Layer, Sheet, parse_import
from docproc_browser.renderer.dependencies import Reply
from docproc_browser.renderer.engine.fetching import fetch
from docproc_browser.renderer.engine.realm import Realm
from docproc_browser.renderer.engine.work import SHEET_BYTE_STEPS
from docproc_browser.renderer.services import service
from docproc_browser.urls import resolve

MAX_CHARACTERS = 20_000_000  # of the sheets that one document's scripts make us read
MAX_IMPORTS = 100  # below one sheet
_OVERHEAD = 200  # what even an empty sheet counts for

_parsed: SizedCache[Sheet] = SizedCache(2_000_000)


@service
def add_text(realm: Realm, text: str, base: str) -> str:
    """The sheet, after those that it imports."""
    return _add(realm, text, base, (), set())


@service
def add_url(realm: Realm, url: str) -> str:
    return _add_url(realm, url, (), set())


@service
def candidates(realm: Realm, sheets: str, longhand: str, target: str, *subject: str) -> list[cascade.Candidate]:
    """For one longhand, or with "" for all of a box's."""
    longhands = (longhand,) if longhand else BOX_PROPERTIES
    return cascade.candidates(_listed(realm, sheets), longhands, target, cascade.Subject(*subject))


@service
def hiding_hint(realm: Realm, sheets: str) -> list[str]:
    """Simple selectors, of which every element that these sheets could hide or show matches one."""
    hints = {
        parsed[0]["compounds"][0]["native"]: None
        for sheet in [cascade.user_agent_sheet(), *(each.sheet for each in _listed(realm, sheets))]
        for longhand in ("display", "visibility", "content-visibility")
        for entry in sheet.entries((longhand,))
        if any(longhand != "display" or each.value == "none" or "(" in each.value for each in entry.declarations)
        and not entry.target
        and (parsed := parse_selectors(entry.selector))
    }
    return list(hints)


@service
def media_matches(_realm: Realm, text: str) -> bool:
    return conditions.media_matches(text)


@service
def supports(_realm: Realm, text: str) -> bool:
    return conditions.is_supported(text)


@service
def split(_realm: Realm, text: str) -> list[tuple[str, str, str | None]]:
    """Each item's at-keyword, the rest of its prelude or the whole declaration, and the inside of its block."""
    return [(*at_rule(head), body) for head, body in split_items(text)]


@service
def describe_import(_realm: Realm, prelude: str) -> tuple[str, str, str, str]:
    href, layer, condition, media = parse_import(prelude)
    return href, ".".join(layer), condition[1:-1], media


@service
def read(realm: Realm, url: str, mode: str) -> str | None:
    """None for another origin's sheet, whose rules scripts may not see."""
    reply = _fetch(realm, url, mode)
    return "" if reply is None else None if reply.opaque else reply.text(realm.encoding)


@service
def is_refused(realm: Realm, url: str) -> bool:
    """Whether its server answered with an error. The body is not transferred."""
    reply = fetch(realm, url, "style")
    return reply is not None and reply.status >= 400


def _listed(realm: Realm, sheets: str) -> list[cascade.Placed]:
    return [realm.tab.style_sheets[number] for number in sheets.split()]


def _fetch(realm: Realm, url: str, mode: str = "no-cors") -> Reply | None:
    reply = fetch(realm, url, "style", mode=mode, credentials="same-origin" if mode == "cors" else "include")
    return reply if reply and reply.status < 400 and reply.essence != "text/html" else None


def _add_url(realm: Realm, url: str, layer: Layer, seen: set[str]) -> str:
    seen.add(url)
    reply = _fetch(realm, url)
    return _add(realm, reply, reply.url, layer, seen) if reply else ""


def _add(realm: Realm, source: str | Reply, base: str, layer: Layer, seen: set[str]) -> str:
    tab = realm.tab
    key = source if isinstance(source, str) else (source.digest, source.content_type, realm.encoding)
    sheet = _parsed.get(key)
    text = sheet.text if sheet else source if isinstance(source, str) else source.text(realm.encoding)
    tab.style_characters += len(text) + _OVERHEAD
    if tab.style_characters > MAX_CHARACTERS:
        tab.report.problem("limit_reached", f"more than {MAX_CHARACTERS} characters of style sheets")
        return ""
    tab.watchdog.charge(int(len(text) * SHEET_BYTE_STEPS))
    if sheet is None:
        _parsed.put(key, sheet := Sheet(text), len(text) + _OVERHEAD)
    numbers = ""
    for href, inner, condition, media in sheet.imports:
        url = resolve(href, base)
        applies = conditions.media_matches(media) and (not condition or conditions.is_supported(condition))
        if url and applies and url not in seen and len(seen) < MAX_IMPORTS:
            numbers += _add_url(realm, url, layer + inner, seen)
    number = f"{sheet.digest}/{repr(layer).encode().hex()}" if layer else sheet.digest
    tab.style_sheets[number] = cascade.Placed(sheet, layer)
    return f"{numbers}{number} "
