"""What forms need: the query of a submission, and where their tags stand in the markup."""

import json
import re
from urllib.parse import quote_plus

from w3lib.encoding import resolve_encoding

from docproc_browser.renderer.engine.realm import Realm
from docproc_browser.renderer.services import service
from docproc_browser.renderer.services.frames import own_source

_LINE_BREAK = re.compile(r"\r\n?|\n")
_FORM_TAG = re.compile(
    rb"<!--.*?(?:-->|\Z)|<script\b.*?(?:</script|\Z)|<(/?form|button|input|select|textarea)[\s/>]",
    re.IGNORECASE | re.DOTALL,
)


@service
def encode_query(_realm: Realm, entries: str, accepted: str, document_encoding: str) -> str:
    """`entries` is JSON pairs, and `accepted` the form's accept-charset.

    https://url.spec.whatwg.org/#urlencoded-serializing
    """
    labels = [*accepted.replace(",", " ").split(), document_encoding]
    encoding = next(filter(None, map(resolve_encoding, labels)), "utf-8")
    if encoding.startswith("utf"):
        encoding = "utf-8"

    def encode(text: str) -> str:
        return quote_plus(_LINE_BREAK.sub("\r\n", text), "*", encoding, "xmlcharrefreplace").replace("~", "%7E")

    return "&".join(f"{encode(name)}={encode(value)}" for name, value in json.loads(entries))


@service
def control_counts(realm: Realm, is_top: bool) -> list[int]:
    """For each form of the served markup, how many controls start before its end tag."""
    counts: list[int] = []
    is_open = False
    for tag in filter(None, _FORM_TAG.findall(own_source(realm, 0).markup if is_top else realm.served.encode())):
        name = tag.lower()
        if name == b"form" and not is_open:  # the parser ignores a form inside another
            counts.append(0)
        if name.endswith(b"form"):
            is_open = name == b"form"
        elif is_open:
            counts[-1] += 1
    return counts
