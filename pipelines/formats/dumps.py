"""JSON Lines that may be a dump of a search index: hits as elasticdump writes them, or the bulk API's line pairs."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any

from docproc_browser.pipelines.formats import jsonl
from docproc_browser.pipelines.formats.framed import Frame, Framing
from docproc_browser.pipelines.formats.hits import record_of
from docproc_browser.record.dicts import FieldNames, from_dict
from docproc_browser.schemas import Document

_MAY_BE_ACTION = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"(index|create|update|delete)"\s*:\s*\{')


def _frames(stream: IO[bytes], offset: int, line: int) -> Iterator[Frame]:
    """An action and its document are one frame, so that no split parts them."""
    action: Frame | None = None
    for frame in jsonl.lines(stream, offset, line):
        verb = _action(frame.data)[0]
        if action and not verb:
            yield action._replace(data=action.data + frame.data, damage=frame.damage)
        elif action:
            yield action
        elif not verb:
            yield frame
        action = frame if verb and verb != "delete" else None
    if action:
        yield action


def _action(line: bytes) -> tuple[str, dict[str, Any]]:
    if _MAY_BE_ACTION.match(line):
        with suppress(ValueError):  # not JSON, or a record with more keys
            [(verb, about)] = jsonl.read_object(line).items()
            return verb, about
    return "", {}


def _parse(data: bytes, names: FieldNames) -> Document:
    first, _, second = data.partition(b"\n")
    verb, about = _action(first)
    record = _bulk_hit(verb, about, second) if verb else jsonl.read_object(data)
    is_hit = isinstance(record.get("_source"), dict) and names.url not in record
    return from_dict(record_of(record, names) if is_hit else record, names)


def _bulk_hit(verb: str, about: dict[str, Any], line: bytes) -> dict[str, Any]:
    if not line:
        raise ValueError(f"no document follows the bulk action {verb!r}")
    try:
        body = jsonl.read_object(line)
    except ValueError as error:
        raise ValueError(f"in the document after the bulk action, {error}") from None
    source = body.get("doc", body.get("upsert")) if verb == "update" else body
    if not isinstance(source, dict):
        raise ValueError("the bulk action 'update' has no `doc`")
    return {
        "_index": about.get("_index"),
        "_id": about.get("_id"),
        "_routing": about.get("routing", about.get("_routing")),
        "_source": source,
    }


FRAMING = Framing(_frames, _parse)
