"""Keeps lexbor's stack of open elements short, because many tags search all of it.

Elements from the middle of a long stack are parked here, and return as those above them close. The innermost of each
name stays on the stack, so a search for a name, or for the edge of a scope, ends where it would have.
"""

import ctypes
from typing import NamedTuple

from docproc_browser.native.lexbor import api as lexbor
from docproc_browser.native.lexbor.nodes import FIRST_UNLISTED_TAG

_STEP = 128  # so many are parked at once
_MOST_ABOVE, _LEAST_ABOVE = _STEP + 32, 8


class _Batch(NamedTuple):
    above: dict[int, list[int]]  # for each element that stayed, the parked ones that followed it
    end: int  # on the stack, of those that stayed


class Parking:
    def __init__(self, stack: lexbor.Array, floor: int, builder: int) -> None:
        """The first `floor` elements always stay. Call `adjust` when the length is not from `least` to `most`."""
        self._stack, self._floor, self._builder = stack, floor, builder
        self._batches: list[_Batch] = []
        self._set_bounds()

    def adjust(self) -> None:
        while self._stack.length < self.least:
            self._bring_back(self._batches.pop())
            self._set_bounds()
        if self._stack.length > self.most:
            self._park()
            self._set_bounds()

    def close_all(self) -> None:
        """The parked elements never return."""
        self._batches.clear()
        self._set_bounds()

    def _set_bounds(self) -> None:
        end = self._batches[-1].end if self._batches else self._floor
        self.least = end + _LEAST_ABOVE if self._batches else 0
        self.most = end + _MOST_ABOVE

    def _park(self) -> None:
        cut = self._stack.length - (_MOST_ABOVE - _STEP)
        items = self._stack.items
        middle, top = items[self._floor : cut], items[cut : self._stack.length]
        innermost = set(dict(zip(map(_kind_of, middle), middle, strict=True)).values())
        run: list[int] = []
        above = {items[self._floor - 1]: run}
        for element in middle:
            if element in innermost:
                run = above[element] = []
            else:
                run.append(element)
        self._replace(self._floor - 1, [*above, *top])
        self._batches.append(_Batch(above, self._floor - 1 + len(above)))

    def _bring_back(self, batch: _Batch) -> None:
        """Those above an element that has closed have closed with it."""
        elements = self._stack.items[: self._stack.length]
        start = next((index for index, element in enumerate(elements) if element in batch.above), None)
        if start is None:
            return
        self._replace(
            start, [each for element in elements[start:] for each in (element, *batch.above.get(element, ()))]
        )
        if next(reversed(batch.above)) not in elements:  # lexbor may have chosen its mode without those that return
            lexbor.reset_insertion_mode(self._builder)

    def _replace(self, start: int, elements: list[int]) -> None:
        stack = ctypes.addressof(self._stack)
        lexbor.delete(stack, start, self._stack.length - start)
        for element in elements:
            if lexbor.push(stack, element):
                raise MemoryError


def _kind_of(element: int) -> tuple[int, int]:
    """Unlisted names count as one, because there is no end to them."""
    return min(lexbor.tag_id_of(element), FIRST_UNLISTED_TAG), lexbor.namespace_of(element)
