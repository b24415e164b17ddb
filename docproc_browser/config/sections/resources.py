"""Settings for finding a page's dependencies."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from docproc_browser.config.allow_list import AllowList
from docproc_browser.config.field import setting


def proxy_url(proxy: str, use_ssl: bool = False) -> str:
    """A proxy given as a URL or as host:port. Raises ValueError, without repeating what may hold a password."""
    try:
        parts = urlsplit(proxy if "://" in proxy else f"http://{proxy}")
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise ValueError("a proxy is http://HOST:PORT or https://HOST:PORT")
    return f"{'https' if use_ssl else parts.scheme}://{parts.netloc}"


@dataclass(frozen=True)
class ResourceSettings:
    archives: tuple[str, ...] = setting(
        (), "archives in which pages find their dependencies", flag="--archive", path=True
    )
    index: str | None = setting(None, "a ready-made index, used in place of the archives", path=True, neutral=True)
    blacklist: tuple[str, ...] = setting(
        (),
        "regular expressions for URLs never to fetch",
        flag="--blacklist",
        xml="browser/blacklist/regexp",
        check=re.compile,
    )
    cache_size: int = setting(
        128,
        "MB of dependencies that a worker keeps",
        flag="--cache-size",
        xml="browser/cache/size",
        minimum=0,
        neutral=True,
    )
    cache_ttl: int = setting(
        3_600_000,
        "ms for which a download is reused",
        flag="--cache-ttl",
        xml="browser/cache/ttl",
        minimum=0,
        neutral=True,
    )
    max_requests: int = setting(1000, "requests of one document, redirects included", minimum=0)
    max_response_size: int = setting(32, "MB of one dependency, decompressed", minimum=1)
    max_total_size: int = setting(256, "MB of all of one document's dependencies", minimum=1)

    network: bool = setting(False, "download what the archives do not hold", flag="--network")
    proxy: str | None = setting(None, "download through this HTTP proxy", flag="--proxy", check=proxy_url, secret=True)
    use_ssl: bool = setting(
        False, "connect to the proxy over TLS", flag="--use-ssl", xml="browser/useSSL", neutral=True
    )
    allow_hosts: tuple[str, ...] = setting(
        (),
        "private hosts that pages may reach: names, *.domains, addresses or ranges",
        flag="--allow-host",
        commas=True,
        check=lambda entry: AllowList([entry]),
    )
    allow_unsafe_methods: bool = setting(
        False, "send pages' POST, PUT, PATCH and DELETE requests to live servers", flag="--allow-unsafe-methods"
    )
    record: str | None = setting(
        None, "a folder in which downloads are recorded as WARC files", flag="--record", path=True, neutral=True
    )
    user_agent: str | None = setting(None, "the User-Agent header of downloads", flag="--user-agent")
    timeout: float = setting(15.0, "seconds for one download, retries included", minimum=0.01)
    retries: int = setting(2, "further attempts after a dropped connection, 429, 502, 503 or 504", minimum=0)
    host_connections: int = setting(32, "simultaneous downloads of a worker from one host", minimum=1, neutral=True)
    host_rate: float = setting(100.0, "requests a second from a worker to one host", minimum=0.001, neutral=True)

    @property
    def live(self) -> bool:
        return self.network or self.proxy is not None
