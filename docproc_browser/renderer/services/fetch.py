"""The requests of fetch and XMLHttpRequest, and object URLs. https://fetch.spec.whatwg.org/"""

from contextlib import suppress
from hashlib import sha256
from http import HTTPStatus

import orjson

from docproc_browser.native.quickjs.binding import HostError, Value
from docproc_browser.renderer.engine.fetching import fetch, prefetch
from docproc_browser.renderer.engine.realm import Realm
from docproc_browser.renderer.services import service

_PHRASES = {status.value: status.phrase for status in HTTPStatus}
_MAX_TYPE_LENGTH = 500
_BLOB_OVERHEAD = 1000  # bytes, for its address, type and digest


@service
def start(realm: Realm, url: str, headers: str, mode: str, credentials: str) -> None:
    prefetch(realm, url, "fetch", headers=orjson.loads(headers), mode=mode, credentials=credentials)


@service
def send(
    realm: Realm, url: str, headers: str, mode: str, credentials: str, method: str, body: str | bytes, response: Value
) -> bool:
    """Fills in `response`, unless there is a network error. A body that is UTF-8 goes as text, as most are read."""
    data = body.encode() if isinstance(body, str) else body
    pairs = orjson.loads(headers)
    reply = fetch(realm, url, "fetch", method=method, headers=pairs, body=data, mode=mode, credentials=credentials)
    if reply is None:
        return False
    if reply.opaque:
        realm.set(response, "type", "opaque")
        return True
    content: str | bytes = reply.body
    with suppress(UnicodeDecodeError):
        content = reply.body.decode()
    realm.set(response, "url", reply.url.partition("#")[0])
    realm.set(response, "status", reply.status)
    realm.set(response, "statusText", _PHRASES.get(reply.status, ""))
    realm.set(response, "headers", reply.headers)
    realm.set(response, "body", content)
    return True


@service
def add_object_url(realm: Realm, url: str, content_type: str, content: bytes) -> None:
    tab = realm.tab
    # These copies are outside the engine's heap, and so outside its limit.
    if tab.blob_bytes + _BLOB_OVERHEAD + len(content) > tab.memory_bytes:
        raise HostError("QuotaExceededError", "object URLs hold too much")
    tab.blob_bytes += _BLOB_OVERHEAD + len(content)
    tab.blobs[realm.origin, url] = content_type[:_MAX_TYPE_LENGTH], sha256(content).hexdigest(), content


@service
def revoke_object_url(realm: Realm, url: str) -> None:
    if blob := realm.tab.blobs.pop((realm.origin, url), None):
        realm.tab.blob_bytes -= _BLOB_OVERHEAD + len(blob[2])
