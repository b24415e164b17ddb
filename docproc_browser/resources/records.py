"""A record as a response, and a response as a record."""

from datetime import datetime

from docproc_browser.record.coercion import read_time
from docproc_browser.resources.messages import Response, essence
from docproc_browser.schemas.document_pb2 import Document


def seconds(date: str) -> float | None:
    """A date in seconds since 1970, or None if it is not one."""
    try:
        return datetime.fromisoformat(read_time(date)).timestamp() if date else None
    except ValueError:
        return None


def record_response(document: Document) -> Response:
    headers = [(header.name, header.value) for header in document.headers]
    served_type = next((value for name, value in headers if name.lower() == "content-type"), "")
    content_type = document.content_type or served_type
    body = document.content_bytes
    if document.HasField("content"):
        body, content_type = document.content.encode(), f"{essence(content_type)}; charset=utf-8"
    headers = [("Content-Type", content_type), *(header for header in headers if header[0].lower() != "content-type")]
    return Response(document.url, document.http_status or 200, tuple(headers), body, date=document.fetch_time)


def fill_document(document: Document, response: Response) -> None:
    document.content_bytes = response.body
    document.http_status = response.status
    document.fetch_time = response.date or document.fetch_time
    del document.headers[:]
    add = document.headers.add
    for name, value in response.headers:
        add(name=name, value=value)
