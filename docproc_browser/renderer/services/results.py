"""What the page contributes to the record."""

import re
from functools import cache

from docproc_browser.protocol import debug
from docproc_browser.renderer.engine.realm import Realm
from docproc_browser.renderer.engine.report import place_in
from docproc_browser.renderer.services import service

_UNBUILT = re.compile("<\0(\\d+)(?:,(\\d+))?>")  # an element's id, and which stretch if it is sparse


@service
def frame(realm: Realm, url: str, base_url: str, markup: str, document: int | None) -> None:
    """The markup only names its unbuilt subtrees, which lexbor writes."""
    if document is not None:
        tree = realm.tab.parsers[document].tree
        stretches = cache(tree.markup_between)

        def write(found: re.Match[str]) -> str:
            number = int(found[1])
            return stretches(number)[int(found[2])] if found[2] else tree.nodes[number - 1].inner_html or ""

        markup = _UNBUILT.sub(write, markup)
    realm.tab.report.top = realm.tab.report.top or (base_url, markup)
    realm.tab.report.frames.append((url, base_url, markup.replace("\0", "\ufffd"), realm.encoding, realm.served))


@service
def observe(realm: Realm, url: str, kind: str, method: str, frame: str, cause: str, text: str) -> None:
    realm.tab.report.observe(url, kind, "" if method == "GET" else method, frame, cause, text)


@service
def error(realm: Realm, message: str, stack: str, prefix: str) -> tuple[str, int, int]:
    """Records an uncaught error, and returns its source, line and column."""
    tab = realm.tab
    debug.show(f"{message}\n{stack}")
    source, line, column = place_in(stack) or (realm.url, 0, 0)
    if tab.report.later_code:  # errors that our own actions provoke say nothing of the page
        return source, line, column
    tab.report.error(prefix + message, source, line)
    logged_error(realm, message, stack)
    if message == "InternalError: out of memory":
        tab.ran_out_of_memory()
    elif message == "RangeError: Maximum call stack size exceeded":
        tab.report.problem("limit_reached", f"the script at {source}:{line} recursed too deeply")
    return source, line, column


@service
def logged_error(realm: Realm, message: str, stack: str) -> None:
    """Frameworks catch the error that stops them, and only log it."""
    report = realm.tab.report
    if not report.later_code:
        report.missing_apis.examine(message, place_in(stack))


@service
def limit(realm: Realm, message: str) -> None:
    realm.tab.report.problem("limit_reached", message)


@service
def value(realm: Realm, name: str, json: str) -> None:
    realm.tab.report.values[name] = json
