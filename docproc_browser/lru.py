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
        self.discard(key)
        self._entries[key] = value, size
        self._room -= size
        while self._room < 0 and self._entries:
            self._room += self._entries.pop(next(iter(self._entries)))[1]

    def discard(self, key: Hashable) -> None:
        if key in self._entries:
            self._room += self._entries.pop(key)[1]
