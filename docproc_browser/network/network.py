"""Live downloads: shared between records where that is safe, and recorded where that is asked for."""

import asyncio
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError, Future
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from protego import Protego

from docproc_browser import urls
from docproc_browser.config.settings import Settings
from docproc_browser.network import policy
from docproc_browser.network.cache import Cache
from docproc_browser.network.client import Client
from docproc_browser.network.recording import Recorder
from docproc_browser.resources.messages import REDIRECT_STATUSES, SAFE_METHODS, Caller, FetchError, Request, Response
from docproc_browser.version import VERSION

ROBOT_NAME = "docproc-browser"

_USER_AGENTS = {
    "Mozilla": f"Mozilla/5.0 (compatible; {ROBOT_NAME}/{VERSION})",
    "InternetExplorer": f"Mozilla/4.0 (compatible; MSIE 8.0; Windows NT 6.1; Trident/4.0; {ROBOT_NAME}/{VERSION})",
}
_PAGE_TYPES = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"
_ACCEPT = {"document": _PAGE_TYPES, "frame": _PAGE_TYPES, "style": "text/css,*/*;q=0.1"}
_FAILURE_SECONDS = 10.0
_ROBOTS_REDIRECTS = 5
_ROBOTS_SIZE = 512 << 10


class _Keys(NamedTuple):
    own: Hashable  # shared by requests with the same headers, cookies among them
    public: Hashable  # shared whatever the cookies


class Network:
    def __init__(self, settings: Settings, cache: Cache, check_url: Callable[[str], None]) -> None:
        self._settings = settings.resources
        self._patience = settings.browser.evaluation_timeout + self._settings.timeout
        self._user_agent = self._settings.user_agent or _USER_AGENTS[settings.browser.type]
        self._cache = cache
        self._check_url = check_url
        self._recorder = Recorder(self._settings.record) if self._settings.record else None
        self._client = Client(self._settings)
        self._lock = threading.Lock()
        self._flights: dict[Hashable, Future[Response]] = {}
        self.downloads = 0
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="docproc-network", daemon=True)
        self._thread.start()

    def load(self, request: Request, caller: Caller) -> Response:
        if request.method not in SAFE_METHODS and not self._settings.allow_unsafe_methods:
            raise FetchError("unsafe_method")
        if request.destination == "document" and not self._robots_allow(request, caller):
            raise FetchError("robots")
        question = request.preflight
        if question and not policy.passes_preflight(question, self._get(question, caller)):
            raise FetchError("cors")
        return self._get(request, caller)

    def close(self) -> None:
        asyncio.run_coroutine_threadsafe(self._shut_down(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        if self._recorder:
            self._recorder.close()

    def _get(self, request: Request, caller: Caller, shareable: Callable[[Response], bool] | None = None) -> Response:
        if time.monotonic() >= caller.deadline:
            raise FetchError("timeout")
        shareable = shareable or _is_shareable
        request = self._with_default_headers(request)
        if request.method in SAFE_METHODS and not request.body and request.destination != "document":
            keys = _keys(request, caller.proxy)
            with self._lock:
                if cached := self._cache.get(*keys):
                    return cached
                joined = keys.own in self._flights
                if not joined:
                    work = self._download_and_keep(request, caller, keys, shareable)
                    self._flights[keys.own] = asyncio.run_coroutine_threadsafe(work, self._loop)
                flight = self._flights[keys.own]
            response = _wait(flight, caller)
            if not joined or shareable(response):
                return response
        flight = asyncio.run_coroutine_threadsafe(self._download(request, caller), self._loop)
        try:
            return _wait(flight, caller)
        finally:
            flight.cancel()

    async def _download_and_keep(
        self, request: Request, caller: Caller, keys: _Keys, shareable: Callable[[Response], bool]
    ) -> Response:
        ttl = self._settings.cache_ttl / 1000
        try:
            response = await self._download(request, caller)
            if shareable(response):
                seconds = ttl if response.status < 400 else min(ttl, _FAILURE_SECONDS)
                self._cache.put(keys.public if _is_public(response) else keys.own, response, seconds)
            return response
        except FetchError as error:
            self._cache.put(keys.own, error.reason, min(ttl, _FAILURE_SECONDS))
            raise
        finally:
            with self._lock:
                del self._flights[keys.own]

    async def _download(self, request: Request, caller: Caller) -> Response:
        self.downloads += 1
        try:
            async with asyncio.timeout(self._patience):  # in a host's queue; by then no document is waiting
                response = await self._client.download(request, caller.proxy)
        except TimeoutError:
            raise FetchError("timeout") from None
        if self._recorder:
            await asyncio.to_thread(self._recorder.write, request, response, caller.context)
        return response

    async def _shut_down(self) -> None:
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
        await self._client.close()
        await self._loop.shutdown_default_executor()

    def _with_default_headers(self, request: Request) -> Request:
        given = {name.lower() for name, _ in request.headers}
        defaults = (
            ("User-Agent", self._user_agent),
            ("Accept", _ACCEPT.get(request.destination, "*/*")),
            ("Accept-Language", "en-US,en;q=0.9"),
        )
        return replace(
            request, headers=(*request.headers, *(each for each in defaults if each[0].lower() not in given))
        )

    def _robots_allow(self, request: Request, caller: Caller) -> bool:
        """https://www.rfc-editor.org/rfc/rfc9309#section-2.3.1"""
        url = urls.normalize("/robots.txt", request.url)
        for _ in range(_ROBOTS_REDIRECTS + 1):
            if url is None or url.partition(":")[0] not in urls.WEB_SCHEMES:
                break
            self._check_url(url)
            response = self._get(Request(url), caller, shareable=lambda _: True)
            if response.status in REDIRECT_STATUSES:
                url = urls.normalize(response.header("location"), url)
            elif response.status < 300:
                return _robots_rules(response.body[:_ROBOTS_SIZE]).can_fetch(request.url, ROBOT_NAME)
            else:
                return response.status < 500 and response.status != 429
        return True


@lru_cache(maxsize=32)
def _robots_rules(body: bytes) -> Protego:
    return Protego.parse(body.decode("utf-8-sig", "replace"))


def _wait(flight: Future[Response], caller: Caller) -> Response:
    try:
        return flight.result(min(caller.deadline - time.monotonic(), threading.TIMEOUT_MAX))
    except (TimeoutError, CancelledError):
        raise FetchError("timeout") from None
    except FetchError as error:
        raise FetchError(error.reason) from None  # the flight's own is shared between threads


def _keys(request: Request, proxy: str | None) -> _Keys:
    headers = tuple(header for header in request.headers if header[0].lower() != "referer")
    anonymous = tuple(header for header in headers if header[0].lower() != "cookie")
    common = (request.method, request.url, request.destination == "movie", proxy)
    return _Keys(("own", common, headers), ("public", common, anonymous))


def _is_shareable(response: Response) -> bool:
    directives = {directive.partition("=")[0] for directive in response.values("cache-control")}
    return not (
        response.header("set-cookie")
        or directives & {"private", "no-store", "no-cache"}
        or {"*", "referer"}.intersection(response.values("vary"))
    )


def _is_public(response: Response) -> bool:
    return "public" in response.values("cache-control") and "cookie" not in response.values("vary")
