"""The renderer's side of a request. The supervisor decides what is allowed; blob: URLs never leave this process."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from w3lib.encoding import read_bom, resolve_encoding, to_unicode

from docproc_browser.protocol.channel import Channel
from docproc_browser.protocol.job import foresight_key
from docproc_browser.renderer.engine.work import REQUEST_STEPS, RESPONSE_BYTE_STEPS

if TYPE_CHECKING:
    from docproc_browser.renderer.engine.realm import Realm
    from docproc_browser.renderer.engine.tab import Tab

_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w:.-]+)""", re.IGNORECASE)


@dataclass(slots=True)
class Reply:
    url: str
    status: int
    headers: list[list[str]]  # names in lower case
    opaque: bool
    digest: str
    _body: bytes | None  # scripts and style sheets come without, since most are compiled already
    _channel: Channel
    is_ascii: bool = False

    @property
    def body(self) -> bytes:
        if self._body is None:
            self._channel.send(["body", self.digest])
            self._body = self._channel.receive()[1]
        return self._body

    @property
    def content_type(self) -> str:
        return next((value for name, value in self.headers if name == "content-type"), "")

    @property
    def essence(self) -> str:
        return self.content_type.partition(";")[0].strip().lower()

    def text(self, fallback_encoding: str) -> str:
        """https://encoding.spec.whatwg.org/#decode, with the charset of Content-Type before the fallback."""
        declared = _CHARSET.search(self.content_type)
        marked, mark = read_bom(self.body)
        encoding = marked or (declared and resolve_encoding(declared[1])) or resolve_encoding(fallback_encoding)
        return to_unicode(self.body[len(mark or b"") :], encoding or "utf-8")


def fetch(
    realm: "Realm",
    url: str,
    destination: str,
    *,
    method: str = "GET",
    headers: list[list[str]] | None = None,
    body: bytes = b"",
    mode: str = "no-cors",
    credentials: str = "include",
    ahead: bool = False,
) -> Reply | None:
    """None is a network error. With `ahead`, the request only starts, for a later call to find it done."""
    tab = realm.tab
    if url.startswith("blob:"):
        blob = tab.blobs.get((realm.origin, url.partition("#")[0]))
        return blob and Reply(url, 200, [["content-type", blob[0]]], False, blob[1], blob[2], tab.channel)
    request = [url, destination, method, headers or [], mode, credentials, realm.origin, realm.url, tab.interacting]
    if ahead:
        if tab.live:
            tab.channel.send(["prefetch", request], body)
        return None
    fields, content = _ask(tab, request, body)
    tab.watchdog.charge(REQUEST_STEPS + int(len(content) * RESPONSE_BYTE_STEPS))
    if not fields:
        return None
    final_url, status, response_headers, opaque, digest, is_ascii = fields
    return Reply(
        final_url, status, response_headers, opaque, digest, None if digest else content, tab.channel, is_ascii
    )


def _ask(tab: "Tab", request: list[Any], body: bytes) -> tuple[list[Any], bytes]:
    url, destination, _, _, mode, credentials, origin, _, simulated = request
    job = tab.job
    if not simulated and (fields := job["foreseen"].pop(foresight_key(url, destination, mode, credentials, origin), 0)):
        tab.channel.post(["used", url])
        return fields, b""
    tab.channel.send(["fetch", request], body)
    (foresight_holds, *fields), content = tab.channel.receive()
    job["may_have_cookies"] = True
    if not foresight_holds:
        job["foreseen"].clear()
    return fields, content
