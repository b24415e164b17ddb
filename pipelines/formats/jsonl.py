"""JSON Lines."""

import json
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from typing import IO

from docproc_browser.pipelines.formats.framed import Frame
from docproc_browser.pipelines.formats.splits import MAX_RECORD_BYTES
from docproc_browser.record.dicts import FieldNames, Record, to_json
from docproc_browser.record.plain import MAX_DEPTH, too_deep
from docproc_browser.schemas import Document

_BLANK = re.compile(rb"(\xef\xbb\xbf)?\s*+")


def encode(document: Document, names: FieldNames) -> bytes:
    return to_json(document, names) + b"\n"


def lines(stream: IO[bytes], offset: int, line: int) -> Iterator[Frame]:
    while data := stream.readline(MAX_RECORD_BYTES):
        size = len(data)
        if not offset and (fault := _fault_of_file(data)):
            yield Frame(offset, line, b"", fault)
            return
        if size == MAX_RECORD_BYTES and not data.endswith(b"\n"):
            while data and not data.endswith(b"\n"):
                size += len(data := stream.readline(1 << 20))
            yield Frame(offset, line, b"", f"the line is longer than {MAX_RECORD_BYTES >> 20} MB")
        elif not _BLANK.fullmatch(data):
            yield Frame(offset, line, data)
        offset += size
        line += 1


def _fault_of_file(first_line: bytes) -> str:
    """What would make every line fail is said once."""
    if first_line.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return "the file is in UTF-16; save it as UTF-8"
    if first_line.removeprefix(BOM_UTF8).strip() in (b"[", b"{", b"[{"):
        return "the file is indented JSON, not one object a line; convert it with jq -c"
    return ""


def read_object(data: bytes) -> Record:
    """Raises ValueError with the cause."""
    try:
        # Not orjson, which rounds integers of over 64 bits.
        record = json.loads(data.decode("utf-8-sig"))
        if too_deep(record):
            raise RecursionError
        if isinstance(record, dict):
            return record
    except UnicodeDecodeError as error:
        raise ValueError(f"byte {error.start + 1} of the line is not UTF-8") from None
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            raise ValueError(f"more follows the value, at column {error.pos + 1}; end each line with LF") from None
        raise ValueError(f"not JSON at column {error.pos + 1}: {error.msg.removesuffix(' at')}") from None
    except RecursionError:
        raise ValueError(f"the JSON is nested more than {MAX_DEPTH} deep") from None
    if isinstance(record, list):
        raise ValueError("the line is a JSON array, not an object; convert it with jq -c '.[]'")
    raise ValueError("the line is not a JSON object")
