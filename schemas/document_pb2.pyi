from docproc_browser.schemas import flash_pb2 as _flash_pb2
from docproc_browser.schemas import snapshot_pb2 as _snapshot_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Status(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    STATUS_UNSPECIFIED: _ClassVar[Status]
    RENDERED: _ClassVar[Status]
    PARTIAL: _ClassVar[Status]
    FALLBACK: _ClassVar[Status]
    NOT_A_PAGE: _ClassVar[Status]
    UNREADABLE: _ClassVar[Status]
    FILTERED: _ClassVar[Status]
    FAILED: _ClassVar[Status]
STATUS_UNSPECIFIED: Status
RENDERED: Status
PARTIAL: Status
FALLBACK: Status
NOT_A_PAGE: Status
UNREADABLE: Status
FILTERED: Status
FAILED: Status

class Document(_message.Message):
    __slots__ = ("url", "content", "content_bytes", "content_type", "headers", "fetch_time", "http_status", "user_fields", "source", "schema_version", "status", "title", "text", "links", "cookies", "checksum", "flash", "movies", "text_parts", "rendered_html", "metadata", "main_content", "fields", "diagnostics", "snapshot", "fingerprint")
    class FieldsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    URL_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    CONTENT_BYTES_FIELD_NUMBER: _ClassVar[int]
    CONTENT_TYPE_FIELD_NUMBER: _ClassVar[int]
    HEADERS_FIELD_NUMBER: _ClassVar[int]
    FETCH_TIME_FIELD_NUMBER: _ClassVar[int]
    HTTP_STATUS_FIELD_NUMBER: _ClassVar[int]
    USER_FIELDS_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    SCHEMA_VERSION_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    LINKS_FIELD_NUMBER: _ClassVar[int]
    COOKIES_FIELD_NUMBER: _ClassVar[int]
    CHECKSUM_FIELD_NUMBER: _ClassVar[int]
    FLASH_FIELD_NUMBER: _ClassVar[int]
    MOVIES_FIELD_NUMBER: _ClassVar[int]
    TEXT_PARTS_FIELD_NUMBER: _ClassVar[int]
    RENDERED_HTML_FIELD_NUMBER: _ClassVar[int]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    MAIN_CONTENT_FIELD_NUMBER: _ClassVar[int]
    FIELDS_FIELD_NUMBER: _ClassVar[int]
    DIAGNOSTICS_FIELD_NUMBER: _ClassVar[int]
    SNAPSHOT_FIELD_NUMBER: _ClassVar[int]
    FINGERPRINT_FIELD_NUMBER: _ClassVar[int]
    url: str
    content: str
    content_bytes: bytes
    content_type: str
    headers: _containers.RepeatedCompositeFieldContainer[Header]
    fetch_time: str
    http_status: int
    user_fields: str
    source: Source
    schema_version: int
    status: Status
    title: str
    text: str
    links: _containers.RepeatedCompositeFieldContainer[Link]
    cookies: _containers.RepeatedCompositeFieldContainer[_snapshot_pb2.Cookie]
    checksum: str
    flash: _flash_pb2.Flash
    movies: _containers.RepeatedCompositeFieldContainer[_flash_pb2.Flash]
    text_parts: _containers.RepeatedCompositeFieldContainer[TextPart]
    rendered_html: str
    metadata: Metadata
    main_content: str
    fields: _containers.ScalarMap[str, str]
    diagnostics: Diagnostics
    snapshot: _snapshot_pb2.Snapshot
    fingerprint: Fingerprint
    def __init__(self, url: _Optional[str] = ..., content: _Optional[str] = ..., content_bytes: _Optional[bytes] = ..., content_type: _Optional[str] = ..., headers: _Optional[_Iterable[_Union[Header, _Mapping]]] = ..., fetch_time: _Optional[str] = ..., http_status: _Optional[int] = ..., user_fields: _Optional[str] = ..., source: _Optional[_Union[Source, _Mapping]] = ..., schema_version: _Optional[int] = ..., status: _Optional[_Union[Status, str]] = ..., title: _Optional[str] = ..., text: _Optional[str] = ..., links: _Optional[_Iterable[_Union[Link, _Mapping]]] = ..., cookies: _Optional[_Iterable[_Union[_snapshot_pb2.Cookie, _Mapping]]] = ..., checksum: _Optional[str] = ..., flash: _Optional[_Union[_flash_pb2.Flash, _Mapping]] = ..., movies: _Optional[_Iterable[_Union[_flash_pb2.Flash, _Mapping]]] = ..., text_parts: _Optional[_Iterable[_Union[TextPart, _Mapping]]] = ..., rendered_html: _Optional[str] = ..., metadata: _Optional[_Union[Metadata, _Mapping]] = ..., main_content: _Optional[str] = ..., fields: _Optional[_Mapping[str, str]] = ..., diagnostics: _Optional[_Union[Diagnostics, _Mapping]] = ..., snapshot: _Optional[_Union[_snapshot_pb2.Snapshot, _Mapping]] = ..., fingerprint: _Optional[_Union[Fingerprint, _Mapping]] = ...) -> None: ...

class Header(_message.Message):
    __slots__ = ("name", "value")
    NAME_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    name: str
    value: str
    def __init__(self, name: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...

class Source(_message.Message):
    __slots__ = ("file", "offset", "line", "folder")
    FILE_FIELD_NUMBER: _ClassVar[int]
    OFFSET_FIELD_NUMBER: _ClassVar[int]
    LINE_FIELD_NUMBER: _ClassVar[int]
    FOLDER_FIELD_NUMBER: _ClassVar[int]
    file: str
    offset: int
    line: int
    folder: str
    def __init__(self, file: _Optional[str] = ..., offset: _Optional[int] = ..., line: _Optional[int] = ..., folder: _Optional[str] = ...) -> None: ...

class Link(_message.Message):
    __slots__ = ("url", "text", "rel", "kind", "resource", "origin", "method", "cause", "frame")
    URL_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    REL_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    RESOURCE_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    FRAME_FIELD_NUMBER: _ClassVar[int]
    url: str
    text: str
    rel: str
    kind: str
    resource: bool
    origin: str
    method: str
    cause: str
    frame: str
    def __init__(self, url: _Optional[str] = ..., text: _Optional[str] = ..., rel: _Optional[str] = ..., kind: _Optional[str] = ..., resource: bool = ..., origin: _Optional[str] = ..., method: _Optional[str] = ..., cause: _Optional[str] = ..., frame: _Optional[str] = ...) -> None: ...

class TextPart(_message.Message):
    __slots__ = ("url", "start", "end")
    URL_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    url: str
    start: int
    end: int
    def __init__(self, url: _Optional[str] = ..., start: _Optional[int] = ..., end: _Optional[int] = ...) -> None: ...

class Metadata(_message.Message):
    __slots__ = ("description", "language", "canonical", "robots", "open_graph", "json_ld")
    class OpenGraphEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    CANONICAL_FIELD_NUMBER: _ClassVar[int]
    ROBOTS_FIELD_NUMBER: _ClassVar[int]
    OPEN_GRAPH_FIELD_NUMBER: _ClassVar[int]
    JSON_LD_FIELD_NUMBER: _ClassVar[int]
    description: str
    language: str
    canonical: str
    robots: _containers.RepeatedScalarFieldContainer[str]
    open_graph: _containers.ScalarMap[str, str]
    json_ld: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, description: _Optional[str] = ..., language: _Optional[str] = ..., canonical: _Optional[str] = ..., robots: _Optional[_Iterable[str]] = ..., open_graph: _Optional[_Mapping[str, str]] = ..., json_ld: _Optional[_Iterable[str]] = ...) -> None: ...

class Diagnostics(_message.Message):
    __slots__ = ("problems", "script_errors", "missing_dependencies", "missing_apis", "text_gained", "links_gained", "elapsed_ms")
    PROBLEMS_FIELD_NUMBER: _ClassVar[int]
    SCRIPT_ERRORS_FIELD_NUMBER: _ClassVar[int]
    MISSING_DEPENDENCIES_FIELD_NUMBER: _ClassVar[int]
    MISSING_APIS_FIELD_NUMBER: _ClassVar[int]
    TEXT_GAINED_FIELD_NUMBER: _ClassVar[int]
    LINKS_GAINED_FIELD_NUMBER: _ClassVar[int]
    ELAPSED_MS_FIELD_NUMBER: _ClassVar[int]
    problems: _containers.RepeatedCompositeFieldContainer[Problem]
    script_errors: _containers.RepeatedCompositeFieldContainer[ScriptError]
    missing_dependencies: _containers.RepeatedCompositeFieldContainer[MissingDependency]
    missing_apis: _containers.RepeatedScalarFieldContainer[str]
    text_gained: int
    links_gained: int
    elapsed_ms: float
    def __init__(self, problems: _Optional[_Iterable[_Union[Problem, _Mapping]]] = ..., script_errors: _Optional[_Iterable[_Union[ScriptError, _Mapping]]] = ..., missing_dependencies: _Optional[_Iterable[_Union[MissingDependency, _Mapping]]] = ..., missing_apis: _Optional[_Iterable[str]] = ..., text_gained: _Optional[int] = ..., links_gained: _Optional[int] = ..., elapsed_ms: _Optional[float] = ...) -> None: ...

class Problem(_message.Message):
    __slots__ = ("code", "message")
    CODE_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    code: str
    message: str
    def __init__(self, code: _Optional[str] = ..., message: _Optional[str] = ...) -> None: ...

class ScriptError(_message.Message):
    __slots__ = ("message", "source", "line")
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    LINE_FIELD_NUMBER: _ClassVar[int]
    message: str
    source: str
    line: int
    def __init__(self, message: _Optional[str] = ..., source: _Optional[str] = ..., line: _Optional[int] = ...) -> None: ...

class MissingDependency(_message.Message):
    __slots__ = ("url", "reason")
    URL_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    url: str
    reason: str
    def __init__(self, url: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class Fingerprint(_message.Message):
    __slots__ = ("content", "rendering", "extraction", "engine", "declined", "archives")
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    RENDERING_FIELD_NUMBER: _ClassVar[int]
    EXTRACTION_FIELD_NUMBER: _ClassVar[int]
    ENGINE_FIELD_NUMBER: _ClassVar[int]
    DECLINED_FIELD_NUMBER: _ClassVar[int]
    ARCHIVES_FIELD_NUMBER: _ClassVar[int]
    content: str
    rendering: str
    extraction: str
    engine: str
    declined: str
    archives: str
    def __init__(self, content: _Optional[str] = ..., rendering: _Optional[str] = ..., extraction: _Optional[str] = ..., engine: _Optional[str] = ..., declined: _Optional[str] = ..., archives: _Optional[str] = ...) -> None: ...
