"""https://fetch.spec.whatwg.org/#data-urls. w3lib's reader refuses common forms, such as `;utf8,`."""

import binascii
import re
from urllib.parse import unquote_to_bytes

from docproc_browser.resources.messages import FetchError, Response

_BASE64 = re.compile(r"; *base64$", re.IGNORECASE)
_MEDIA_TYPE = re.compile(r"[\w!#$%&'*+.^`|~-]+/[\w!#$%&'*+.^`|~-]+ *(;.*)?")


def read_data_url(url: str) -> Response:
    head, comma, data = url.removeprefix("data:").partition(",")
    if not comma:
        raise FetchError("invalid_url")
    body = unquote_to_bytes(data)
    content_type, is_base64 = _BASE64.subn("", head.strip())
    if is_base64:
        digits = b"".join(body.split()).rstrip(b"=")
        try:
            body = binascii.a2b_base64(digits + b"=" * (-len(digits) % 4), strict_mode=True)
        except binascii.Error:
            raise FetchError("invalid_url") from None
    if content_type.startswith(";"):
        content_type = f"text/plain{content_type}"
    if not _MEDIA_TYPE.fullmatch(content_type):
        content_type = "text/plain;charset=US-ASCII"
    return Response(url, 200, (("Content-Type", content_type),), body)
