"""Writes downloads to a WARC file, from which the run can be repeated offline."""

import threading
import uuid
from http.client import responses
from io import BytesIO
from typing import IO
from urllib.parse import urlsplit

import fsspec
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from docproc_browser.archives.building import CONTEXT_FIELD
from docproc_browser.errors import UserError
from docproc_browser.resources.messages import FetchError, Headers, Request, Response
from docproc_browser.urls import without_credentials

_RECORDED_REQUEST_HEADERS = ("accept", "content-type", "origin", "user-agent")  # any other may be a credential


class _Head(StatusAndHeaders):  # type: ignore[misc]
    def to_ascii_bytes(self, filter_func: object = None) -> bytes:
        """warcio would percent-encode what is not ASCII, which changes a cookie's value."""
        return bytes(self.to_bytes())


class Recorder:
    def __init__(self, folder: str) -> None:
        try:
            self._filesystem, path = fsspec.url_to_fs(folder)
            self._filesystem.makedirs(path, exist_ok=True)
        except (OSError, ValueError, ImportError) as error:
            raise UserError(f"{folder}: cannot record there: {error}") from error
        self._path = f"{path.rstrip('/')}/{uuid.uuid4().hex}.warc.gz"
        self._file: IO[bytes] | None = None
        self._lock = threading.Lock()

    def write(self, request: Request, response: Response, context: str) -> None:
        url = without_credentials(request.url)
        parts = urlsplit(url)
        records = BytesIO()
        writer = WARCWriter(records, gzip=True)

        def record(kind: str, line: str, headers: Headers, body: bytes, fields: dict[str, str]) -> object:
            head = _Head(line, list(headers), "" if kind == "request" else "HTTP/1.1")
            fields = {"WARC-Date": response.date, **fields}
            return writer.create_warc_record(url, kind, BytesIO(body), len(body), "", fields, http_headers=head)

        sent = (
            ("Host", parts.netloc),
            *(each for each in request.headers if each[0].lower() in _RECORDED_REQUEST_HEADERS),
        )
        target = parts._replace(scheme="", netloc="").geturl()
        status = f"{response.status} {responses.get(response.status, '')}"
        writer.write_request_response_pair(
            record("request", f"{request.method} {target} HTTP/1.1", sent, request.body, {}),
            record("response", status, response.headers, response.body, {CONTEXT_FIELD: context}),
        )
        try:
            with self._lock:
                self._file = self._file or self._filesystem.open(self._path, "wb")
                self._file.write(records.getvalue())
                self._file.flush()
        except OSError as error:
            raise FetchError("recording_failed") from error

    def close(self) -> None:
        with self._lock:
            if self._file:
                self._file.close()
