"""A cache that holds a number of bytes and drops the least recently used entries."""

from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class SizedCache(Generic[T]):
    def __init__(self, capacity: int) -> None:
        self.room = capacity
        self.entries: dict[Hashable, tuple[T, int]] = {}

    def get(self, key: Hashable) -> T | None:
        entry = self.entries.pop(key, None)
        if entry is None:
            return None
        self.entries[key] = entry
        return entry[0]

    def put(self, key: Hashable, value: T, size: int) -> None:
        self.discard(key)
        self.entries[key] = value, size
        self.room -= size
        while self.room < 0 and self.entries:
            self.room += self.entries.pop(next(iter(self.entries)))[1]

    def discard(self, key: Hashable) -> None:
        if key in self.entries:
            self.room += self.entries.pop(key)[1]
