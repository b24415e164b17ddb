"""The JSON record: a dict to a Document and back.

A user's field keeps its name and value. Where it has the name of one of our output fields, ours is written as
`docproc_NAME`. Every processed record lists the keys that we wrote under `docproc_keys`, which is how our earlier
output is told from the user's own fields when it comes in again.
"""

import json
from base64 import b64encode
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import isnan
from typing import Any

import orjson

from docproc_browser.record.coercion import read_base64, read_headers, read_http_status, read_text, read_time
from docproc_browser.record.plain import MAX_DEPTH, json_value, set_plain, to_plain, too_deep
from docproc_browser.schemas import Document, Status

Record = dict[str, Any]

PREFIX = "docproc_"
WRITTEN = "docproc_keys"

_FIELDS: Mapping[str, Any] = Document.DESCRIPTOR.fields_by_name
OUTPUTS = {name: field for name, field in _FIELDS.items() if field.number >= _FIELDS["source"].number}
_ALWAYS = frozenset({"status", "title", "text", "links"})
_BYTES = (bytes, bytearray, memoryview)
_READERS: dict[str, Callable[[Any], Any]] = {
    "url": lambda value: read_text(value).strip(),
    "content": read_text,
    "content_bytes": read_base64,
    "content_type": lambda value: read_text(value).strip(),
    "headers": lambda value: [{"name": name, "value": text} for name, text in read_headers(value)],
    "fetch_time": read_time,
    "http_status": read_http_status,
}


@dataclass(frozen=True)
class FieldNames:
    """What the user's records call the address and the body."""

    url: str = "url"
    content: str = "content"


DEFAULT_NAMES = FieldNames()


def from_dict(record: Mapping[str, Any], names: FieldNames = DEFAULT_NAMES, *, typed: bool = False) -> Document:
    """Never raises: a field that cannot be read gives the problem `bad_field`, and comes out as it went in.

    `typed` says that the record is a table's row, in which our earlier output holds bytes and JSON as they are.
    """
    document = Document()
    user = _take_outputs(record, document, typed)
    inputs, faults = _read_inputs(user, names)
    for name, value in inputs.items():
        set_plain(document, name, value, typed=True)
        key = input_name(name, names)
        # What we would write back the same is not held twice.
        if user.get(key) == _spell(name, value):
            del user[key]
    for key in (names.content, "content_bytes"):
        if isinstance(user.get(key), _BYTES):  # JSON calls these content_base64
            del user[key]
    if too_deep(user):
        for key in [key for key, value in user.items() if too_deep([value])]:
            faults[key] = f"it is nested more than {MAX_DEPTH} deep"
            del user[key]
    known = {problem.message for problem in document.diagnostics.problems}
    for name, cause in faults.items():
        if (message := f"field {input_name(name, names)!r}: {cause}") not in known:
            document.diagnostics.problems.add(code="bad_field", message=message)
    has_body = "content" in inputs or "content_bytes" in inputs
    if "url" in faults or (not has_body and faults.keys() & {"content", "content_bytes"}):
        document.status = Status.UNREADABLE
    if user:
        document.user_fields = _dump(user).decode()
    return document


def to_dict(document: Document, names: FieldNames = DEFAULT_NAMES, original: Mapping[str, Any] | None = None) -> Record:
    """The JSON record. Given the `original` that the document was made from, the user's fields are that one's own
    objects in its order, so that values which JSON lacks (dates, bytes, decimals) come out as they went in."""
    record = input_part(document, names, original)
    present = {field.name for field, _ in document.ListFields()} | (_ALWAYS if document.status else set())
    outputs = {
        output_name(name, record): to_plain(field, getattr(document, name))
        for name, field in OUTPUTS.items()
        if name in present
    }
    return record | outputs | {output_name(WRITTEN, record): list(outputs)} if outputs else record


def input_part(document: Document, names: FieldNames, original: Mapping[str, Any] | None = None) -> Record:
    """`to_dict` without our output fields. Input fields keep the user's spelling unless their value has changed."""
    user = user_fields(document)
    if original is not None:
        user = _restore(user, original, names)
    elif document.url:
        user = {names.url: document.url} | user
    spelled, faults = _read_inputs(user, names)
    for name in _READERS:
        if document.HasField(name) if _FIELDS[name].has_presence else getattr(document, name):
            value = to_plain(_FIELDS[name], getattr(document, name), typed=True)
            key = input_name(name, names)
            if spelled.get(name) != value:
                user[output_name(key, user) if name in faults and user.get(key) else key] = _spell(name, value)
    return user


def to_json(document: Document, names: FieldNames = DEFAULT_NAMES) -> bytes:
    """`to_dict` as one line of JSON, without its line end."""
    record = to_dict(document, names)
    # orjson is fast, but cannot write every value that a user's field or script may hold: big integers, NaN.
    for key in user_fields(document).keys() | (record.keys() & {"fields", "metadata", "snapshot"}):
        record[key] = orjson.Fragment(_dump(record[key]))
    try:
        return orjson.dumps(record)
    except TypeError:
        return _dump(to_dict(document, names))


def user_fields(document: Document) -> Record:
    fields = json_value(document.user_fields) if document.user_fields else {}
    return fields if isinstance(fields, dict) else {"user_fields": fields}


def input_name(name: str, names: FieldNames) -> str:
    """The JSON key of the input field `name`."""
    return {"url": names.url, "content": names.content, "content_bytes": "content_base64"}.get(name, name)


def output_name(name: str, taken: Mapping[str, Any]) -> str:
    """The key for our field `name` beside the user's keys."""
    while name in taken:
        name = PREFIX + name
    return name


def our_keys(record: Mapping[str, Any]) -> dict[str, str]:
    """For a record that we wrote, the key of each of our output fields in it; for any other, nothing."""
    written = record.get(WRITTEN)
    if not isinstance(written, list | tuple):
        return {}
    keys = {str(key).rpartition(PREFIX)[2]: key for key in written}
    return keys if keys.keys() <= OUTPUTS.keys() else {}


def _dump(value: Any) -> bytes:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=_stand_in, skipkeys=True)
    return text.encode(errors="backslashreplace")  # which spells a lone surrogate as JSON does


def _stand_in(value: Any) -> Any:
    if isinstance(value, bytes):
        return b64encode(value).decode()
    if hasattr(value, "isoformat"):
        return value.isoformat()
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _take_outputs(record: Mapping[str, Any], document: Document, typed: bool) -> Record:
    """Moves our earlier output into the document, and returns the rest."""
    user = dict(record)
    keys = our_keys(record)
    if keys:
        del user[WRITTEN]
    for name, key in keys.items():
        try:
            set_plain(document, name, user.get(key), typed=typed)
        except (TypeError, ValueError):  # changed since into something of the user's
            document.ClearField(name)
        else:
            user.pop(key, None)
    return user


def _spell(name: str, value: Any) -> Any:
    return b64encode(value).decode() if name == "content_bytes" else value


def _read_inputs(record: Mapping[str, Any], names: FieldNames) -> tuple[Record, dict[str, str]]:
    """The input fields by their protobuf names, and why any could not be read."""
    folded = {str(key).strip().lower().replace("-", "_"): value for key, value in record.items()}
    inputs: Record = {}
    faults: dict[str, str] = {}
    for name, read in _READERS.items():
        key = input_name(name, names)
        value = record[key] if key in record else folded.get(key.lower())
        is_null = value is None or (isinstance(value, float) and isnan(value))  # as pandas spells it
        if is_null or (name != "content" and isinstance(value, str) and not value.strip()):
            continue
        try:
            if name == "content" and isinstance(value, _BYTES):
                inputs["content_bytes"] = bytes(value)
            elif (found := read(value)) or name == "content":
                inputs[name] = found
        except ValueError as error:
            faults[name] = str(error)
    if isinstance(record.get("content_bytes"), _BYTES):  # a table's column
        inputs["content_bytes"] = bytes(record["content_bytes"])
    if "content_bytes" in inputs:  # the original bytes say more than text made from them
        inputs.pop("content", None)
    if "url" not in inputs:
        faults.setdefault("url", "it is missing or empty")
    return inputs, faults


def _restore(user: Record, original: Mapping[str, Any], names: FieldNames) -> Record:
    """The user's part of `original`, with any changes that filters made to the user's fields."""
    keys = our_keys(original)
    restored = {key: value for key, value in original.items() if not keys or key != WRITTEN}
    for key in set(keys.values()) - user.keys():
        restored.pop(key, None)
    before = user_fields(from_dict(restored, names))
    for key in before.keys() - user.keys():
        restored.pop(key, None)
    return restored | {
        key: value for key, value in user.items() if key not in before or _dump(value) != _dump(before[key])
    }
