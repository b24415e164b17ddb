"""Settings of the engine service and of its client."""

import os
from dataclasses import dataclass
from urllib.parse import urlsplit

from docproc_browser.config.field import setting
from docproc_browser.config.sections.resources import proxy_url

TOKEN_VARIABLE = "DOCPROC_BROWSER_TOKEN"


def token_for(given: str | None) -> str | None:
    return (given or os.environ.get(TOKEN_VARIABLE, "")).strip() or None


def engine_url(address: str) -> str:
    """The base URL of an engine given as HOST:PORT or as a URL."""
    parts = urlsplit(address if "://" in address else f"http://{address}")
    if parts.scheme not in ("http", "https") or not parts.hostname or "@" in parts.netloc:
        raise ValueError("expected HOST:PORT, or an http or https URL without credentials")
    if parts.port is None and "://" not in address:
        raise ValueError("the port is missing")
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}"


@dataclass(frozen=True)
class ServerSettings:
    port: int = setting(
        50000, "the port for documents; status is on the next one", flag="--port", minimum=1, maximum=65534
    )
    max_threads: int = setting(4, "documents processed at once", flag="--max-threads", minimum=1, maximum=1024)
    max_queue_size: int = setting(100, "documents that may wait", flag="--max-queue-size", minimum=0)
    host: str = setting("127.0.0.1", "the address to listen on; any but loopback needs a token", flag="--host")
    token: str | None = setting(
        None, f"what callers must present; by default ${TOKEN_VARIABLE}", flag="--token", secret=True
    )
    tls_certificate: str | None = setting(
        None, "a PEM certificate chain; with it both ports speak TLS", flag="--tls-certificate", path=True
    )
    tls_key: str | None = setting(
        None, "the PEM private key, where the certificate's file does not hold it", flag="--tls-key", path=True
    )
    max_request_size: int = setting(64, "MB in one request", flag="--max-request-size", minimum=1)
    read_timeout: float = setting(
        30.0, "seconds that a caller has to send a request or take an answer", flag="--read-timeout", minimum=0.01
    )
    caller_proxies: tuple[str, ...] = setting(
        (),
        "proxy URLs that callers may name for their dependencies",
        flag="--caller-proxy",
        check=proxy_url,
        secret=True,
    )


@dataclass(frozen=True)
class ClientSettings:
    engines: tuple[str, ...] = setting(
        (),
        "engine services that render the pages, as HOST:PORT or URLs",
        flag="--engines",
        check=engine_url,
        commas=True,
    )
    token: str | None = setting(
        None, f"the engines' token; by default ${TOKEN_VARIABLE}", flag="--engine-token", secret=True
    )
    ca_file: str | None = setting(
        None, "PEM certificates to trust for the engines' TLS", flag="--engine-ca-file", file=True
    )
    patience: float = setting(
        10.0, "seconds without a living engine after which the job fails", flag="--engine-patience", minimum=0
    )
