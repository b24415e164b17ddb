"""A worker's dependency cache."""

import math
import threading
import time
from collections.abc import Hashable

from docproc_browser.lru import SizedCache
from docproc_browser.resources.messages import FetchError, Response

_ENTRY_OVERHEAD = 1024


class Cache:
    """Holds responses and failures up to a size in bytes. The least recently used go first."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._entries = SizedCache[tuple[Response | str, float]](capacity)  # a response or why there is none; expiry
        self._lock = threading.Lock()
        self._hits = self._misses = 0

    def get(self, *keys: Hashable) -> Response | None:
        """The response under the first of the keys that has one. Raises FetchError for a remembered failure."""
        with self._lock:
            for key in keys:
                outcome, expiry = self._entries.get(key) or ("", -math.inf)
                if expiry > time.monotonic():
                    self._hits += 1
                    if isinstance(outcome, str):
                        raise FetchError(outcome)
                    return outcome
            self._misses += 1
            return None

    def put(self, key: Hashable, outcome: Response | str, seconds: float = math.inf) -> None:
        size = _ENTRY_OVERHEAD + len(repr(key))
        if isinstance(outcome, Response):
            size += len(outcome.body) + sum(len(name) + len(value) for name, value in outcome.headers)
        if size <= self._capacity and seconds > 0:
            with self._lock:
                self._entries.put(key, (outcome, time.monotonic() + seconds), size)

    def clear(self) -> None:
        self._entries = SizedCache(self._capacity)

    def statistics(self) -> dict[str, int]:
        return {
            "cache_hits": self._hits,
            "cache_misses": self._misses,
            "cache_entries": len(self._entries.entries),
            "cache_bytes": self._capacity - self._entries.room,
        }
