"""Finds what a page is about to ask for, so that its downloads start together, as a browser's preload scanner does."""

import re
from collections.abc import Iterator
from html import unescape
from itertools import islice

from docproc_browser.resources.messages import Credentials, Destination, Mode, Request
from docproc_browser.urls import origin_of, resolve

_MAX_FINDS = 2000  # tags in a page, or imports and exports in a module

# A comment's start, a tag, or an attribute's value that holds what only looks like one.
_TAG = re.compile(
    r"""<(?:(!--)|(script|link|base|noscript|template|textarea)\b([^<>]{0,4000}))|=(?:"[^"<]*<[^"]*"|'[^'<]*<[^']*')""",
    re.IGNORECASE,
)
_ENDS = {"!--": re.compile("-->")} | {
    name: re.compile(f"</{name}", re.IGNORECASE) for name in ("script", "noscript", "template", "textarea")
}
_ATTRIBUTE = re.compile(r"""([^\s=/]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?""")
# The specifier is optional so that a match never fails after a long run, which keeps the search linear.
_IMPORT = re.compile(r"""(?:im|ex)port\b([\w$\s{},*]*)(?:["']((?:\.{0,2}/|https?://)[^"'\s]{1,2000})["'])?""")
_SCRIPT_TYPES = ("", "module", "text/javascript", "application/javascript", "application/x-javascript")


def in_markup(markup: str, url: str) -> Iterator[Request]:
    """Scripts, the imports of inline modules, preloaded modules and style sheets."""
    base, origin = None, origin_of(url)
    for tag, attributes, text in islice(_tags(markup), _MAX_FINDS):
        address = unescape(attributes.get("src" if tag == "script" else "href", "")).strip()
        kind = attributes.get("type", "").lower()
        relations = attributes.get("rel", "").lower().split()
        if tag == "base":
            base = base or (address and resolve(address, url))
            continue
        destination: Destination = "script"
        if tag == "script":
            if kind not in _SCRIPT_TYPES or "nomodule" in attributes:
                continue
            if kind == "module" and not address:
                yield from in_module(text, base or url, origin, url)
        elif tag != "link":
            continue
        elif "stylesheet" in relations and "alternate" not in relations:
            destination = "style"
        elif "modulepreload" not in relations:
            continue
        is_module = kind == "module" or "modulepreload" in relations
        is_cors = is_module or (destination == "script" and "crossorigin" in attributes)
        mode: Mode = "cors" if is_cors else "no-cors"
        is_anonymous = is_cors and attributes.get("crossorigin", "").lower() != "use-credentials"
        credentials: Credentials = "same-origin" if is_anonymous else "include"
        if address and (target := resolve(address, base or url)):
            yield Request(target, destination, mode=mode, credentials=credentials, origin=origin, referrer=url)


def in_module(source: str, base: str, origin: str, referrer: str) -> Iterator[Request]:
    """The static imports that name an address."""
    for found in islice(_IMPORT.finditer(source), _MAX_FINDS):
        names, specifier = found[1].strip(), found[2]
        if specifier and (not names or names.endswith("from")) and (target := resolve(specifier, base)):
            yield Request(target, "script", mode="cors", credentials="same-origin", origin=origin, referrer=referrer)


def _tags(markup: str) -> Iterator[tuple[str, dict[str, str], str]]:
    """Each one's name, attributes and, for a script, text."""
    position = 0
    while found := _TAG.search(markup, position):
        tag, position = (found[1] or found[2] or "").lower(), found.end()
        if tag in _ENDS:
            end = _ENDS[tag].search(markup, position)
            position = end.start() if end else len(markup)
        attributes = {name.lower(): "".join(value) for name, *value in reversed(_ATTRIBUTE.findall(found[3] or ""))}
        yield tag, attributes, markup[found.end() : position]
