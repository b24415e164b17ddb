"""https://url.spec.whatwg.org/#urlencoded-serializing"""

import json
import re
from urllib.parse import quote_plus

from w3lib.encoding import resolve_encoding

from docproc_browser.engine.realm import Realm
from docproc_browser.engine.services import service

_LINE_BREAK = re.compile(r"\r\n?|\n")


@service
def encode_query(_realm: Realm, entries: str, accepted: str, document_encoding: str) -> str:
    """`entries` is JSON pairs, and `accepted` the form's accept-charset."""
    labels = [*accepted.replace(",", " ").split(), document_encoding]
    encoding = next(filter(None, map(resolve_encoding, labels)), "utf-8")
    if encoding.startswith("utf"):
        encoding = "utf-8"

    def encode(text: str) -> str:
        return quote_plus(_LINE_BREAK.sub("\r\n", text), "*", encoding, "xmlcharrefreplace").replace("~", "%7E")

    return "&".join(f"{encode(name)}={encode(value)}" for name, value in json.loads(entries))
