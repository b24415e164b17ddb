"""Documents, each after its length as a varint: what Java's writeDelimitedTo writes."""

from collections.abc import Iterator
from io import BytesIO
from typing import IO

from google.protobuf.message import DecodeError
from google.protobuf.proto import serialize_length_prefixed

from docproc_browser.pipelines.formats.framed import Frame, Framing
from docproc_browser.pipelines.formats.splits import MAX_RECORD_BYTES
from docproc_browser.record.dicts import FieldNames
from docproc_browser.schemas import Document


def encode(document: Document, names: FieldNames) -> bytes:
    buffer = BytesIO()
    serialize_length_prefixed(document, buffer)
    return buffer.getvalue()


def _messages(stream: IO[bytes], offset: int, line: int) -> Iterator[Frame]:
    while prefix := stream.read(1):
        while prefix[-1] & 0x80 and len(prefix) < 10 and (more := stream.read(1)):
            prefix += more
        size = sum((byte & 0x7F) << 7 * place for place, byte in enumerate(prefix))
        if size > MAX_RECORD_BYTES:
            yield Frame(offset, None, b"", f"a length of over {MAX_RECORD_BYTES >> 20} MB; the rest cannot be read")
            return
        data = stream.read(size)
        yield Frame(offset, None, data, "the file is cut off" if len(data) < size or prefix[-1] & 0x80 else "")
        offset += len(prefix) + size


def _parse(data: bytes, names: FieldNames) -> Document:
    try:
        return Document.FromString(data)
    except DecodeError:
        raise ValueError("not a Document message") from None


FRAMING = Framing(_messages, _parse)
