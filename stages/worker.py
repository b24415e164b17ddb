"""What a DoFn holds between setup and teardown: a browser, and threads for documents that wait on the network."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Lock
from typing import Generic, TypeVar
from uuid import uuid4

from docproc_browser.browser.browser import Browser
from docproc_browser.config.settings import Settings

T = TypeVar("T")
R = TypeVar("R")

WAITING_DOCUMENTS = 16

_lock = Lock()
_browsers: dict[str, tuple[Browser, int]] = {}


class SharedBrowser:
    """One browser, and so one dependency cache, for all the copies of a DoFn in a process."""

    def __init__(self, settings: Settings, make: Callable[[Settings], Browser] = Browser) -> None:
        self.settings, self._make = settings, make
        self._key = uuid4().hex

    def acquire(self) -> Browser:
        with _lock:
            browser, users = _browsers.get(self._key) or (self._make(self.settings), 0)
            _browsers[self._key] = browser, users + 1
        return browser

    def release(self) -> None:
        with _lock:
            browser, users = _browsers.pop(self._key)
            if users > 1:
                _browsers[self._key] = browser, users - 1
                return
        browser.close()


def documents_in_flight(settings: Settings, chosen: int | None = None) -> int:
    """Threads only help a worker that would otherwise wait."""
    return chosen or (WAITING_DOCUMENTS if settings.resources.live or settings.client.engines else 1)


class Threads:
    """A pool of threads or, for a count of 1, the caller's own."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.pool = ThreadPoolExecutor(count, "docproc-browser") if count > 1 else None

    def map(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """In order, and unlike Executor.map without reading all the items first."""
        line: Line[R] = Line(self)
        for item in items:
            yield from line.add(function, item)
        yield from line.drain()

    def close(self) -> None:
        if self.pool:
            self.pool.shutdown(cancel_futures=True)


class Line(Generic[R]):
    """Calls under way, whose results leave in the order in which they were added."""

    def __init__(self, threads: Threads, length: int | None = None) -> None:
        self._pool = threads.pool
        # Longer than the pool, so that one slow document at the head does not idle the other threads.
        self._length = length or threads.count * 4
        self._futures: deque[Future[R]] = deque()

    def add(self, function: Callable[[T], R], item: T) -> Iterator[R]:
        """Gives the results that are due."""
        if self._pool is None:
            yield function(item)
            return
        self._futures.append(self._pool.submit(function, item))
        while self._futures and (len(self._futures) >= self._length or self._futures[0].done()):
            yield self._futures.popleft().result()

    def drain(self) -> Iterator[R]:
        while self._futures:
            yield self._futures.popleft().result()
