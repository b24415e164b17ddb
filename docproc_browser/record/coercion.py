"""Reads a record's input fields as users really write them. Each function raises ValueError with the cause."""

import json
import re
from base64 import b64decode
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_YEAR_FIRST = re.compile(r"^(\d{4})[-/.](\d\d?)[-/.](\d\d?)")
_WITH_MONTH_NAME = ("%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y", "%d-%b-%Y")


def read_text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError(f"it is {type(value).__name__}, not text")
    if value.isascii():
        return value
    # JSON can spell half a surrogate pair, which protobuf cannot hold.
    return value.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def read_base64(value: Any) -> bytes:
    """Either alphabet, with or without padding and line breaks."""
    digits = "".join((value.decode() if isinstance(value, bytes) else read_text(value)).split()).rstrip("=")
    try:
        return b64decode(digits + "=" * (-len(digits) % 4), altchars=b"-_", validate=True)
    except ValueError:
        raise ValueError("it is not base64") from None


def read_http_status(value: Any) -> int:
    code = re.match(r"\s*(\d{3})\b", str(value))
    if not code and value != 0:
        raise ValueError(f"{value!r:.40} is not an HTTP status code")
    return int(code[1]) if code else 0


def read_headers(value: Any) -> list[tuple[str, str]]:
    """An object (a value may be a list), a list of pairs, of name and value objects or of lines, or a header block."""
    if isinstance(value, str):
        is_json = value.lstrip().startswith(("{", "["))
        value = json.loads(value) if is_json else [line for line in value.splitlines() if ":" in line]
    if isinstance(value, Mapping):
        value = list(value.items())
    if not isinstance(value, list | tuple):
        raise ValueError(f"it is {type(value).__name__}, not an object or a list")
    return [
        (_header_text(name), _header_text(one))
        for name, values in map(_header_pair, value)
        for one in (values if isinstance(values, list | tuple) else [values])
        if one is not None
    ]


def _header_pair(item: Any) -> tuple[Any, Any]:
    match item:
        case str() if ":" in item:
            return item.partition(":")[::2]
        case [name, value] | {"name": name, "value": value} | {"key": name, "value": value}:
            return name, value
    raise ValueError(f"{item!r:.40} is not a header's name and value")


def _header_text(value: Any) -> str:
    return (value.decode("latin-1") if isinstance(value, bytes) else read_text(str(value))).strip()


def read_time(value: Any) -> str:
    """RFC 3339 in UTC, which is also assumed where no zone is given."""
    try:
        moment = _moment(value)
        moment = moment.astimezone(UTC) if moment.tzinfo else moment
    except (ValueError, OverflowError, OSError):
        raise ValueError(f"{value!r:.40} is not an unambiguous time; write it as 2024-03-01T12:00:00Z") from None
    return moment.replace(tzinfo=None).isoformat() + "Z"


def _moment(value: Any) -> datetime:
    if isinstance(value, datetime):
        return value
    text = value.to_rfc3339() if hasattr(value, "to_rfc3339") else str(value).strip()  # Beam's Timestamp
    if _NUMBER.fullmatch(text):
        if text.isdigit() and len(text) in (8, 14):  # as web archives write it
            return datetime.strptime(text.ljust(14, "0"), "%Y%m%d%H%M%S")
        seconds = float(text)
        while 1e11 < abs(seconds) < 1e20:  # milli-, micro- or nanoseconds
            seconds /= 1000
        return datetime.fromtimestamp(seconds, UTC)
    if _YEAR_FIRST.match(text):
        text = _YEAR_FIRST.sub(lambda day: f"{day[1]}-{day[2]:0>2}-{day[3]:0>2}", text.upper())
        return datetime.fromisoformat(re.sub(r" ?(UTC|GMT)$| (?=[-+]\d)", "", text))
    for layout in _WITH_MONTH_NAME:
        with suppress(ValueError):
            return datetime.strptime(text, layout)
    return parsedate_to_datetime(text)
