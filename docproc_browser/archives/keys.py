"""The keys under which a capture is found, from the strictest to the most tolerant."""

import re
from collections.abc import Iterator
from hashlib import blake2b
from urllib.parse import quote, unquote_to_bytes

import orjson

_CALLBACK_NAME = r"_?(?:callback|cb|jsonp|json_?callback|jsonp_?callback)"
_CALLBACK = re.compile(rf"[?&]{_CALLBACK_NAME}=([\w.$%]+)(?:&|$)", re.IGNORECASE | re.ASCII)
_CALLBACK_PARAMETER = re.compile(rf"{_CALLBACK_NAME}=[a-z_$%].*", re.IGNORECASE)
# A short name such as t is a forum's topic as often as a time, so there the value must look the part.
_CACHE_BUSTER = re.compile(
    r"""(?:_|_dc|_rnd|_?no_?cache|_?cache_?b(?:ust(?:er)?|reaker)|bust|(?:dojo\.|request\.)?preventcache)(?:=.*)?
      | (?:_?cb|_t|_ts|rand|random|rnd)=[\d.]+
      | (?:(?:[drtvx]|_[a-z]+|ts|time|timestamp|stamp|now|date|ver|cache)=)?[12]\d{9}(?:\d{3})?=?
      | (?:[^=]*=)?0\.\d{12,}=?""",
    re.IGNORECASE | re.VERBOSE,
)
_ASSET_VERSION = re.compile(r"(?:v|ver|version|rev)=.*|[\d.]+", re.IGNORECASE)
_NEEDS_ESCAPING = re.compile(r"[^\w.~:/-]", re.ASCII)
_ASSET_SUFFIXES = (".js", ".mjs", ".css", ".swf")


def key(*parts: str) -> bytes:
    return blake2b("\n".join(parts).encode(errors="replace"), digest_size=16).digest()


def url_forms(url: str) -> Iterator[str]:
    """The URL; then without regard to http or https, escapes and parameter order; then without cache busters."""
    yield url
    address, _, query = url.partition("?")
    address = address.removeprefix("https:").removeprefix("http:")
    if _NEEDS_ESCAPING.search(address):
        address = "/".join(map(_normal_escapes, address.split("/")))
    parameters = _parameters(query)
    yield f"{address}?{'&'.join(parameters)}"
    if address.endswith(_ASSET_SUFFIXES):
        parameters = [parameter for parameter in parameters if not _ASSET_VERSION.fullmatch(parameter)]
    yield f"{address}?{'&'.join(_without_busters(parameters))}"


def same_resource(first: str, second: str) -> bool:
    return list(url_forms(first))[-1] == list(url_forms(second))[-1]


def request_form(method: str, body: bytes) -> str:
    """What besides the URL tells requests apart; empty for GET. The order of fields does not count."""
    if method == "GET":
        return ""
    if body.startswith(b"--") and b"\r\n" in body:
        body = body.replace(body[: body.index(b"\r\n")], b"--")  # a multipart boundary is random
    else:
        try:
            body = orjson.dumps(orjson.loads(body), option=orjson.OPT_SORT_KEYS)
        except (orjson.JSONDecodeError, orjson.JSONEncodeError):
            if b"=" in body and body.isascii():
                body = "&".join(_without_busters(_parameters(body.decode()))).encode()
    return f"{method} {blake2b(body, digest_size=16).hexdigest()}"


def rename_callback(body: bytes, captured_url: str, url: str) -> bytes:
    """Makes a JSONP answer call the function that the page has named this time."""
    old, new = _CALLBACK.search(captured_url), _CALLBACK.search(url)
    if not old or not new:
        return body
    name = re.escape(unquote_to_bytes(old[1]))
    # As in `/**/ typeof name === "function" && name({...})`: all uses up to the call, and none in the data.
    call = re.search(rb"(?<![\w$])" + name + rb"\s*\(", body)
    if not call:
        return body
    head = re.sub(rb"(?<![\w$])" + name + rb"(?![\w$])", lambda _: unquote_to_bytes(new[1]), body[: call.end()])
    return head + body[call.end() :]


def _parameters(query: str) -> list[str]:
    parameters = ("=".join(map(_normal_escapes, part.split("=", 1))) for part in query.replace("+", " ").split("&"))
    return sorted(filter(None, parameters), key=lambda parameter: parameter.partition("=")[0])


def _without_busters(parameters: list[str]) -> list[str]:
    # A callback's value goes but its name stays, because the answer without one is JSON and not a script.
    kept = (parameter for parameter in parameters if not _CACHE_BUSTER.fullmatch(parameter))
    return [part.partition("=")[0] if _CALLBACK_PARAMETER.fullmatch(part) else part for part in kept]


def _normal_escapes(text: str) -> str:
    return quote(unquote_to_bytes(text), ":")
