"""Answers one request, without following redirects: from the cache, the archives or the network."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from docproc_browser.config.settings import Settings
from docproc_browser.errors import UserError
from docproc_browser.network.cache import Cache
from docproc_browser.resources.messages import Caller, FetchError, Request, Response
from docproc_browser.urls import without_credentials

if TYPE_CHECKING:
    from docproc_browser.archives.index import ArchiveIndex
    from docproc_browser.network.network import Network

_RECORD_FILE = re.compile(r"\.(jsonl?|ndjson|parquet|pb|html?|js)(\.(gz|bz2|xz|zst))?$", re.IGNORECASE)
_PREFETCH_THREADS = 128  # they only wait, and are started as they are needed


class Transport:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._blacklist = [re.compile(pattern) for pattern in settings.resources.blacklist]
        self._size_limit = settings.resources.max_response_size << 20
        self.cache = Cache(settings.resources.cache_size << 20)
        self.prefetcher = ThreadPoolExecutor(_PREFETCH_THREADS, "docproc-prefetch")
        self._lock = threading.Lock()
        self._index = _open_index(settings)
        # A recording answers by how often a page has asked.
        self.has_recordings = self._index is not None and self._index.has_recordings
        self._network: Network | None = None
        self._closed = False
        if settings.resources.live:
            self._start_network()

    def check_url(self, url: str) -> None:
        if self._blacklist and any(pattern.search(without_credentials(url)) for pattern in self._blacklist):
            raise FetchError("blacklisted")

    def load(self, request: Request, caller: Caller) -> Response:
        self.check_url(request.url)
        if response := self._replay(request, caller):
            return response
        if not caller.live or request.simulated or not request.url.startswith(("http://", "https://")):
            raise FetchError("not_found")
        return self._start_network().load(request, caller)

    def archive_digests(self) -> tuple[str, ...]:
        return self._index.digests if self._index else ()

    def is_archived(self, url: str) -> bool:
        return self._index is not None and self._index.find(url, "GET", b"", None) is not None

    def statistics(self) -> dict[str, int]:
        return {**self.cache.statistics(), "downloads": self._network.downloads if self._network else 0}

    def close(self) -> None:
        self.prefetcher.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            network, self._network = self._network, None
            self._closed = True
        if network:
            network.close()
        if self._index:
            self._index.close()

    def _replay(self, request: Request, caller: Caller) -> Response | None:
        if self._index is None:
            return None
        url = without_credentials(request.url)
        capture = self._index.find(url, request.method, request.body, caller.time, caller.context)
        if capture is None and request.method == "HEAD":
            capture = self._index.find(url, "GET", b"", caller.time)
        # The live run gave a simulated request nothing, so neither may its recording.
        if capture is None or (request.simulated and self._index.is_own_recording(capture)):
            return None
        key = (capture, request.url)
        try:
            if not (response := self.cache.get(key)):
                response = self._index.replay(capture, request.url, self._size_limit)
                self.cache.put(key, response)
        except FetchError as error:
            if caller.live and error.reason != "too_large":
                return None
            raise
        return response

    def _start_network(self) -> "Network":
        from docproc_browser.network.network import Network

        with self._lock:
            if self._closed:  # a late prefetch
                raise FetchError("connection_failed")
            self._network = self._network or Network(self._settings, self.cache, self.check_url)
            return self._network


def _open_index(settings: Settings) -> "ArchiveIndex | None":
    if not settings.resources.index and not settings.resources.archives:
        return None
    from docproc_browser.archives.building import build_index
    from docproc_browser.archives.index import ArchiveIndex

    if settings.resources.index:
        return ArchiveIndex(settings.resources.index)
    if name := next(filter(_RECORD_FILE.search, settings.resources.archives), None):
        raise UserError(f"{name} is not WARC, ARC or WACZ; only run and ReadRecords take dependencies in other formats")
    return ArchiveIndex(build_index(settings.resources.archives))
