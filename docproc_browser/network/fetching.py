"""One request on its way through redirects: https://fetch.spec.whatwg.org/#main-fetch"""

from dataclasses import replace

from docproc_browser import urls
from docproc_browser.network import policy
from docproc_browser.resources.messages import REDIRECT_STATUSES, FetchError, Headers, Request, Response
from docproc_browser.urls import Address

MAX_REDIRECTS = 20
MAX_URL_LENGTH = 64 << 10

_BODY_HEADERS = ("content-encoding", "content-language", "content-location", "content-type")


class Fetch:
    def __init__(self, request: Request, address: Address, top: Address | None, saved_in: str) -> None:
        self.request = policy.sanitize(request)
        self._top, self._saved_in = top, saved_in
        self._origin = request.origin  # "null" once one foreign origin has redirected to another
        self._foreign = False
        self._redirects = 0
        self._go_to(address)

    @property
    def with_cookies(self) -> bool:
        credentials = self.request.credentials
        return credentials == "include" or (credentials == "same-origin" and not self._foreign)

    def hop(self, cookies: str) -> Request:
        """The next request as it is sent."""
        request = self.request
        is_cors = self._foreign and request.mode == "cors"
        added: Headers = (("Cookie", cookies),) if cookies else ()
        if is_cors or request.method not in ("GET", "HEAD"):
            added += (("Origin", self._origin),)
        if referrer := request.referrer and policy.referrer_for(request.referrer, self.address):
            added += (("Referer", referrer),)
        if request.url != self.address.url:
            request = replace(request, url=self.address.url)
        preflight = policy.preflight_for(request, self._origin) if is_cors else None
        if not added and request.preflight is None:
            return request
        return replace(request, headers=request.headers + added, preflight=preflight)

    def follows(self, response: Response) -> bool:
        """Checks a hop's response, and moves on to the next hop if it is a redirect."""
        request = self.request
        credentials = request.credentials == "include"
        if self._foreign and request.mode == "cors" and not policy.allows_origin(response, self._origin, credentials):
            raise FetchError("cors" if response.status < 400 else f"http_{response.status}")
        if response.status not in REDIRECT_STATUSES or not (location := response.header("location")):
            return False
        self._redirects += 1
        if self._redirects > MAX_REDIRECTS:
            raise FetchError("too_many_redirects")
        target = urls.parse(urls.normalize(location, self.address.url) or "")
        if target is None or target.scheme not in urls.WEB_SCHEMES:
            raise FetchError("bad_redirect")
        dropped: tuple[str, ...] = ()
        if (response.status in (301, 302) and request.method == "POST") or (
            response.status == 303 and request.method != "HEAD"
        ):
            request, dropped = replace(request, method="GET", body=b""), _BODY_HEADERS
        if target.origin != self.address.origin:
            dropped += ("authorization",)
            if not policy.same_origin(request.origin, self.address):
                self._origin = "null"
        self.request = replace(
            request, headers=tuple(each for each in request.headers if each[0].lower() not in dropped)
        )
        self._go_to(target)
        return True

    def view(self, response: Response) -> Response:
        """As much of the final response as the page may have."""
        request, address = self.request, self.address
        destination, credentials = request.destination, request.credentials == "include"
        foreign = not self._is_own(address) if request.mode == "navigate" else self._foreign
        if destination == "frame":
            if foreign and address.scheme not in urls.WEB_SCHEMES:  # in the renderer, all files have one origin
                raise FetchError("cross_origin")
            ancestors = {request.origin, self._top.origin if self._top else "null"}
            if not policy.allows_framing(response, address, ancestors):
                raise FetchError("framing_denied")
        if foreign and request.mode != "cors" and destination == "fetch":
            return Response(request.url, status=0, opaque=True)
        if response.url != address.url:  # a filter has answered, or has sent the request elsewhere
            response = replace(response, url=address.url)
        if request.method == "HEAD":
            response = replace(response, body=b"")
        key = (foreign, request.mode, destination, credentials)
        if key not in response.views:
            if not foreign:
                view = policy.basic_view(response, destination)
            elif request.mode == "cors":
                view = policy.cors_view(response, destination, credentials)
            else:
                view = policy.opaque_view(response, destination)
            response.views[key] = None if view is response else view  # a cycle would keep the body in memory
        return response.views[key] or response

    def _is_own(self, address: Address) -> bool:
        if address.scheme in urls.WEB_SCHEMES or self._top is None:
            return policy.same_origin(self.request.origin, address)
        return not self.request.origin.startswith("http") and policy.was_saved_with(self._top, address, self._saved_in)

    def _go_to(self, address: Address) -> None:
        # A saved page's own scheme, such as file:, is looked up in the index and nowhere else.
        if address.scheme not in urls.WEB_SCHEMES and not (self._top and address.scheme == self._top.scheme):
            raise FetchError("unsupported_scheme")
        if len(address.url) > MAX_URL_LENGTH:
            raise FetchError("invalid_url")
        self.address = address
        self._foreign = self._foreign or not self._is_own(address)
        if self._foreign and self.request.mode == "same-origin":
            raise FetchError("cross_origin")
