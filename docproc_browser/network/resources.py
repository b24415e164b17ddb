"""What all the documents of one worker share."""

from docproc_browser.config.sections.resources import proxy_url
from docproc_browser.config.settings import Settings
from docproc_browser.errors import UserError
from docproc_browser.network.session import Around, Session
from docproc_browser.network.transport import Transport
from docproc_browser.schemas.document_pb2 import Document


class Resources:
    """Thread-safe. Indexes the settings' archives, unless they name an index or this machine has one."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._transport = Transport(settings)

    def session(self, document: Document, around: Around | None = None, proxy: str | None = None) -> Session:
        """`around` wraps each hop. `proxy` replaces the settings' own, turns the network on and is trusted like it."""
        proxy = proxy or self._settings.resources.proxy
        try:
            proxy = proxy and proxy_url(proxy, self._settings.resources.use_ssl)
        except ValueError as error:
            raise UserError(str(error)) from None
        return Session(document, self._settings, self._transport, around, proxy)

    def archive_digests(self) -> tuple[str, ...]:
        """They change with what the archives hold, and not with where they lie."""
        return self._transport.archive_digests()

    def is_archived(self, url: str) -> bool:
        return self._transport.is_archived(url)

    def statistics(self) -> dict[str, int]:
        return self._transport.statistics()

    def flush(self) -> None:
        """Empties the cache."""
        self._transport.cache.clear()

    def close(self) -> None:
        self._transport.close()
