"""Protobuf messages as plain Python values, and back. Several times faster than json_format."""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from docproc_browser.schemas import Link

Convert = Callable[[Any], Any]

MAX_DEPTH = 200  # of JSON, well within what Python can read, write and pickle

# Strings that hold JSON are the value itself in a JSON record.
_HOLD_JSON = {"Document.fields", "Metadata.json_ld", "Snapshot.script_values"}


def to_plain(field: FieldDescriptor, value: Any, *, typed: bool = False) -> Any:
    """A field's value for JSON or, if `typed`, for a table, where bytes and JSON strings stay as they are."""
    return _encoder(field, typed)(value)


def set_plain(message: Message, name: str, value: Any, *, typed: bool = False) -> None:
    """The reverse of `to_plain`. Raises TypeError or ValueError for a value of the wrong shape."""
    field: Any = message.DESCRIPTOR.fields_by_name.get(name)
    if value is None or field is None:  # a later version's fields are skipped
        return
    target = getattr(message, name)
    if is_map(field):
        target.update({key: _scalar(field, item, typed) for key, item in dict(value).items()})
    elif is_repeated(field):
        if not isinstance(value, list | tuple):
            raise TypeError(f"{name} is not a list")
        for item in value:
            if field.message_type:
                _fill(target.add(), item, typed)
            else:
                target.append(_scalar(field, item, typed))
    elif field.message_type:
        _fill(target, value, typed)
    else:
        setattr(message, name, _scalar(field, value, typed))


def json_value(text: str) -> Any:
    """Pages and users' code fill these strings, so one that is not JSON, or is too deep to write, stays text."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return text
    return text if text.count("[") + text.count("{") > MAX_DEPTH and too_deep(value) else value


def too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        containers = {id(each): each for each in level if isinstance(each, dict | list | tuple)}
        if not containers:
            return False
        level = [item for each in containers.values() for item in (each.values() if isinstance(each, dict) else each)]
    return True


def is_map(field: FieldDescriptor) -> bool:
    return bool(field.message_type and field.message_type.GetOptions().map_entry)


def is_repeated(field: Any) -> bool:
    # protobuf 6 added is_repeated, and 7 removed label.
    return bool(field.is_repeated if hasattr(field, "is_repeated") else field.label == field.LABEL_REPEATED)


def _fill(message: Message, values: Any, typed: bool) -> None:
    if not isinstance(values, Mapping):
        raise TypeError(f"a {message.DESCRIPTOR.name} is not an object")
    message.SetInParent()
    for name, value in values.items():
        set_plain(message, name, value, typed=typed)


@cache
def _holds_json(field: FieldDescriptor) -> bool:
    return field.full_name.partition(".")[2] in _HOLD_JSON


def _scalar(field: FieldDescriptor, value: Any, typed: bool) -> Any:
    if field.enum_type:
        known = field.enum_type.values_by_name.get(str(value).upper())
        if known is None:
            raise ValueError(f"{value!r} is not a {field.name}")
        return known.number
    if typed:
        return value
    if field.type == field.TYPE_BYTES:
        return b64decode(value)
    return json.dumps(value, ensure_ascii=False) if _holds_json(field) else value


@cache
def _encoder(field: FieldDescriptor, typed: bool) -> Convert:
    if field.message_type is Link.DESCRIPTOR:
        return _links
    one = _item_encoder(field, typed)
    if is_map(field):  # sorted, because a map's own order differs between processes
        return lambda values: {key: one(values[key]) for key in sorted(values)}
    if is_repeated(field):
        return lambda values: [one(value) for value in values]
    return one


def _item_encoder(field: FieldDescriptor, typed: bool) -> Convert:
    if _holds_json(field) and not typed:
        return json_value
    if field.enum_type:
        names = {value.number: value.name.lower() for value in field.enum_type.values}
        return names.get
    if field.message_type and not is_map(field):
        return _message_encoder(field.message_type.fields, typed)
    if field.type == field.TYPE_BYTES and not typed:
        return lambda data: b64encode(data).decode()
    if field.type == field.TYPE_FLOAT:
        return lambda number: float(f"{number:.7g}")
    return lambda value: value


def _message_encoder(fields: Iterable[FieldDescriptor], typed: bool) -> Convert:
    """Writes every field, empty or not, so that readers need no defaults; but no part that is absent."""
    plan = [(field.name, field.has_presence, _encoder(field, typed)) for field in fields]
    return lambda message: {
        name: encode(getattr(message, name))
        for name, optional, encode in plan
        if not optional or message.HasField(name)
    }


def _links(links: Iterable[Link]) -> list[dict[str, Any]]:
    # Spelled out because a record has hundreds of them.
    return [
        {
            "url": link.url,
            "text": link.text,
            "rel": link.rel,
            "kind": link.kind,
            "resource": link.resource,
            "origin": link.origin,
            "method": link.method,
            "cause": link.cause,
            "frame": link.frame,
        }
        for link in links
    ]
