"""One document's cookie jar: https://www.rfc-editor.org/rfc/rfc6265#section-5"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from typing import Any

from docproc_browser.resources.messages import Headers
from docproc_browser.schemas.snapshot_pb2 import Cookie
from docproc_browser.urls import WEB_SCHEMES, Address

MAX_COOKIES = 180
MAX_COOKIE_SIZE = 4096

_LAST_SECOND = 253402300799  # of the year 9999
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f\ud800-\udfff]")
_MAX_AGE = re.compile(r"-?[0-9]{1,1000}")
_IP_ADDRESS = re.compile(r"[\d.]+|\[.*")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE_TOKEN = re.compile(r"[0-9A-Za-z:]+")
_DATE_PARTS = {
    "time": re.compile(r"\d\d?:\d\d?:\d\d?(?!\d)"),
    "day": re.compile(r"\d\d?(?!\d)"),
    "month": re.compile("|".join(_MONTHS)),
    "year": re.compile(r"\d{2,4}(?!\d)"),
}


@dataclass
class _Stored:
    cookie: Cookie
    expiry: float | None


class CookieJar:
    """Times are seconds on the page's clock. `site` is the top document's host, which SameSite is judged against."""

    def __init__(self, site: str) -> None:
        self.site = site
        self._stored: dict[tuple[str, str, str], _Stored] = {}  # in order of creation

    def copy(self) -> "CookieJar":
        jar = CookieJar(self.site)
        jar._stored = dict(self._stored)
        return jar

    def is_empty(self) -> bool:
        return not self._stored

    def store(self, address: Address, line: str, now: float, *, by_script: bool) -> None:
        stored = _parse(address, line, now)
        if stored is None:
            return
        cookie = stored.cookie
        cookie.origin = "script" if by_script else "header"
        key = (cookie.name, cookie.domain, cookie.path)
        self._expire(now)
        old = self._stored.get(key)
        if by_script and (cookie.http_only or (old and old.cookie.http_only)):
            return
        self._stored[key] = stored
        self._expire(now)
        if len(self._stored) > MAX_COOKIES:
            # A script must not be able to push out a cookie that it may not overwrite.
            del self._stored[min(self._stored, key=lambda key: self._stored[key].cookie.http_only)]

    def store_headers(self, address: Address, headers: Headers, now: float) -> None:
        for name, value in headers:
            if name.lower() == "set-cookie":
                for line in value.split("\n"):  # browsers' exports join them so
                    self.store(address, line.rstrip("\r"), now, by_script=False)

    def header(self, address: Address, now: float, *, for_script: bool) -> str:
        if not self._stored:
            return ""
        found = [
            cookie
            for cookie in self.cookies(now)
            if (address.host == cookie.domain or (not cookie.host_only and _in_domain(address.host, cookie.domain)))
            and _in_path(address.path, cookie.path)
            and (address.scheme == "https" or not cookie.secure)
            and not (for_script and cookie.http_only)
            and (cookie.same_site not in ("Strict", "Lax") or _same_site(address.host, self.site))
        ]
        found.sort(key=lambda cookie: -len(cookie.path))
        return "; ".join(f"{cookie.name}={cookie.value}" if cookie.name else cookie.value for cookie in found)

    def cookies(self, now: float) -> Iterator[Cookie]:
        return (each.cookie for each in self._stored.values() if each.expiry is None or each.expiry > now)

    def _expire(self, now: float) -> None:
        self._stored = {key: each for key, each in self._stored.items() if each.expiry is None or each.expiry > now}


def parse_date(text: str) -> float | None:
    """Section 5.1.1, which reads every date format that HTTP has had."""
    found: dict[str, str] = {}
    for token in _DATE_TOKEN.findall(text.lower()):
        for name, pattern in _DATE_PARTS.items():
            if name not in found and (match := pattern.match(token)):
                found[name] = match[0]
                break
    if len(found) < len(_DATE_PARTS):
        return None
    year = int(found["year"])
    year += 2000 if year < 70 else 1900 if year < 100 else 0
    hour, minute, second = map(int, found["time"].split(":"))
    try:
        moment = datetime(year, _MONTHS.index(found["month"]) + 1, int(found["day"]), hour, minute, second, tzinfo=UTC)
    except ValueError:
        return None
    return moment.timestamp() if year > 1600 else None


def _parse(address: Address, line: str, now: float) -> _Stored | None:
    pair, *attributes = line.split(";")
    name, equals, value = (part.strip(" \t") for part in pair.partition("="))
    if not equals:
        name, value = "", name  # browsers keep a cookie without a name
    if address.scheme not in WEB_SCHEMES or _CONTROL.search(line) or not 0 < len(name + value) <= MAX_COOKIE_SIZE:
        return None
    default_path = address.path.rpartition("/")[0] or "/"
    cookie = Cookie(name=name, value=value, path=default_path)
    expires = max_age = None
    domain = ""
    for attribute in attributes:
        key, _, text = (part.strip(" \t") for part in attribute.partition("="))
        match key.lower() if len(text) <= 1024 else "":
            case "expires" if (date := parse_date(text)) is not None:
                expires = date
            case "max-age" if _MAX_AGE.fullmatch(text):
                max_age = now + max(-1, min(int(text), _LAST_SECOND))
            case "domain" if text:
                domain = text.removeprefix(".").lower()
            case "path":
                cookie.path = text if text.startswith("/") else default_path
            case "secure":
                cookie.secure = True
            case "httponly":
                cookie.http_only = True
            case "samesite":
                cookie.same_site = text.capitalize() if text.lower() in ("strict", "lax", "none") else ""
    if domain and (_IP_ADDRESS.fullmatch(address.host) or _suffixes().is_public(domain)):
        if domain != address.host:
            return None
        domain = ""
    if domain not in ("", address.host) and not (_in_domain(address.host, domain) and _same_site(address.host, domain)):
        return None
    cookie.domain, cookie.host_only = domain or address.host, not domain
    if not _keeps_promise_of_prefix(cookie, address):
        return None
    expiry = expires if max_age is None else max_age
    if expiry is not None:
        cookie.expires = f"{datetime.fromtimestamp(max(0, min(expiry, _LAST_SECOND)), UTC):%Y-%m-%dT%H:%M:%SZ}"
    return _Stored(cookie, expiry)


def _keeps_promise_of_prefix(cookie: Cookie, address: Address) -> bool:
    name = (cookie.name or cookie.value).lower()
    if name.startswith("__host-") and not (cookie.host_only and cookie.path == "/"):
        return False
    return not name.startswith(("__host-", "__secure-")) or (cookie.secure and address.scheme == "https")


def _in_domain(host: str, domain: str) -> bool:
    return host.endswith(f".{domain}")


def _in_path(path: str, prefix: str) -> bool:
    return path == prefix or path.startswith(prefix if prefix.endswith("/") else f"{prefix}/")


def _same_site(first: str, second: str) -> bool:
    if first == second or _IP_ADDRESS.fullmatch(first):
        return first == second
    return bool((_suffixes().privatesuffix(first) or first) == _suffixes().privatesuffix(second))


@cache
def _suffixes() -> Any:
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()
