"""The record's protobuf messages."""

from docproc_browser.schemas.document_pb2 import (
    Diagnostics,
    Document,
    Fingerprint,
    Header,
    Link,
    Metadata,
    MissingDependency,
    Problem,
    ScriptError,
    Source,
    Status,
    TextPart,
)
from docproc_browser.schemas.flash_pb2 import Flash
from docproc_browser.schemas.snapshot_pb2 import Cookie, EmbeddedMovie, Frame, Observation, Snapshot

__all__ = [
    "Cookie",
    "Diagnostics",
    "Document",
    "EmbeddedMovie",
    "Fingerprint",
    "Flash",
    "Frame",
    "Header",
    "Link",
    "Metadata",
    "MissingDependency",
    "Observation",
    "Problem",
    "ScriptError",
    "Snapshot",
    "Source",
    "Status",
    "TextPart",
]
