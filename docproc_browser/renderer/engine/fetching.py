"""A realm's requests. blob: URLs never leave this process."""

from typing import TYPE_CHECKING, Any

from docproc_browser.renderer.dependencies import Reply
from docproc_browser.renderer.engine.work import REQUEST_STEPS, RESPONSE_BYTE_STEPS
from docproc_browser.resources.messages import Destination, Request

if TYPE_CHECKING:
    from docproc_browser.renderer.engine.realm import Realm


def fetch(realm: "Realm", url: str, destination: Destination, **options: Any) -> Reply | None:
    """None is a network error. The options are fields of Request."""
    tab = realm.tab
    if url.startswith("blob:"):
        blob = tab.blobs.get((realm.origin, url.partition("#")[0]))
        return blob and Reply(url, 200, [["content-type", blob[0]]], False, blob[1], False, blob[2])
    reply = tab.dependencies.fetch(_request(realm, url, destination, options))
    size = len(reply.body) if reply and not reply.digest else 0
    tab.watchdog.charge(REQUEST_STEPS + int(size * RESPONSE_BYTE_STEPS))
    return reply


def prefetch(realm: "Realm", url: str, destination: Destination, **options: Any) -> None:
    """Only starts the request, for a later `fetch` to find it done."""
    if realm.tab.dependencies.live:
        realm.tab.dependencies.expect([_request(realm, url, destination, options)])


def _request(realm: "Realm", url: str, destination: Destination, options: dict[str, Any]) -> Request:
    return Request(
        url, destination, origin=realm.origin, referrer=realm.url, simulated=realm.tab.interacting, **options
    )
