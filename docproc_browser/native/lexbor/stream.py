"""A parser that takes its markup piece by piece, and can be asked between the pieces what is open."""

from docproc_browser.native.lexbor import api as lexbor
from docproc_browser.native.lexbor.checks import check_lexbor
from docproc_browser.native.lexbor.nesting import NestingGuard
from docproc_browser.native.lexbor.nodes import tag_ids

check_lexbor()  # while the renderer starts, so that no record takes the blame

_SCRIPT, _TEMPLATE = tag_ids("script template")
_idle: list[int] = []  # parsers are cheaper to clean than to make


class StreamParser:
    def __init__(self) -> None:
        self.owner, self.document = lexbor.empty_document(scripting=True)
        self.fed: list[bytes] = []  # lexbor may point into a chunk after it returns
        self._parser = _idle.pop() if _idle else lexbor.new_parser(scripting=True)
        self.guard = NestingGuard(self._parser)
        lexbor.begin(self._parser, self.document.mem_id)
        self._stack = lexbor.open_elements(self._parser)

    def feed(self, chunk: bytes) -> None:
        if chunk:
            self.fed.append(chunk)
            if self.guard.feed(chunk, 0, len(chunk)):
                raise MemoryError  # no markup is an error

    def open_elements(self) -> list[int]:
        """Their `mem_id`s, the outermost first."""
        return self._stack.items[: self._stack.length]  # type: ignore[no-any-return]

    def open_script(self) -> int:
        """The current element's `mem_id` if it is a script, or else 0."""
        current: int = self._stack.items[length - 1] if (length := self._stack.length) else 0
        return current if current and lexbor.tag_id_of(current) == _SCRIPT else 0

    def is_in_template(self) -> bool:
        return _TEMPLATE in map(lexbor.tag_id_of, self.open_elements())

    def close(self) -> None:
        lexbor.clean_parser(self._parser)
        _idle.append(self._parser)
