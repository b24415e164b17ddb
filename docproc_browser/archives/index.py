"""Reads captures through the index: in order for sources, by URL for replay."""

import sqlite3
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import IO, Any, NamedTuple

import fsspec
import orjson

from docproc_browser.archives import keys, storage
from docproc_browser.archives.files import open_file
from docproc_browser.archives.records import MAX_HEADER_SIZE
from docproc_browser.errors import UserError
from docproc_browser.resources.bodies import GZIP_WBITS, MAX_RECORD_SIZE, decode_body, too_large, zstd
from docproc_browser.resources.messages import BodyError, Response
from docproc_browser.resources.records import fill_document, seconds
from docproc_browser.schemas.document_pb2 import UNREADABLE, Document

Wanted = Callable[[str], bool]  # of a media type

_LATEST = 1e12
_NEAREST = """
SELECT capture FROM (
    SELECT * FROM (SELECT time, capture FROM keys WHERE key = ?1 AND time >= ?2 ORDER BY time, capture LIMIT 1)
    UNION ALL
    SELECT * FROM (SELECT time, capture FROM keys WHERE key = ?1 AND time < ?2 ORDER BY time DESC, capture DESC LIMIT 1)
) ORDER BY abs(time - ?2), time LIMIT 1
"""
_FIRST_TWO = "SELECT capture FROM keys WHERE key = ? LIMIT 2"
_REMEMBERED = 4096
_PAGE_OF_ROWS = 500


class _Capture(NamedTuple):
    id: int
    file: str
    offset: int
    url: str
    date: str
    status: int
    media_type: str
    headers: bytes
    damage: str
    extent: int | None
    gzipped: bool
    body_start: int
    body_size: int
    checksum: int
    revisit: bytes | None
    own_recording: bool


class ArchiveIndex:
    def __init__(self, url: str) -> None:
        self._lock = threading.Lock()
        # A site's pages ask for the same few dependencies, most of which were captured once.
        self._first_two = lru_cache(_REMEMBERED)(partial(self._query, _FIRST_TWO))
        self.is_own_recording = lru_cache(_REMEMBERED)(lambda capture: self._capture(capture).own_recording)
        try:
            uri = f"{storage.local_copy(url).as_uri()}?immutable=1&mode=ro"
            self._database = sqlite3.connect(uri, uri=True, check_same_thread=False)
            self.has_recordings = bool(self._query("SELECT 1 FROM captures WHERE own_recording LIMIT 1"))
            self.digests = self._read_digests(url)
        except (OSError, sqlite3.Error) as error:
            raise UserError(f"{url}: cannot open the archive index: {error}") from error

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def sizes(self, file: str, wanted: Wanted | None = None) -> dict[int, int]:
        """The body sizes of a file's wanted captures, by their numbers."""
        [(first, last)] = self._query("SELECT first, last FROM files WHERE url = ?", file)
        return {capture.id: capture.body_size for capture in self._captures(first, last, wanted)}

    def documents(self, file: str, first: int, last: int, wanted: Wanted | None = None) -> Iterator[Document]:
        """One record a capture. Damage gives an UNREADABLE one that names the file and the offset."""
        with open_file(file) as stream:
            for capture in self._captures(first, last, wanted):
                document = Document(url=capture.url, fetch_time=capture.date)
                document.source.file, document.source.offset = capture.file, capture.offset
                try:
                    if capture.damage:
                        raise BodyError("damaged_record", capture.damage)
                    fill_document(document, self._response(capture, MAX_RECORD_SIZE, stream))
                except BodyError as error:
                    document.status = UNREADABLE
                    message = f"{capture.file}, offset {capture.offset}: {error.message}"
                    document.diagnostics.problems.add(code=error.reason, message=message)
                yield document

    def find(self, url: str, method: str, body: bytes, time: float | None, context: str = "") -> int | None:
        """The capture nearest in time, or the latest, of those that match the request most closely."""
        request = keys.request_form(method, body)
        if context and self.has_recordings and (found := self._nearest(keys.key(context, request, url), time)):
            return found
        for tolerance, form in enumerate(keys.url_forms(url)):
            if found := self._nearest(keys.key(str(tolerance), request, form), time):
                return found
        return None

    def replay(self, capture: int, url: str, limit: int) -> Response:
        """A capture as the answer to a request for `url`. Raises BodyError."""
        try:
            response = self._response(self._capture(capture), limit)
        except OSError as error:
            raise BodyError("archive_unavailable", str(error)) from error
        if response.url == url:
            return response
        return replace(response, url=url, body=keys.rename_callback(response.body, response.url, url))

    def _read_digests(self, url: str) -> tuple[str, ...]:
        if self._query("SELECT 1 FROM sqlite_master WHERE name = 'contents'"):
            return tuple(digest for (digest,) in self._query("SELECT digest FROM contents"))
        # 0.1.0 stored none, but named the index after the state of its archives. The size is for one that was renamed.
        size = self._query("SELECT max(id) FROM captures"), self._query("PRAGMA page_count")
        return (keys.key(url.rpartition("/")[2], repr(size)).hex()[:16],)

    def _query(self, statement: str, *values: object) -> list[Any]:
        with self._lock:
            return self._database.execute(statement, values).fetchall()

    def _nearest(self, key: bytes, time: float | None) -> int | None:
        rows = self._first_two(key)
        if len(rows) > 1:
            rows = self._query(_NEAREST, key, _LATEST if time is None else time)
        return int(rows[0][0]) if rows else None

    def _capture(self, number: int) -> _Capture:
        return next(self._captures(number, number, None))

    def _captures(self, first: int, last: int, wanted: Wanted | None) -> Iterator[_Capture]:
        for start in range(first, last + 1, _PAGE_OF_ROWS):
            end = min(last, start + _PAGE_OF_ROWS - 1)
            captures = map(_Capture._make, self._query("SELECT * FROM captures WHERE id BETWEEN ? AND ?", start, end))
            yield from (each for each in captures if wanted is None or each.damage or wanted(each.media_type))

    def _response(self, capture: _Capture, limit: int, stream: IO[bytes] | None = None) -> Response:
        headers = tuple(map(tuple, orjson.loads(capture.headers)))
        if capture.revisit is None:
            headers, body = decode_body(headers, self._body(capture, limit, stream), limit)
            return Response(capture.url, capture.status, headers, body, date=capture.date)
        if 300 <= capture.status < 400 and capture.status != 304:  # a redirect needs no body
            return Response(capture.url, capture.status, headers, date=capture.date)
        original = self._response(self._original(capture.revisit), limit)
        if capture.status == 304 or not headers:
            return replace(original, url=capture.url, date=capture.date)
        headers, _ = decode_body(headers, b"", limit)  # the original's codings are the ones that count
        headers = tuple(header for header in headers if header[0].lower() != "content-length")
        return Response(capture.url, capture.status, headers, original.body, date=capture.date)

    def _original(self, revisit: bytes) -> _Capture:
        digest, record_id, url, time = orjson.loads(revisit)
        for kind, name in {"digest": digest, "id": record_id, "original": url}.items():
            if found := self._nearest(keys.key(kind, name), time):
                capture = self._capture(found)
                # Another capture of the URL is no stand-in for a payload that is known by its digest.
                if kind != "original" or not digest or seconds(capture.date) == time:
                    return capture
        raise BodyError("unresolved_revisit", f"it repeats a capture of {url} that is in none of the archives")

    def _body(self, capture: _Capture, limit: int, stream: IO[bytes] | None) -> bytes:
        if capture.body_size > min(limit, MAX_RECORD_SIZE - MAX_HEADER_SIZE):
            raise too_large(limit)
        if capture.extent is None:
            return zstd.decompress(self._query("SELECT compressed FROM bodies WHERE capture = ?", capture.id)[0][0])
        if stream:
            stream.seek(capture.offset)
            data = stream.read(capture.extent)
        else:
            filesystem, path = fsspec.url_to_fs(capture.file)
            data = filesystem.cat_file(path, start=capture.offset, end=capture.offset + capture.extent)
        end = capture.body_start + capture.body_size
        with suppress(zlib.error):
            body = (zlib.decompress(data, GZIP_WBITS, end + 16) if capture.gzipped else data)[capture.body_start : end]
            if zlib.crc32(body) == capture.checksum:
                return body
        raise BodyError("damaged_record", "the file has changed since it was indexed")
