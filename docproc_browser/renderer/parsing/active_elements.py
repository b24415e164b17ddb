"""Finds the elements that act when they are inserted, and so must be built even if no script asks for them."""

import re
from collections.abc import Mapping

from selectolax.lexbor import LexborNode

_HANDLES_LOADING, _HANDLERS = re.compile(rb"on(?:load|error)"), "[onload],[onerror]"


class ActiveElements:
    def __init__(self, selectors: Mapping[str, str]) -> None:
        """Takes a selector for each tag."""
        self._selectors = {tag.encode(): selector for tag, selector in selectors.items()}
        self._tag = re.compile(b"<(%b)" % b"|".join(self._selectors))

    def below(self, root: LexborNode, markup: bytes | None, also: str = "") -> list[int]:
        """Each selector costs a test of every element, so the search is only for what the markup mentions, if known."""
        selectors = [*self._selectors.values(), _HANDLERS]
        if markup is not None:
            markup = markup.lower()
            selectors = [self._selectors[tag] for tag in set(self._tag.findall(markup))]
            if _HANDLES_LOADING.search(markup):
                selectors.append(_HANDLERS)
        query = (",".join(selectors) + also).lstrip(",")
        return [node.mem_id for node in root.css(query)] if query else []


_ALWAYS = {
    **{tag: tag for tag in ("iframe", "frame", "link", "base", "template", "object", "embed")},
    **{tag: f"{tag}[name]" for tag in ("form", "img", "applet")},
    "image": "img[name]",
    "meta": "meta[http-equiv=refresh i]",
}
IN_DOCUMENTS = ActiveElements(_ALWAYS)
# The parser stops at a document's own scripts, and its pictures and style sheets are looked for when they matter.
IN_FRAGMENTS = ActiveElements({**_ALWAYS, "script": "script", "style": "style", "img": "img", "image": "img,image"})
