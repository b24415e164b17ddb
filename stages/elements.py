"""Takes Documents, dicts and Rows, and gives back the same kind."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from functools import lru_cache
from typing import Any, Optional

import apache_beam as beam
from apache_beam.typehints import row_type, schemas, typehints
from google.protobuf.descriptor import FieldDescriptor

from docproc_browser.errors import UserError
from docproc_browser.record.dicts import WRITTEN, FieldNames, from_dict, input_part, to_dict
from docproc_browser.record.plain import is_map, is_repeated
from docproc_browser.schemas import Document
from docproc_browser.stages.columns import SCALARS, Columns


def to_document(element: Any, names: FieldNames) -> Document:
    """Always a new one: fused stages share their elements."""
    if isinstance(element, Document):
        return deepcopy(element)
    if isinstance(element, Mapping):
        return from_dict(element, names)
    if not hasattr(element, "_asdict"):
        raise UserError(f"a record is a Document, a dict or a Row, not a {type(element).__name__}: {element!r:.80}")
    return from_dict(_without_rows(element), names, typed=True)


def like(element: Any, document: Document, names: FieldNames) -> Any:
    """`document` as the kind of record that `element` is."""
    if isinstance(element, Document):
        return document
    if isinstance(element, Mapping):
        return to_dict(document, names, element)
    given = element._asdict()
    columns = _columns(tuple(given), names)
    plain = {key: _without_rows(given[key]) for key in columns.user}
    after = input_part(document, names, plain)
    user = {key: given[key] if after.get(key) is plain[key] else after.get(key) for key in columns.user}
    ours = columns.values(document, given)
    return beam.Row(**user | ours | {key: _with_rows(field, ours[key]) for key, field in columns.ours.items()})


def output_type(input_type: Any, names: FieldNames) -> Any:
    """The type hint of what `like` gives."""
    if input_type is Document:
        return Document
    if isinstance(input_type, typehints.DictConstraint | typehints.MappingTypeConstraint) or input_type is dict:
        return dict[Any, Any]
    try:
        given = dict(schemas.named_fields_from_element_type(input_type))
    except (TypeError, ValueError):  # it has no schema
        return Any
    columns = _columns(tuple(given), names)
    fields = [(key, given[key]) for key in columns.user] + [(key, _hint(field)) for key, field in columns.ours.items()]
    return row_type.RowTypeConstraint.from_fields([*fields, (WRITTEN, Sequence[str])])


@lru_cache(maxsize=64)
def _columns(given: tuple[str, ...], names: FieldNames) -> Columns:
    return Columns(given, names)


def _hint(field: FieldDescriptor) -> Any:
    if is_map(field):
        return Mapping[str, str]
    item: Any = SCALARS.get(field.type, int)
    if field.message_type:
        item = row_type.RowTypeConstraint.from_fields([(part.name, _hint(part)) for part in field.message_type.fields])
    return Sequence[item] if is_repeated(field) else Optional[item]  # noqa: UP045 (a row type has no |)


def _with_rows(field: FieldDescriptor, value: Any) -> Any:
    if value is None or not field.message_type or is_map(field):
        return value
    parts = field.message_type.fields
    names = dict.fromkeys(part.name for part in parts)
    nested = [part for part in parts if part.message_type]

    def row(item: dict[str, Any]) -> beam.Row:
        return beam.Row(**names | item | {part.name: _with_rows(part, item.get(part.name)) for part in nested})

    return list(map(row, value)) if isinstance(value, list) else row(value)


def _without_rows(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {key: _without_rows(item) for key, item in value._asdict().items()}
    return list(map(_without_rows, value)) if isinstance(value, list) else value
