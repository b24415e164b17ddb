"""JScript 5.8's conditional compilation: the code in /*@cc_on ... @*/, by which pages tell Internet Explorer."""

import operator
import re
from collections.abc import Callable

from docproc_browser.renderer.engine.conditions import holds

_VARIABLES = {"@_jscript_version": "5.8", "@_jscript_build": "23588", "@_jscript": "1", "@_win32": "1", "@_x86": "1"}
_VARIABLE = re.compile(r"@_\w+")
_START = re.compile(r"/[*/]@cc_on")
# The at sign must be followed by a directive or a space: /*@license ...*/ is only a comment.
_DIRECTIVE = re.compile(
    r"(?P<opener>/[*/])?@"
    r"(?:(?P<branch>if|elif)\s*(?P<condition>\((?:[^()]|\([^()]{0,99}\)){0,200}\))|(?P<word>cc_on|else|end)\b|(?=\s))"
    r"(?P<closer>\s*@?\*/)?|(?P<lone_closer>@\*/)"
)
_TERM = re.compile(r"(\d+(?:\.\d+)?)(?:\s*([<>]=?|[=!]=)=?\s*(\d+(?:\.\d+)?))?")
_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


def compile_conditionally(source: str) -> str:
    """Uncomments the branches that apply. The others leave only their line breaks."""
    start = _START.search(source)
    if start is None:
        return source
    position = start.start()
    is_in_comment = False
    pieces = [source[:position]]
    is_decided: list[bool] = []  # for each open @if, whether its later branches are skipped
    is_active = [True]
    for directive in _DIRECTIVE.finditer(source, position):
        if not (is_in_comment or directive["opener"]):
            continue
        is_closed = directive["closer"] or directive["lone_closer"]
        is_in_comment = (is_in_comment or directive["opener"] == "/*") and not is_closed
        code, position = source[position : directive.start()], directive.end()
        pieces += _with_values(code) if is_active[-1] else "\n" * code.count("\n"), "\n" * directive[0].count("\n")
        word = directive["branch"] or directive["word"]
        if word == "if":
            is_decided.append(not is_active[-1])
            is_active.append(False)
        if word == "end" and is_decided:
            del is_decided[-1], is_active[-1]
        elif word in ("if", "elif", "else") and is_decided:
            is_active[-1] = not is_decided[-1] and holds(_with_values(directive["condition"] or "true"), _term_holds)
            is_decided[-1] |= is_active[-1]
    return "".join((*pieces, source[position:]))


def _with_values(code: str) -> str:
    return _VARIABLE.sub(lambda found: _VARIABLES.get(found[0], "NaN"), code)


def _term_holds(term: str) -> bool:
    found = _TERM.fullmatch(term)
    return term == "true" if found is None else _COMPARISONS[found[2] or "!="](float(found[1]), float(found[3] or 0))
