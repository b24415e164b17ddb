"""A renderer's lexbor parsers, which are cheaper to clean than to make."""

from docproc_browser.native.lexbor import api as lexbor
from docproc_browser.native.lexbor.checks import check_lexbor

check_lexbor()  # while the renderer starts, so that no record takes the blame

_idle: list[int] = []


def take_parser() -> int:
    return _idle.pop() if _idle else lexbor.new_parser(scripting=True)


def give_back(parser: int) -> None:
    lexbor.clean_parser(parser)
    _idle.append(parser)
