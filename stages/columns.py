"""The record as a table's row, for Beam Rows and Parquet: the user's columns, then every one of ours, typed."""

from collections.abc import Iterable, Mapping
from typing import Any

from google.protobuf.descriptor import FieldDescriptor

from docproc_browser.record.dicts import OUTPUTS, PREFIX, WRITTEN, FieldNames, Record, input_name, output_name
from docproc_browser.record.plain import to_plain
from docproc_browser.schemas import Document

_INPUTS = {name: field for name, field in Document.DESCRIPTOR.fields_by_name.items() if name not in OUTPUTS}
SCALARS: dict[int, type] = {  # any other is an int
    FieldDescriptor.TYPE_STRING: str,
    FieldDescriptor.TYPE_ENUM: str,
    FieldDescriptor.TYPE_BYTES: bytes,
    FieldDescriptor.TYPE_BOOL: bool,
    FieldDescriptor.TYPE_FLOAT: float,
    FieldDescriptor.TYPE_DOUBLE: float,
}


class Columns:
    """The layout of the output for an input with the columns `given`. With none, user_fields holds the user's."""

    def __init__(self, given: Iterable[str], names: FieldNames) -> None:
        columns = dict.fromkeys(given)
        earlier = _earlier_output(columns)
        self.user = [name for name in columns if name not in earlier]
        taken = dict.fromkeys(self.user)
        # The input fields are there too, for what is fetched.
        inputs = {
            name if name == "content_bytes" else input_name(name, names): field
            for name, field in _INPUTS.items()
            if name not in ("user_fields", "content") or not columns
        }
        self.outputs = {output_name(name, taken): field for name, field in OUTPUTS.items()}
        self.ours: dict[str, Any] = {key: inputs[key] for key in inputs if key not in taken} | self.outputs
        self.bodies = [key for key in (names.content, "content_base64") if key in taken]

    def values(self, document: Document, user: Mapping[str, Any]) -> Record:
        """Our columns' values, beside those of `user`."""
        values: Record = dict.fromkeys(self.ours)
        for key, field in self.ours.items():
            if not field.has_presence or document.HasField(field.name):
                values[key] = to_plain(field, getattr(document, field.name), typed=True)
        if "content_bytes" in values and any(user[key] is not None for key in self.bodies):
            values["content_bytes"] = None
        values[WRITTEN] = list(self.outputs)
        return values


def _earlier_output(columns: Mapping[str, None]) -> dict[str, None]:
    """A table that we wrote has each output field, under the first name that the user's columns left free."""
    if WRITTEN not in columns:
        return {}
    keys = [output_name(name, columns).removeprefix(PREFIX) for name in OUTPUTS if name in columns]
    return dict.fromkeys([*keys, WRITTEN])
