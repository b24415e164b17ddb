"""Drops links that earlier records already gave."""

from collections import OrderedDict
from dataclasses import dataclass
from hashlib import blake2b
from threading import Lock

from docproc_browser.filters.base import Filter
from docproc_browser.filters.links import keep_links
from docproc_browser.schemas import Document, Link


@dataclass
class NoRepeat(Filter):
    """Remembers the `capacity` links that this one object saw last. Workers do not share that memory."""

    capacity: int = 1_000_000

    name = "no_repeat"
    weight = 800

    def __post_init__(self) -> None:
        if self.capacity < 1:
            raise ValueError("capacity must be at least 1")
        self._seen: OrderedDict[bytes, None] = OrderedDict()
        self._lock = Lock()

    def __reduce__(self) -> tuple[type["NoRepeat"], tuple[int]]:
        return type(self), (self.capacity,)

    def extracted(self, document: Document) -> Document:
        with self._lock:
            keep_links(document, self._is_new)
        return document

    def _is_new(self, link: Link) -> bool:
        key = blake2b(f"{link.method} {link.url}".encode(), digest_size=12).digest()
        if key in self._seen:
            self._seen.move_to_end(key)
            return False
        self._seen[key] = None
        if len(self._seen) > self.capacity:
            self._seen.popitem(last=False)
        return True
