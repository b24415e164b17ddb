"""The addresses in a style sheet or a style attribute (https://drafts.csswg.org/css-syntax/#tokenization)."""

import re
from collections.abc import Iterator

_STRING = r""" "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'? """
# Comments and other strings are matched only to be passed over. The look-ahead lets the scan skip ahead quickly.
_TOKEN = re.compile(
    rf"""(?=[/"'@ui])(?:
        /\*.*?(?:\*/|\Z)
      | @namespace[^;]*+
      | @import\s*+(?:url\(\s*+)?(?P<style>{_STRING}|(?<=[(\s])(?:[^\s"'();\\]|\\.)++)
      | (?P<font_face>@font-face)
      | (?<![\w-])url\(\s*+(?P<url>{_STRING}|(?:[^\s"'()\\]|\\[\da-f]{{1,6}}\s|\\.)*+(?=\s*+\)))
      | (?P<set>image-set\()
      | {_STRING}
    )""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_REST_OF_VALUE = re.compile(r"[^;{}]*")
_SET_OPTION = re.compile(rf"(?:^|,)\s*+({_STRING})", re.VERBOSE)
_ESCAPE = re.compile(r"\\(?:([\da-fA-F]{1,6})\s?|\n|(.))")


def css_references(css: str) -> Iterator[tuple[str, str]]:
    """Each address with its kind: style, font or image."""
    font_face_end = set_end = 0
    for token in _TOKEN.finditer(css):
        match token.lastgroup:
            case "font_face":
                if token.end() > font_face_end:
                    font_face_end = css.find("}", token.end()) % (len(css) + 1)
                continue
            case "style":
                written, kind = [token["style"]], "style"
            case "url":
                written, kind = [token["url"]], "font" if token.start() < font_face_end else "image"
            case "set" if token.end() > set_end and (options := _REST_OF_VALUE.match(css, token.end())):
                written, kind, set_end = _SET_OPTION.findall(options[0]), "image", options.end()
            case _:
                continue
        for address in map(_value, written):
            if address and not address.startswith("#"):
                yield address, kind


def _value(written: str) -> str:
    if written.startswith(("'", '"')):
        written = written[1:].removesuffix(written[0])
    return _ESCAPE.sub(_unescaped, written).strip()


def _unescaped(escape: re.Match[str]) -> str:
    if not escape[1]:
        return escape[2] or ""
    code = int(escape[1], 16)
    return chr(code) if 0 < code <= 0x10FFFF and not 0xD800 <= code <= 0xDFFF else "\ufffd"
