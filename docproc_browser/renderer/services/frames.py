"""New realms, and the documents that they load. A document's markup is known to JavaScript by a number."""

from html import escape

from docproc_browser.native.quickjs.binding import HostError, Value
from docproc_browser.renderer.engine.fetching import fetch as fetch_reply
from docproc_browser.renderer.engine.realm import Realm
from docproc_browser.renderer.engine.source import Source
from docproc_browser.renderer.services import service
from docproc_browser.resources.decoding import decode
from docproc_browser.urls import origin_of

_MARKUP = ("text/html", "application/xhtml+xml", "image/svg+xml", "text/xml", "application/xml")
_PLAIN = ("text/plain", "application/json")
_LOADS_PER_FRAME = 4


def own_source(realm: Realm, number: int) -> Source:
    source = realm.tab.sources[number]
    if source.origin != realm.origin:
        raise HostError("SecurityError", "the document belongs to another origin")
    return source


@service
def create_realm(realm: Realm, source: int | None) -> Value | None:
    """A realm of that document's origin, or of the caller's. None at the limit."""
    tab = realm.tab
    if tab.realms > tab.settings.browser.max_frames:
        tab.report.problem("limit_reached", f"more than {tab.settings.browser.max_frames} frames, pop-ups and workers")
        return None
    return Realm(tab, realm.origin if source is None else tab.sources[source].origin).start()


@service
def fetch(realm: Realm, url: str) -> tuple[int, str] | None:
    """The document's number and origin, or None where there is nothing to show."""
    tab = realm.tab
    if len(tab.sources) > _LOADS_PER_FRAME * tab.settings.browser.max_frames:
        tab.report.problem("limit_reached", f"more than {len(tab.sources) - 1} documents loaded in frames")
        return None
    reply = fetch_reply(realm, url, "frame", mode="navigate")
    if reply is None or reply.status >= 400 or reply.essence not in ("", *_MARKUP, *_PLAIN):
        return None
    encoding, markup = decode(reply.body, reply.content_type, reply.url)
    if reply.essence in _PLAIN:
        markup = f"<pre>{escape(markup)}</pre>"
    origin = realm.origin if url.startswith("blob:") else origin_of(reply.url)
    address = reply.url if "#" in reply.url else reply.url + "".join(url.partition("#")[1:])
    content_type = reply.essence if reply.essence in _MARKUP else "text/html"
    tab.sources.append(Source(address, origin, content_type, encoding, markup.encode(errors="replace")))
    return len(tab.sources) - 1, origin


@service
def from_markup(realm: Realm, url: str, markup: str) -> int:
    """For srcdoc, and the result of a javascript: URL."""
    realm.tab.keep_markup(markup)
    realm.tab.sources.append(Source(url, realm.origin, "text/html", "utf-8", markup.encode()))
    return len(realm.tab.sources) - 1


@service
def describe(realm: Realm, source: int) -> tuple[str, str, str]:
    document = own_source(realm, source)
    realm.served = document.markup.decode() if source else ""
    return document.url, document.content_type, document.encoding


@service
def enter(realm: Realm, url: str, encoding: str) -> None:
    """Notes the address of the realm's document, for referrers and script errors."""
    realm.url, realm.encoding = url, encoding
