"""Finds what a page is about to ask for, so that it can be asked for together, as a browser's preload scanner does."""

import re
from collections.abc import Iterator
from itertools import islice

from docproc_browser.page.page import View
from docproc_browser.renderer.script_types import kind_of_script
from docproc_browser.resources.messages import Credentials, Destination, Mode, Request
from docproc_browser.urls import origin_of, resolve

_MAX_FINDS = 2000  # imports and exports in a module

# The specifier is optional so that a match never fails after a long run, which keeps the search linear.
_IMPORT = re.compile(r"""(?:im|ex)port\b([\w$\s{},*]*)(?:["']((?:\.{0,2}/|https?://)[^"'\s]{1,2000})["'])?""")


def in_document(view: View, *, frames: bool) -> Iterator[Request]:
    """Scripts, the imports of inline modules, preloaded modules, style sheets and, if wanted, frames."""
    origin = origin_of(view.url)
    for element in view.tree.elements("script link frame iframe" if frames else "script link"):
        tag, attributes = element.tag, element.attributes
        address = attributes.get("href" if tag == "link" else "src")
        destination: Destination = "script"
        if tag == "script":
            kind = kind_of_script(attributes)
            if kind == "module" and not address:
                yield from in_module(element.text(), view.base_url, origin, view.url)
            if kind not in ("module", "classic") or (kind == "classic" and "nomodule" in attributes):
                continue
            is_cors = kind == "module" or "crossorigin" in attributes
        elif tag == "link":
            relations = (attributes.get("rel") or "").lower().split()
            if not (is_cors := "modulepreload" in relations):
                if "stylesheet" not in relations or "alternate" in relations:
                    continue
                destination = "style"
        else:
            destination, is_cors = "frame", False
        if address and (url := resolve(address, view.base_url)) and not url.startswith(("data:", "blob:", "about:")):
            is_anonymous = is_cors and (attributes.get("crossorigin") or "").lower() != "use-credentials"
            credentials: Credentials = "same-origin" if is_anonymous else "include"
            mode: Mode = "navigate" if destination == "frame" else "cors" if is_cors else "no-cors"
            yield Request(url, destination, mode=mode, credentials=credentials, origin=origin, referrer=view.url)


def in_module(source: str, base: str, origin: str, referrer: str) -> Iterator[Request]:
    """The static imports that name an address."""
    for found in islice(_IMPORT.finditer(source), _MAX_FINDS):
        names, specifier = found[1].strip(), found[2]
        if specifier and (not names or names.endswith("from")) and (target := resolve(specifier, base)):
            yield Request(target, "script", mode="cors", credentials="same-origin", origin=origin, referrer=referrer)
