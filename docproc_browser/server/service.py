"""The work behind both ports: a bounded queue in front of one browser."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Lock
from time import perf_counter
from typing import Any, TypeVar

from docproc_browser.browser.browser import Browser
from docproc_browser.config.sections.resources import proxy_url
from docproc_browser.config.settings import Settings
from docproc_browser.schemas import Document, Status
from docproc_browser.server.metrics import Metrics

T = TypeVar("T")

log = logging.getLogger(__name__)


class Refusal(Exception):
    """A request that is not served. `code` is stable, and `status` is its HTTP status and XML-RPC fault code."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(f"{code}: {message}")
        self.status, self.code, self.message = status, code, message


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.browser = Browser(settings)
        self.loader = self.browser.open()  # a bad archive is reported now, not to the first caller
        self._proxies = set(map(proxy_url, settings.server.caller_proxies))
        self.metrics = Metrics(self.statistics)
        self._stopping = False
        self._pool = ThreadPoolExecutor(settings.server.max_threads, "document")
        self._accepted = self._refused = 0
        self._lock = Lock()

    def require_running(self) -> None:
        if self._stopping:
            raise Refusal(503, "stopping", "the service is shutting down")

    def require_room(self) -> None:
        self.require_running()
        limits = self.settings.server
        if self._accepted >= limits.max_threads + limits.max_queue_size:
            raise self.busy()

    def busy(self) -> Refusal:
        self._refused += 1
        return Refusal(503, "busy", "every thread and every place in the queue is taken; try again")

    def submit(self, work: Callable[..., T], *arguments: Any) -> "asyncio.Future[T]":
        """Queues work, or raises Refusal. Called on the event loop only. Cancelling gives up a place in the queue."""
        self.require_room()
        with self._lock:
            self._accepted += 1
        future = self._pool.submit(work, *arguments)
        future.add_done_callback(self._release)
        return asyncio.wrap_future(future)

    def process(self, document: Document, proxy: str) -> None:
        if proxy and not self._allows(proxy):
            raise Refusal(403, "proxy_not_allowed", "the operator has not allowed this proxy (see --caller-proxy)")
        started = perf_counter()
        self.browser.enrich(document, proxy)
        self.count(document, started)

    def count(self, document: Document, started: float) -> None:
        seconds = perf_counter() - started
        self.metrics.count(document.status, seconds)
        log.debug("%s in %.1f ms", Status.Name(document.status), seconds * 1000)

    def statistics(self) -> dict[str, Any]:
        accepted = self._accepted
        active = min(accepted, self.settings.server.max_threads)
        queue = {"active": active, "queue": accepted - active, "refused": self._refused}
        return self.metrics.statistics() | queue | self.browser.statistics()

    def flush_cache(self) -> bool:
        self.loader.resources.flush()
        return True

    async def drain(self) -> None:
        self._stopping = True
        await asyncio.to_thread(self._pool.shutdown)

    def close(self) -> None:
        self.browser.close()

    def _allows(self, proxy: str) -> bool:
        try:
            return proxy_url(proxy) in self._proxies
        except ValueError:
            return False

    def _release(self, _: object) -> None:
        with self._lock:
            self._accepted -= 1
