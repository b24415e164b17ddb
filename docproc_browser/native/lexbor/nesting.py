"""Feeds a lexbor parser, and flattens what nests too deep as Chromium does.

Past the limit, Chromium makes a new element or comment the sibling of the element that it was to go in. The element
stays open all the same, and text still goes into it. lexbor has no such limit, so near that depth each token passes
through Python, which then moves the new nodes. All is decided token by token, so it does not matter where the input
is cut.
"""

import ctypes
from collections.abc import Callable
from typing import Any

from docproc_browser.native.lexbor import api as lexbor
from docproc_browser.native.lexbor.nodes import move, parent_of, tag_ids
from docproc_browser.native.lexbor.parking import Parking

MAX_DEPTH = 513  # of elements, with <html>
MAX_EXTRA_DEPTH = 64  # within the elements that stay whole
_MAX_FORMATTING = 128  # each new formatting element is compared with those that are active
_LARGEST_PIECE, _SMALLEST_PIECE = 4096, 512

# Unlike in Chromium, these keep their children, as do foreign elements and templates. Otherwise a snapshot would
# lose its cells when it is parsed again, and what they hide would become text.
_TABLE_FRAME = frozenset(tag_ids("table colgroup tbody thead tfoot tr"))
_WHOLE = _TABLE_FRAME.union(tag_ids("td th caption select optgroup datalist rp object"))
(_TEMPLATE,) = tag_ids("template")


def stays_shallow(tags: int, levels: int = 0) -> bool:
    """Whether so many more tags cannot reach the limit."""
    return levels + 2 * tags + 8 < MAX_DEPTH  # "<table><td>" opens four; the rest is for a tag that was half read


class NestingGuard:
    def __init__(self, parser: int, *, flatten: bool = True, feed: Callable[..., int] = lexbor.feed) -> None:
        """Without `flatten`, the tree is as deep as the markup says, and only the parser's work is bounded."""
        self.deep_tokens = 0
        self._parser, self._flatten, self._feed = parser, flatten, feed
        self._stack, self._formatting = lexbor.open_elements(parser), lexbor.active_formatting(parser)
        self.parking = Parking(self._stack, MAX_DEPTH, lexbor.builder_of(parser))
        self._extra_depth: dict[int, int] = {}  # of each element that was opened past the limit
        self._error: BaseException | None = None

    def feed(self, data: bytes, start: int, end: int) -> int:
        """Returns lexbor's status."""
        address, status, size = lexbor.address_of(data), 0, _LARGEST_PIECE
        while start < end and not status:
            stop = data.find(b"<", start + size, end)  # lexbor misreads a "<![CDATA[" that is cut in two
            stop = end if stop < 0 else stop
            if stays_shallow(data.count(b"<", start, stop), self._levels()):
                status = self._feed(self._parser, address + start, stop - start)
            elif size > _SMALLEST_PIECE:
                size //= 2
                continue
            else:
                status = self._watch(self._feed, address + start, stop - start)
            start = stop
        return status

    def end(self, function: Callable[[int], int] = lexbor.end) -> int:
        return function(self._parser) if stays_shallow(0, self._levels()) else self._watch(function)

    def _levels(self) -> int:
        """Active formatting elements can open again without a tag."""
        return int(self._stack.length + self._formatting.length)

    def _watch(self, function: Callable[..., int], *arguments: int) -> int:
        tokenizer, builder = lexbor.tokenizer_of(self._parser), lexbor.builder_of(self._parser)
        usual = lexbor.Tokenizer.from_address(tokenizer).callback_token_done
        handler = lexbor.TokenHandler(self._handler(lexbor.TokenHandler(usual)))
        lexbor.set_token_handler(tokenizer, handler, builder)
        try:
            result = function(self._parser, *arguments)
        finally:
            lexbor.set_token_handler(tokenizer, usual, builder)
        if self._error:
            raise self._error
        return result

    def _handler(self, build: Any) -> Callable[[int, int, int], int | None]:
        stack, parking = self._stack, self.parking

        def handle(tokenizer: int, token: int, builder: int) -> int | None:
            try:
                result: int | None = build(tokenizer, token, builder)
                if result:
                    if not parking.least <= stack.length <= parking.most:
                        parking.adjust()
                    if stack.length > MAX_DEPTH:
                        self._place_new_nodes()
            except BaseException as error:  # it cannot pass through lexbor, which stops when it gets no token
                self._error = error
                return None
            return result

        return handle

    def _place_new_nodes(self) -> None:
        self.deep_tokens += 1
        items, length, placed = self._stack.items, self._stack.length, self._extra_depth
        current = items[length - 1]
        if current not in placed:
            first = length - 1
            while first > MAX_DEPTH and items[first - 1] not in placed:
                first -= 1
            for index in range(first, length):
                placed[items[index]] = self._place(items[index], items[index - 1])
            if (active := self._formatting.length) > _MAX_FORMATTING:
                lexbor.delete(ctypes.addressof(self._formatting), 0, active - _MAX_FORMATTING // 2)
        # A comment or a void element is never open.
        last = lexbor.last_child_of(current)
        if (
            last
            and lexbor.tag_id_of(last) != lexbor.TEXT_TAG
            and last not in placed
            and not lexbor.first_child_of(last)
        ):
            placed[last] = self._place(last, current)

    def _place(self, node: int, opened_in: int) -> int:
        """Returns how far past the limit that leaves it."""
        if lexbor.tag_id_of(node) == _TEMPLATE and _is_html(node):
            self._place_template(node)
            return 0
        if not self._flatten:
            return 0
        parent = parent_of(node)
        depth, tag = self._extra_depth.get(parent, 0), lexbor.tag_id_of(parent)
        if parent != opened_in:  # it went before a table, or into a template's contents
            return depth + 1
        if tag not in _WHOLE and _is_html(parent):
            move(node, parent_of(parent) or parent)
            return depth
        if depth < MAX_EXTRA_DEPTH or tag in _TABLE_FRAME:
            return depth + 1
        while self._extra_depth.get(parent) or lexbor.tag_id_of(parent) in _TABLE_FRAME:
            if not (above := parent_of(parent)):
                break
            parent = above
        move(node, parent)
        return 1

    def _place_template(self, template: int) -> None:
        """One in another goes beside it, because lexbor writes nested templates by recursion."""
        builder = lexbor.builder_of(self._parser)
        outermost = lexbor.first_open(builder, _TEMPLATE, lexbor.namespace_of(template), None)
        if outermost not in (0, template) and (parent := parent_of(outermost)):
            move(template, parent)


def _is_html(node: int) -> bool:
    return lexbor.namespace_of(node) == lexbor.HTML_NAMESPACE
