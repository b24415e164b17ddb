"""Where an index is: opensearch://HOST:PORT/INDEX over TLS, or opensearch+http://HOST:PORT/INDEX without."""

from dataclasses import dataclass, field
from typing import Self
from urllib.parse import unquote, urlsplit

from docproc_browser.errors import UserError

_SCHEMES = {"opensearch": "https", "opensearch+https": "https", "opensearch+http": "http"}
_PORT = 9200


def names_an_index(text: str | None) -> bool:
    return (text or "").lower().startswith(tuple(f"{scheme}:" for scheme in _SCHEMES))


@dataclass(frozen=True)
class Address:
    """Neither its str nor its repr holds the credentials."""

    scheme: str
    host: str
    port: int
    prefix: str  # the path at which a proxy serves the cluster
    index: str
    credentials: tuple[str, str] | None = field(default=None, repr=False, compare=False)

    @classmethod
    def parse(cls, text: str) -> Self:
        # The message must not repeat the text, which may hold a password.
        wrong = UserError(
            "an index is opensearch://HOST:PORT/INDEX, or opensearch+http://HOST:PORT/INDEX without TLS;"
            " percent-encode any / ? # or @ in a password"
        )
        try:
            parts = urlsplit(text)
            port = parts.port or _PORT
        except ValueError:
            raise wrong from None
        prefix, _, index = parts.path.rstrip("/").rpartition("/")
        stray = parts.query or parts.fragment or "@" in parts.path
        if parts.scheme not in _SCHEMES or not parts.hostname or not index or stray:
            raise wrong
        credentials = (unquote(parts.username), unquote(parts.password or "")) if parts.username else None
        return cls(_SCHEMES[parts.scheme], parts.hostname, port, prefix, unquote(index), credentials)

    def __str__(self) -> str:
        scheme = "opensearch" if self.scheme == "https" else "opensearch+http"
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{scheme}://{host}:{self.port}{self.prefix}/{self.index}"
