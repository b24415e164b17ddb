"""A cache that holds a number of bytes and drops the least recently used entries."""

from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class SizedCache(Generic[T]):
    def __init__(self, capacity: int) -> None:
        self._room = capacity
        self._entries: dict[Hashable, tuple[T, int]] = {}

    def get(self, key: Hashable) -> T | None:
        entry = self._entries.pop(key, None)
        if entry is None:
            return None
        self._entries[key] = entry
        return entry[0]

    def put(self, key: Hashable, value: T, size: int) -> None:
        """Adds an entry for a key that `get` did not find."""
        self._entries.setdefault(key, (value, size))
        self._room -= size
        while self._room < 0 and self._entries:
            self._room += self._entries.pop(next(iter(self._entries)))[1]
