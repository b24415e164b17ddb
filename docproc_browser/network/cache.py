"""A worker's dependency cache."""

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Hashable
from typing import NamedTuple

from docproc_browser.resources.messages import FetchError, Response

_ENTRY_OVERHEAD = 1024


class _Entry(NamedTuple):
    outcome: Response | str  # or why there is none
    size: int
    expiry: float


class Cache:
    """Holds responses and failures up to a size in bytes. The least recently used go first."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._entries: OrderedDict[Hashable, _Entry] = OrderedDict()
        self._lock = threading.Lock()
        self._size = self._hits = self._misses = 0

    def get(self, *keys: Hashable) -> Response | None:
        """The response under the first of the keys that has one. Raises FetchError for a remembered failure."""
        with self._lock:
            for key in keys:
                entry = self._entries.get(key)
                if entry and entry.expiry > time.monotonic():
                    self._entries.move_to_end(key)
                    self._hits += 1
                    if isinstance(entry.outcome, str):
                        raise FetchError(entry.outcome)
                    return entry.outcome
            self._misses += 1
            return None

    def put(self, key: Hashable, outcome: Response | str, seconds: float = math.inf) -> None:
        size = _ENTRY_OVERHEAD + len(repr(key))
        if isinstance(outcome, Response):
            size += len(outcome.body) + sum(len(name) + len(value) for name, value in outcome.headers)
        if size > self._capacity or seconds <= 0:
            return
        with self._lock:
            if old := self._entries.pop(key, None):
                self._size -= old.size
            self._entries[key] = _Entry(outcome, size, time.monotonic() + seconds)
            self._size += size
            while self._size > self._capacity:
                self._size -= self._entries.popitem(last=False)[1].size

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
            self._size = 0

    def statistics(self) -> dict[str, int]:
        return {
            "cache_hits": self._hits,
            "cache_misses": self._misses,
            "cache_entries": len(self._entries),
            "cache_bytes": self._size,
        }
