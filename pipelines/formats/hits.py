"""A search index's document as a record, whether from the live index or from a dump of it.

In an index all our output is one object, because a name that is free in one document may be mapped by another.
"""

from collections.abc import Mapping
from typing import Any

from docproc_browser.record.dicts import OUTPUTS, WRITTEN, FieldNames, Record, input_part, our_keys, output_name
from docproc_browser.record.plain import set_plain, to_plain
from docproc_browser.schemas import Document

FIELD = "docproc_browser"
KEY_FIELDS = ("_index", "_id", "_routing")  # where a record stands in an index


def input_of(hit: Mapping[str, Any], names: FieldNames) -> Record:
    """The hit's key and the user's fields."""
    source: Record = hit["_source"]
    # Older versions of elasticdump put the routing value under "fields".
    about = {**hit["fields"], **hit} if isinstance(hit.get("fields"), dict) else hit
    record: Record = {key: about[key] for key in KEY_FIELDS if about.get(key) is not None} | source
    if result_of(hit):
        del record[FIELD]
    for name in (names.url, names.content):
        if name not in record and (value := _at_path(source, name)) is not None:
            record[name] = value
    return record


def result_of(hit: Mapping[str, Any]) -> Record:
    """Our output fields in the hit."""
    result = hit["_source"].get(FIELD)
    is_ours = isinstance(result, dict) and "schema_version" in result
    return {name: value for name, value in result.items() if name in OUTPUTS} if is_ours else {}


def stored_result(hit: Mapping[str, Any]) -> Document | None:
    """Those fields alone, so that nothing about the input bears on them. None where they are absent or misshapen."""
    document = Document()
    try:
        for name, value in result_of(hit).items():
            set_plain(document, name, value)
    except (TypeError, ValueError):
        return None
    return document if document.schema_version else None


def record_of(hit: Mapping[str, Any], names: FieldNames) -> Record:
    """The hit as the JSON record that a file would hold."""
    record, result = input_of(hit, names), result_of(hit)
    if not result:
        return record
    if older := our_keys(record):  # from a file of ours that was loaded into the index as it was
        record = {key: value for key, value in record.items() if key != WRITTEN and key not in older.values()}
    outputs = {output_name(name, record): value for name, value in result.items()}
    return record | outputs | {WRITTEN: list(outputs)}


def source_of(document: Document, names: FieldNames) -> Record:
    """The reverse of `input_of`, without the key."""
    source = input_part(document, names)
    copies = [name for name in (names.url, names.content) if "." in name and _at_path(source, name) is not None]
    return {key: value for key, value in source.items() if key not in KEY_FIELDS and key not in copies}


def outputs_of(document: Document) -> Record:
    """The reverse of `result_of`."""
    return {field.name: to_plain(field, value) for field, value in document.ListFields() if field.name in OUTPUTS}


def _at_path(value: Any, path: str) -> Any:
    for name in path.split("."):
        value = value.get(name) if isinstance(value, dict) else None
    return value
