"""The addresses in a style sheet or a style attribute (https://drafts.csswg.org/css-syntax/#tokenization)."""

import re
from collections.abc import Iterator

from docproc_browser.css.syntax import COMMENT, IMPORT_ADDRESS, STRING, URL_VALUE, unescape

# Comments and other strings are matched only to be passed over. The look-ahead lets the scan skip ahead quickly.
_TOKEN = re.compile(
    rf"""(?=[/"'@ui])(?:
        {COMMENT}
      | @namespace[^;]*+
      | @import\s*+{IMPORT_ADDRESS}
      | (?P<font_face>@font-face)
      | (?<![\w-])url\(\s*+(?P<url>{URL_VALUE})
      | (?P<set>image-set\()
      | {STRING}
    )""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_REST_OF_VALUE = re.compile(r"[^;{}]*")
_SET_OPTION = re.compile(rf"(?:^|,)\s*+({STRING})", re.DOTALL)


def css_references(css: str) -> Iterator[tuple[str, str]]:
    """Each address with its kind: style, font or image."""
    font_face_end = set_end = 0
    for token in _TOKEN.finditer(css):
        match token.lastgroup:
            case "font_face":
                if token.end() > font_face_end:
                    font_face_end = css.find("}", token.end()) % (len(css) + 1)
                continue
            case "imported":
                written, kind = [token["imported"]], "style"
            case "url":
                written, kind = [token["url"]], "font" if token.start() < font_face_end else "image"
            case "set" if token.end() > set_end and (options := _REST_OF_VALUE.match(css, token.end())):
                written, kind, set_end = _SET_OPTION.findall(options[0]), "image", options.end()
            case _:
                continue
        for address in map(str.strip, map(unescape, written)):
            if address and not address.startswith("#"):
                yield address, kind
