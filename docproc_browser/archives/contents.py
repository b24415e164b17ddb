"""Digests of what archives hold, whatever their files are called, however they are compressed and in whatever order."""

from collections import Counter
from collections.abc import Collection

from docproc_browser.archives.keys import key


class Contents:
    def __init__(self, inputs: Collection[str]) -> None:
        self._inputs = frozenset(inputs)
        self._sums: Counter[str] = Counter()  # of each file's captures' digests, since a sum has no order

    def is_input(self, file: str) -> bool:
        return file in self._inputs

    def add(self, file: str, *capture: object) -> None:
        self._sums[file] += int.from_bytes(key(ascii(capture)))

    def digests(self) -> list[str]:
        """Of a run's input, of its other archives and of both: a later run may be given any of the three again."""
        inputs = {total for file, total in self._sums.items() if file in self._inputs}
        others = {total for file, total in self._sums.items() if file not in self._inputs}
        return sorted({key(str(sum(group))).hex()[:16] for group in (inputs, others, inputs | others) if group})
