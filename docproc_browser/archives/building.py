"""Builds the index: one SQLite file that says where each capture lies and under which keys it is found."""

import sqlite3
import zlib
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import orjson

from docproc_browser.archives import keys, storage
from docproc_browser.archives.files import describe, expand
from docproc_browser.archives.http import Head, parse_request, parse_response
from docproc_browser.archives.records import Record, read_records
from docproc_browser.errors import UserError
from docproc_browser.resources.bodies import zstd
from docproc_browser.resources.messages import REDIRECT_STATUSES, Response, essence
from docproc_browser.resources.records import record_response, seconds
from docproc_browser.schemas.document_pb2 import Document
from docproc_browser.software.build import build_id
from docproc_browser.urls import normalize

CONTEXT_FIELD = "Docproc-Context"  # in our own recordings: which request of which page a response answered

_CAPTURE_TYPES = ("response", "resource", "revisit")
_PAGE_SCHEMES = ("http:", "https:", "ftp:", "file:")
_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
CREATE TABLE files (url TEXT PRIMARY KEY, first, last);
CREATE TABLE captures (
    id INTEGER PRIMARY KEY, file, offset, url, date, status, media_type, headers, damage,
    extent, gzipped, body_start, body_size, checksum, revisit, own_recording
);
CREATE INDEX own_recordings ON captures (id) WHERE own_recording;
CREATE TABLE bodies (capture INTEGER PRIMARY KEY, compressed);  -- of captures that cannot be read in place
CREATE TABLE contents (digest);
CREATE TABLE keys (key, time, capture, PRIMARY KEY (key, time, capture)) WITHOUT ROWID;
-- A request may stand before or after its response, so the two are paired when the file has been read.
CREATE TEMP TABLE requests (link TEXT PRIMARY KEY, form);
CREATE TEMP TABLE responses (capture, url, time, record_id, concurrent_to, context, exact_only);
"""
_PAIRED = """
SELECT capture, url, time, context, exact_only, coalesce(
    (SELECT form FROM requests WHERE link = record_id),
    (SELECT form FROM requests WHERE link = concurrent_to),
    (SELECT form FROM requests WHERE link = CAST(capture AS TEXT)), '')
FROM responses
"""


def build_index(
    archives: Iterable[str],
    directory: str | None = None,
    others: Mapping[str, Callable[[], Iterable[Document]]] | None = None,
    inputs: Collection[str] = (),
) -> str:
    """Returns the URL of the index of these archives, building it in `directory` unless it is there.

    `others` gives, for each input file of another format, the records in it that pages may depend on. `inputs` says
    which of all the files are a run's own input. The index is named after the state of the files and of the code, so a
    change to either means another index.
    """
    others = others or {}
    try:
        files = {url: describe(url) for pattern in archives for url in expand(pattern)}
        states = [(url, sorted(about.items())) for url, about in files.items()]
        states += [(url, sorted(describe(url).items())) for url in others]

        def write(path: Path) -> None:
            with closing(sqlite3.connect(path)) as database, database:
                builder = _Builder(database, inputs)
                for url in files:
                    builder.add_archive(url)
                for url, documents in others.items():
                    builder.add_documents(url, documents())
                builder.finish()

        return storage.provide(keys.key(build_id(), repr((states, sorted(inputs)))).hex(), directory, write)
    except (OSError, sqlite3.OperationalError) as error:
        raise UserError(f"cannot index the archives: {error}") from error


class _Builder:
    def __init__(self, database: sqlite3.Connection, inputs: Collection[str]) -> None:
        self._inputs = frozenset(inputs)
        # Of each file's captures' digests. A sum does not depend on their order, or on the file's name or compression.
        self._sums: Counter[str] = Counter()
        self._database = database
        self._count = 0
        database.executescript(_SCHEMA)

    def add_archive(self, file: str) -> None:
        first = self._count + 1
        unpaired: Record | None = None
        for record in read_records(file):
            kind = record.kind
            if record.damage or (kind in _CAPTURE_TYPES and record.uri().lower().startswith(_PAGE_SCHEMES)):
                self._add_record(file, record)
            elif kind == "request":
                self._add_request(
                    file, record, record.fields.get("warc-record-id"), record.fields.get("warc-concurrent-to")
                )
            else:
                continue
            # Where neither names the other, a request goes with the response beside it.
            if "warc-concurrent-to" in record.fields:
                unpaired = None
            elif unpaired and (unpaired.kind, kind).count("request") == 1 and unpaired.uri() == record.uri():
                self._add_request(file, record if kind == "request" else unpaired, str(self._count))
                unpaired = None
            else:
                unpaired = record
        self._database.execute("INSERT INTO files VALUES (?, ?, ?)", (file, first, self._count))
        self._add_url_keys()

    def add_documents(self, file: str, documents: Iterable[Document]) -> None:
        for document in documents:
            if document.WhichOneof("body") and (url := normalize(document.url)):
                response = record_response(document)
                self._add_capture(Record(0), file, response)
                self._add_body(response.body)
                self._offer(url, response, {})
                # An earlier output that is read again holds nothing that its own run did not have.
                if not (document.schema_version and file in self._inputs):
                    self._add_content(file, response, zlib.crc32(response.body))
        self._add_url_keys()

    def finish(self) -> None:
        """Notes digests of a run's input, of its other archives and of both: a later run may be given any of them."""
        inputs = {total for file, total in self._sums.items() if file in self._inputs}
        others = {total for file, total in self._sums.items() if file not in self._inputs}
        digests = {keys.key(str(sum(group))).hex()[:16] for group in (inputs, others, inputs | others) if group}
        self._database.executemany("INSERT INTO contents VALUES (?)", [[each] for each in sorted(digests)])

    def _add_content(self, file: str, response: Response, *body: object) -> None:
        self._add_to_sum(file, response.url, response.date, response.status, response.headers, *body)

    def _add_to_sum(self, file: str, *capture: object) -> None:
        self._sums[file] += int.from_bytes(keys.key(ascii(capture)))

    def _add_request(self, file: str, record: Record, *links: str | None) -> None:
        if record.block.strip() and not record.block.startswith(b"GET "):
            form = keys.request_form(*parse_request(record.block))
            self._add_to_sum(file, record.uri(), form)
            self._database.executemany("REPLACE INTO requests VALUES (?, ?)", [(link, form) for link in links if link])

    def _add_record(self, file: str, record: Record) -> None:
        kind, fields = record.kind, record.fields
        bare = Head(200, (("Content-Type", fields.get("content-type", "")),), 0)
        status, headers, head_size = bare if kind == "resource" else parse_response(record.block)
        response = Response(record.uri(), status, headers, date=fields.get("warc-date", ""))
        url = normalize(response.url) or response.url
        digest = fields.get("warc-payload-digest", "").lower()
        revisit = None
        if kind == "revisit":
            original = normalize(record.uri("warc-refers-to-target-uri")) or url
            when = seconds(fields.get("warc-refers-to-date", "")) or seconds(response.date)
            revisit = orjson.dumps([digest, fields.get("warc-refers-to", ""), original, when])
        checksum = zlib.crc32(memoryview(record.block)[head_size:])
        self._add_capture(record, file, response, head_size, checksum, revisit)
        self._add_content(file, response, checksum, record.damage, revisit)
        if record.extent is None:
            self._add_body(record.block[head_size:])
        if kind != "revisit" and record.block and status != 304:
            time = seconds(response.date) or 0
            names = [("digest", digest), ("id", fields.get("warc-record-id", "")), ("original", url)]
            self._add_keys((keys.key(*name), time, self._count) for name in names if name[1])
        if not record.damage and (kind == "revisit" or status != 304):
            self._offer(url, response, fields)

    def _add_capture(
        self,
        record: Record,
        file: str,
        response: Response,
        head_size: int = 0,
        checksum: int = 0,
        revisit: bytes | None = None,
    ) -> None:
        self._count += 1
        media_type = essence(response.header("content-type"))
        row: tuple[Any, ...] = (self._count, file, record.offset, response.url, response.date, response.status)
        row += (media_type, orjson.dumps(response.headers), record.damage, record.extent, record.gzipped)
        row += (record.header_size + head_size, record.length - head_size)
        row += (checksum, revisit, CONTEXT_FIELD.lower() in record.fields)
        self._database.execute(f"INSERT INTO captures VALUES (?{', ?' * (len(row) - 1)})", row)

    def _add_body(self, body: bytes) -> None:
        self._database.execute("INSERT INTO bodies VALUES (?, ?)", (self._count, zstd.compress(body, 1)))

    def _offer(self, url: str, response: Response, fields: Mapping[str, str]) -> None:
        """Offers the newest capture for replay."""
        target = normalize(response.header("location"), url) if response.status in REDIRECT_STATUSES else None
        if target == url or _is_fragment(response):
            return
        # A redirect from http to https must not answer for its own target.
        exact_only = target is not None and keys.same_resource(url, target)
        links = fields.get("warc-record-id"), fields.get("warc-concurrent-to")
        row = (self._count, url, seconds(response.date) or 0, *links, fields.get(CONTEXT_FIELD.lower()), exact_only)
        self._database.execute("INSERT INTO responses VALUES (?, ?, ?, ?, ?, ?, ?)", row)

    def _add_url_keys(self) -> None:
        def rows() -> Iterator[tuple[bytes, float, int]]:
            for capture, url, time, context, exact_only, request in self._database.execute(_PAIRED):
                if context:
                    yield keys.key(context, request, url), time, capture
                for tolerance, form in enumerate([url] if exact_only else keys.url_forms(url)):
                    yield keys.key(str(tolerance), request, form), time, capture

        self._add_keys(rows())
        self._database.execute("DELETE FROM responses")
        self._database.execute("DELETE FROM requests")

    def _add_keys(self, rows: Iterable[tuple[bytes, float, int]]) -> None:
        self._database.executemany("INSERT INTO keys VALUES (?, ?, ?)", rows)


def _is_fragment(response: Response) -> bool:
    if response.status != 206:
        return False
    span, _, total = response.header("content-range").partition("/")
    return not (total.isdecimal() and len(total) < 20 and span.endswith(f" 0-{int(total) - 1}"))
