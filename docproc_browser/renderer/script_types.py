"""https://html.spec.whatwg.org/multipage/scripting.html#prepare-the-script-element"""

import re
from collections.abc import Mapping

# https://mimesniff.spec.whatwg.org/#javascript-mime-type
_JAVASCRIPT = re.compile(
    r"(?:text|application)/(?:x-)?(?:java|ecma)script|text/(?:javascript1\.[0-5]|jscript|livescript)"
)


def kind_of_script(attributes: Mapping[str, str | None]) -> str | None:
    """classic, module or importmap; None for a block of data."""
    written = attributes["type"] if "type" in attributes else (name := attributes.get("language")) and f"text/{name}"
    if not written:
        return "classic"
    kind = written.strip().lower()
    return kind if kind in ("module", "importmap") else "classic" if _JAVASCRIPT.fullmatch(kind) else None
