"""What a page may send and what it may see, by https://fetch.spec.whatwg.org/"""

import re
from dataclasses import replace

import orjson

from docproc_browser.resources.messages import Destination, FetchError, Headers, Request, Response, essence
from docproc_browser.urls import WEB_SCHEMES, Address, parse, without_credentials

_TOKEN = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_BAD_VALUE = re.compile(r"[^\t\x20-\x7e\x80-\xff]")
_FORBIDDEN_METHODS = ("CONNECT", "TRACE", "TRACK")
_STANDARD_METHODS = ("DELETE", "GET", "HEAD", "OPTIONS", "POST", "PUT")
_FORBIDDEN_HEADER = re.compile(
    r"accept-(charset|encoding)|access-control-request-.*|connection|content-length|cookie2?|date|dnt|expect|host"
    r"|keep-alive|origin|proxy-.*|referer|sec-.*|set-cookie|te|trailer|transfer-encoding|upgrade|user-agent|via"
    r"|x-(http-method|(http-)?method-override)",  # these would make a GET change things
    re.IGNORECASE,
)
_SAFE_REQUEST_HEADERS = ("accept", "accept-language", "content-language", "range")
_FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data", "text/plain")
_SAFE_RESPONSE_HEADERS = frozenset(
    {"cache-control", "content-language", "content-length", "content-type", "expires", "last-modified", "pragma"}
)
_COOKIE_HEADERS = ("set-cookie", "set-cookie2")

_JAVASCRIPT_TYPE = re.compile(r"(text|application)/(x-)?(java|ecma|j|live)script(1\.[0-5])?")
_NEVER_SCRIPT_TYPE = re.compile(
    r"(audio|image|video|font|multipart)/.*|text/(csv|event-stream)|application/(pdf|g?zip)"
)
_MARKUP_OR_JSON = re.compile(
    rb"""(?:\xef\xbb\xbf)?\s*+(?:(?:<!--.*?-->\s*+)*+<(?!!--)|\{\s*+"(?:[^"\\]|\\.)*+"\s*+:|\)\]\}')""", re.DOTALL
)
_COMPANION_FOLDER = re.compile(r"[_.-][^\W\d_]+/")  # "_files" is translated
_SWF_SIGNATURES = (b"FWS", b"CWS", b"ZWS")
_HOST_SOURCE = re.compile(r"(?:([a-z]+)://)?(\*|(?:\*\.)?[^:/]+)(?::(\*|\d+))?(?:/.*)?")


def sanitize(request: Request) -> Request:
    """Without the headers that only a browser may set."""
    if request.method == "GET" and not request.headers and not request.body:
        return request
    method = request.method.upper() if request.method.upper() in _STANDARD_METHODS else request.method
    if not _TOKEN.fullmatch(method) or method.upper() in _FORBIDDEN_METHODS:
        raise FetchError("invalid_request")
    headers = tuple(
        (name, value)
        for name, value in request.headers
        if _TOKEN.fullmatch(name) and not _FORBIDDEN_HEADER.fullmatch(name) and not _BAD_VALUE.search(value)
    )
    if request.mode == "no-cors":
        if method not in ("GET", "HEAD", "POST"):
            raise FetchError("invalid_request")
        headers = tuple(header for header in headers if _is_safelisted(*header))
    return replace(request, method=method, headers=headers, body=b"" if method in ("GET", "HEAD") else request.body)


def same_origin(origin: str, address: Address) -> bool:
    return origin == address.origin != "null"


def was_saved_with(page: Address, address: Address, folder: str) -> bool:
    """Files have no origin. A page owns what is in its `folder` or in page_files/, and code that it may run anyway."""
    if address.path.endswith((".js", ".mjs", ".css")) or (folder and address.url.startswith(folder)):
        return True
    stem = page.url.partition("?")[0].rpartition(".")[0]
    return bool(stem) and address.url.startswith(stem) and bool(_COMPANION_FOLDER.match(address.url, len(stem)))


def referrer_for(referrer: str, target: Address) -> str:
    """By the default policy, strict-origin-when-cross-origin."""
    source = parse(referrer)
    if source is None or source.scheme not in WEB_SCHEMES or (source.scheme, target.scheme) == ("https", "http"):
        return ""
    return without_credentials(source.url) if source.origin == target.origin else f"{source.origin}/"


def allows_origin(response: Response, origin: str, credentials: bool) -> bool:
    allowed = response.header("access-control-allow-origin").strip()
    if credentials:
        return allowed == origin and response.header("access-control-allow-credentials").strip() == "true"
    return allowed in ("*", origin)


def preflight_for(request: Request, origin: str) -> Request | None:
    """The question that a live server must be asked before this cross-origin request, if any."""
    names = sorted({name.lower() for name, value in request.headers if not _is_safelisted(name, value)})
    if request.method in ("GET", "HEAD", "POST") and not names:
        return None
    headers: Headers = (("Origin", origin), ("Access-Control-Request-Method", request.method))
    if names:
        headers += (("Access-Control-Request-Headers", ",".join(names)),)
    return replace(request, method="OPTIONS", headers=headers, body=b"", preflight=None)


def passes_preflight(question: Request, answer: Response) -> bool:
    asked = dict(question.headers)
    credentials = question.credentials == "include"

    def grants(header: str, wanted: set[str]) -> bool:
        granted = set(answer.values(header))
        if "*" in granted and not credentials:
            wanted &= {"authorization"}
        return wanted <= granted

    method = {asked["Access-Control-Request-Method"].lower()} - {"get", "head", "post"}
    names = set(asked.get("Access-Control-Request-Headers", "").split(",")) - {""}
    return (
        200 <= answer.status < 300
        and allows_origin(answer, asked["Origin"], credentials)
        and grants("access-control-allow-methods", method)
        and grants("access-control-allow-headers", names)
    )


def allows_framing(response: Response, address: Address, ancestors: set[str]) -> bool:
    policies = [
        sources
        for policy in response.values("content-security-policy")
        for name, *sources in filter(None, map(str.split, policy.split(";")))
        if name == "frame-ancestors"
    ]
    if policies:
        return all(
            any(_source_matches(source, ancestor, address) for source in sources)
            for sources in policies
            for ancestor in ancestors
        )
    options = response.values("x-frame-options")
    return "deny" not in options and ("sameorigin" not in options or ancestors == {address.origin})


def basic_view(response: Response, destination: Destination) -> Response:
    """For its own origin."""
    _check_nosniff(response, destination)
    return _with_headers(response, tuple(each for each in response.headers if each[0].lower() not in _COOKIE_HEADERS))


def cors_view(response: Response, destination: Destination, credentials: bool) -> Response:
    """For another origin that it has agreed to."""
    response = basic_view(response, destination)
    exposed = _SAFE_RESPONSE_HEADERS.union(response.values("access-control-expose-headers"))
    if "*" in exposed and not credentials:
        return response
    return _with_headers(response, tuple(each for each in response.headers if each[0].lower() in exposed))


def opaque_view(response: Response, destination: Destination) -> Response:
    """For another origin that may use it but not read it. A renderer may be subverted, so it gets no more than that."""
    if destination in ("frame", "document"):
        return replace(basic_view(response, destination), opaque=True)
    content_type = response.header("content-type")
    succeeded = 200 <= response.status < 300
    if succeeded:
        _check_nosniff(response, destination)
        if not _may_be(destination, essence(content_type), response.body):
            raise FetchError("wrong_type")
    body = response.body if succeeded else b""
    return Response(response.url, response.status, (("Content-Type", content_type),), body, opaque=True)


def _with_headers(response: Response, headers: Headers) -> Response:
    return response if len(headers) == len(response.headers) else replace(response, headers=headers)


def _is_safelisted(name: str, value: str) -> bool:
    name = name.lower()
    return name in _SAFE_REQUEST_HEADERS or (name == "content-type" and essence(value) in _FORM_TYPES)


def _check_nosniff(response: Response, destination: Destination) -> None:
    if response.status < 300 and response.values("x-content-type-options")[:1] == ["nosniff"]:
        media_type = essence(response.header("content-type"))
        if destination in ("script", "worker") and not (_JAVASCRIPT_TYPE.fullmatch(media_type) or "json" in media_type):
            raise FetchError("wrong_type")  # a module may import JSON
        if destination == "style" and media_type != "text/css":
            raise FetchError("wrong_type")


def _may_be(destination: Destination, media_type: str, body: bytes) -> bool:
    """Scripts are often served as text/html or application/json, so the body has the last word."""
    if destination == "movie":
        return body.startswith(_SWF_SIGNATURES)
    if destination == "style" and media_type not in ("text/css", ""):
        return False
    if _NEVER_SCRIPT_TYPE.fullmatch(media_type) or _MARKUP_OR_JSON.match(body):
        return False
    try:
        orjson.loads(body)
    except orjson.JSONDecodeError:
        return True
    return False


def _source_matches(source: str, ancestor: str, address: Address) -> bool:
    """https://w3c.github.io/webappsec-csp/#match-url-to-source-expression, for an origin."""
    if source == "'self'":
        return ancestor == address.origin
    origin, match = _HOST_SOURCE.fullmatch(ancestor), _HOST_SOURCE.fullmatch(source)
    if not origin or not origin[1]:
        return False
    scheme, host, port = origin.groups()
    if source == "*" or source in ("http:", f"{scheme}:"):
        return True
    if not match or (match[1] or address.scheme) not in (scheme, "http"):
        return False
    default_port = "443" if scheme == "https" else "80"
    host_matches = host.endswith(match[2][1:]) if match[2].startswith("*") else host == match[2]
    return host_matches and (match[3] or default_port) in ("*", port or default_port)
