"""One document's view of its dependencies."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from docproc_browser import urls
from docproc_browser.config.settings import Settings
from docproc_browser.network.cookies import CookieJar
from docproc_browser.network.data_urls import read_data_url
from docproc_browser.network.fetching import Fetch
from docproc_browser.network.transport import Transport
from docproc_browser.resources.messages import Caller, FetchError, Headers, Request, Response
from docproc_browser.resources.records import seconds
from docproc_browser.schemas.document_pb2 import Document

Around = Callable[[Request, Callable[[Request], Response]], Response]

MAX_MISSING = 200
_LONGEST_REPORTED_URL = 2048


class Session:
    """Used by one thread at a time.

    A prefetch only downloads. Cookies, limits and failures take effect when `fetch` is called, so the result depends on
    the order of those calls and never on the order in which downloads finish.
    """

    def __init__(
        self, document: Document, settings: Settings, transport: Transport, around: Around | None, proxy: str | None
    ) -> None:
        self.live = settings.resources.network or bool(proxy)
        self.deadline = time.monotonic() + settings.browser.evaluation_timeout
        self._limits = settings.resources
        self._transport = transport
        self._around = around
        self._proxy = proxy
        self._top = urls.parse(document.url)
        # With the network on, a saved page could send away whatever it may read.
        self.saved_in = "" if self.live else document.source.folder
        self._awaits_document = document.WhichOneof("body") is None
        self._served_headers = tuple((header.name, header.value) for header in document.headers)
        self._fetch_time = seconds(document.fetch_time)
        self.now = self._fetch_time or 0.0  # the page's clock in seconds, by which cookies expire
        self._missing: dict[str, str] = {}
        self._requests = self._bytes = self._prefetches = self._prefetched_bytes = 0
        self._times_asked: Counter[str] = Counter()
        self._prefetched: dict[tuple[str, Headers], Future[Response | None]] = {}
        self._is_repeatable = not self.live and around is None and not transport.has_recordings
        self._answered: dict[Hashable, Response | FetchError] = {}  # for a page that is loaded again

    def fetch(self, request: Request) -> Response:
        """Raises FetchError. The first request of a record that has only a URL, for that URL, is the record's own."""
        is_own, self._awaits_document = self._awaits_document and request.destination == "document", False
        try:
            return self._fetch(request, is_own)
        except FetchError as error:
            if not is_own and not request.simulated:
                self._note_missing(request.url, error.reason)
            raise

    def prefetch(self, requests: Iterable[Request]) -> None:
        if not self.live:
            return
        for request in requests:
            address = urls.parse(request.url)
            if self._prefetches >= self._limits.max_requests:
                return
            if not address or address.scheme not in urls.WEB_SCHEMES or request.method != "GET" or request.simulated:
                continue
            with suppress(FetchError):  # `fetch` will meet the same refusal, and report it
                hop = self._hop(Fetch(request, address, self._top, self.saved_in))
                if (hop.url, hop.headers) not in self._prefetched and self._occurrence(hop) not in self._answered:
                    self._prefetches += 1
                    future = self._transport.prefetcher.submit(self._load_ahead, hop, self._caller(hop))
                    self._prefetched[hop.url, hop.headers] = future

    def peek(self, request: Request) -> Response | FetchError | None:
        """What `fetch` would give for a plain GET at any time, as long as there is `room` for it.

        None where that would do more than `count` does.
        """
        address = urls.parse(request.url)
        if not self._is_repeatable or not address or address.url != request.url:
            return None
        with suppress(FetchError):
            fetch = Fetch(request, address, self._top, self.saved_in)
            try:
                response = self._transport.load(request, self._caller(request))
            except FetchError as error:
                return error
            if not response.header("set-cookie") and not fetch.follows(response):
                view = fetch.view(response)
                return view if len(view.body) == len(response.body) else None
        return None

    def count(self, request: Request, peeked: Response | FetchError, simulated: bool) -> None:
        """Stands for `fetch` when the page takes what was peeked at."""
        self._requests += 1
        if isinstance(peeked, Response):
            self._bytes += len(peeked.body)
        if not simulated and (isinstance(peeked, FetchError) or peeked.status >= 400):
            self._note_missing(
                request.url, peeked.reason if isinstance(peeked, FetchError) else f"http_{peeked.status}"
            )

    def room(self) -> tuple[int, int]:
        """The requests and bytes that are left within the limits, for replies that were peeked at."""
        if not self._is_repeatable:
            return 0, 0
        return self._limits.max_requests - self._requests, (self._limits.max_total_size << 20) - self._bytes

    @property
    def lacks_any(self) -> bool:
        return bool(self._missing)

    def load(self, request: Request) -> Response:
        """One hop, below redirects, cookies and the same-origin rule: blacklist, filters, cache, archives, network."""
        caller, occurrence = self._caller(request), self._occurrence(request)
        self._times_asked[request.url] += 1
        if not self.live and self._around is None:  # archives answer the same again
            return self._load(request, caller)
        if occurrence not in self._answered:
            try:
                self._answered[occurrence] = self._await_or_load(request, caller)
            except FetchError as error:
                self._answered[occurrence] = error
        if isinstance(answer := self._answered[occurrence], FetchError):
            raise answer
        return answer

    def _occurrence(self, request: Request) -> Hashable:
        return request.url, request.method, request.body, request.simulated, self._times_asked[request.url]

    def _await_or_load(self, request: Request, caller: Caller) -> Response:
        ahead = self._prefetched.pop((request.url, request.headers), None) if request.method == "GET" else None
        if ahead and not request.simulated and not ahead.cancel():
            try:
                if response := ahead.result(min(self.deadline - time.monotonic(), threading.TIMEOUT_MAX)):
                    return response
            except TimeoutError:
                raise FetchError("timeout") from None
        return self._load(request, caller)

    def cookie_string(self, url: str, now_ms: float) -> str:
        self.now = now_ms / 1000
        address = urls.parse(url)
        return self._jar.header(address, self.now, for_script=True) if address else ""

    def has_cookies(self) -> bool:
        return not self._jar.is_empty()

    def set_cookie(self, url: str, line: str, now_ms: float) -> None:
        self.now = now_ms / 1000
        if address := urls.parse(url):
            self._jar.store(address, line, self.now, by_script=True)

    def checkpoint(self) -> Callable[[], None]:
        """Gives a function that puts the cookies and their clock back as they are now."""
        jar, now = self._jar.copy(), self.now

        def roll_back() -> None:
            self._jar, self.now = jar.copy(), now

        return roll_back

    def bookmark(self) -> Callable[[], None]:
        """Gives a function that undoes all since now, for loading the page again. No request is then sent twice."""
        roll_back, counts = self.checkpoint(), (self._requests, self._bytes)
        missing, times_asked = dict(self._missing), self._times_asked.copy()

        def rewind() -> None:
            roll_back()
            self._requests, self._bytes = counts
            self._missing, self._times_asked = dict(missing), times_asked.copy()

        return rewind

    def report(self, document: Document) -> None:
        """Writes the cookies and the missing dependencies, and drops prefetches that have not started."""
        for future in self._prefetched.values():
            future.cancel()
        self._prefetched.clear()
        if (cookies := list(self._jar.cookies(self.now))) or document.snapshot.cookies:
            del document.snapshot.cookies[:]
            document.snapshot.cookies.extend(cookies)
        for url, reason in self._missing.items():
            document.diagnostics.missing_dependencies.add(url=url, reason=reason)

    @cached_property
    def _jar(self) -> CookieJar:
        """Made late, so that the caller can set the clock first."""
        jar = CookieJar(self._top.host if self._top else "")
        if self._top:
            jar.store_headers(self._top, self._served_headers, self.now)
        return jar

    def _fetch(self, request: Request, is_own: bool) -> Response:
        address = urls.parse(request.url)
        if address is None:
            raise FetchError("invalid_url")
        if address.scheme == "data":
            # Any page can read a data: URL, but a frame made from one has an origin of its own.
            response = self._counted(read_data_url(address.url))
            return replace(response, opaque=True) if request.mode == "navigate" else response
        fetch = Fetch(request, address, self._top, self.saved_in)
        while True:
            if not is_own:
                self._requests += 1
                if self._requests > self._limits.max_requests:
                    raise FetchError("request_limit")
                if self._bytes > self._limits.max_total_size << 20:
                    raise FetchError("size_limit")
            response = self._counted(self.load(self._hop(fetch)))
            if is_own:
                self._become(fetch.address, response)
            if fetch.with_cookies:
                self._jar.store_headers(fetch.address, response.headers, self.now)
            if not fetch.follows(response):
                break
        if is_own:
            return replace(response, url=fetch.address.url)
        view = fetch.view(response)
        if response.status >= 400 and not request.simulated:
            self._note_missing(request.url, f"http_{response.status}")
        return view

    def _become(self, address: urls.Address, response: Response) -> None:
        self._top, self._jar.site = address, address.host
        self._fetch_time = seconds(response.date) or self._fetch_time
        self.now = self._fetch_time or self.now

    def _hop(self, fetch: Fetch) -> Request:
        return fetch.hop(self._jar.header(fetch.address, self.now, for_script=False) if fetch.with_cookies else "")

    def _caller(self, request: Request) -> Caller:
        page = urls.without_credentials(self._top.url) if self._top else "-"
        return Caller(
            self._fetch_time, self.live, self._proxy, self.deadline, f"{self._times_asked[request.url]} {page}"
        )

    def _load(self, request: Request, caller: Caller) -> Response:
        if self._around is None:
            return self._transport.load(request, caller)
        self._transport.check_url(request.url)
        simulated = request.simulated  # whatever request a filter puts in its place
        return self._around(request, lambda sent: self._transport.load(replace(sent, simulated=simulated), caller))

    def _load_ahead(self, request: Request, caller: Caller) -> Response | None:
        if self._prefetched_bytes > self._limits.max_total_size << 20:
            return None
        response = self._load(request, caller)
        self._prefetched_bytes += len(response.body)
        return response

    def _counted(self, response: Response) -> Response:
        self._bytes += len(response.body)
        if self._bytes > self._limits.max_total_size << 20:
            raise FetchError("size_limit")
        return response

    def _note_missing(self, url: str, reason: str) -> None:
        """Not for what only a simulated action asks for: that is a link, and the page is whole without it."""
        if len(self._missing) < MAX_MISSING:
            url = urls.without_credentials(url).partition("#")[0][:_LONGEST_REPORTED_URL]
            self._missing.setdefault(url.encode(errors="replace").decode(), reason)
