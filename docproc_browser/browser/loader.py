"""Takes a record from `polled` to `parsed`: obtains its content and has it rendered."""

import json
from typing import TYPE_CHECKING, Any

from docproc_browser import urls
from docproc_browser.browser.chain import Chain
from docproc_browser.errors import NoEngineError
from docproc_browser.network.resources import Resources
from docproc_browser.network.session import Session
from docproc_browser.protocol.job import Steps
from docproc_browser.record.dicts import user_fields
from docproc_browser.record.outcome import describe, end
from docproc_browser.resources.messages import FetchError, Request
from docproc_browser.resources.records import fill_document
from docproc_browser.schemas import Document, Status
from docproc_browser.supervisor.supervisor import Supervisor

if TYPE_CHECKING:
    from docproc_browser.remote.client import RemoteRenderer


class Loader:
    def __init__(self, chain: Chain) -> None:
        self._chain = chain
        self.resources = Resources(chain.settings)
        self.supervisor = Supervisor(chain.settings)
        self.renderer: Supervisor | RemoteRenderer = self.supervisor
        if chain.settings.client.engines:
            from docproc_browser.remote import client

            self.renderer = client.RemoteRenderer(chain.settings)

    def load(self, document: Document, proxy: str | None, extractors: Steps, returns_snapshot: bool) -> None:
        """The `extractors` run along with rendering, so they are only for a renderer on this machine."""
        try:
            self._load(document, proxy, extractors, returns_snapshot)
        except NoEngineError:
            raise
        except Exception as error:
            end(document, Status.FAILED, "internal_error", describe(error, document.url))

    def statistics(self) -> dict[str, int]:
        return self.resources.statistics() | self.renderer.statistics()

    def close(self) -> None:
        self.renderer.close()
        self.supervisor.close()
        self.resources.close()

    def _load(self, document: Document, proxy: str | None, extractors: Steps, returns_snapshot: bool) -> None:
        chain, call = self._chain, self._chain.filters.call
        if not call("polled", document):
            return
        around = chain.filters.around_fetches(document)
        session = None
        if not document.HasField("body") and any(header.name.lower() == "location" for header in document.headers):
            document.status = Status.NOT_A_PAGE  # a redirect needs no body to give its link
            if extractors:
                self.supervisor.extract(document, extractors)
            return
        if not document.HasField("body"):
            session = self.resources.session(document, around, proxy)  # kept, for the cookies of redirects
            _fetch(document, session)
            if (around and around.report_failure()) or document.status:
                return
        if not (call("fetched", document) and call("before_parse", document)):
            return
        session = session or self.resources.session(document, around, proxy)
        fused: dict[str, Any] = {"extractors": extractors, "returns_snapshot": returns_snapshot} if extractors else {}
        self.renderer.render(document, session, interact=chain.interact, scripts=chain.scripts, **fused)
        if not (around and around.report_failure()) and call("after_parse", document):
            call("parsed", document)


def _fetch(document: Document, session: Session) -> None:
    try:
        response = session.fetch(Request(document.url, "document", mode="navigate"))
    except FetchError as error:
        hint = "" if session.live else "; the network is off (see --network)"
        if error.reason == "private_address":
            hint = " (see --allow-host)"
        message = f"the record has no content, and fetching its URL failed: {error.reason}{hint}"
        end(document, Status.UNREADABLE, "fetch_failed", message)
        return
    if not _same_resource(response.url, document.url):
        # Relative links and the page's origin follow the final address, but users join on the one that they gave.
        document.user_fields = json.dumps({"requested_url": document.url} | user_fields(document))
        document.url = response.url
    fill_document(document, response)


def _same_resource(first: str, second: str) -> bool:
    one, other = urls.parse(first), urls.parse(second)
    return bool(one and other and one.url == other.url)
