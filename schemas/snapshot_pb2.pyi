from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Snapshot(_message.Message):
    __slots__ = ("frames", "observations", "cookies", "movies", "script_values", "noscript", "sheet_links")
    class ScriptValuesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    FRAMES_FIELD_NUMBER: _ClassVar[int]
    OBSERVATIONS_FIELD_NUMBER: _ClassVar[int]
    COOKIES_FIELD_NUMBER: _ClassVar[int]
    MOVIES_FIELD_NUMBER: _ClassVar[int]
    SCRIPT_VALUES_FIELD_NUMBER: _ClassVar[int]
    NOSCRIPT_FIELD_NUMBER: _ClassVar[int]
    SHEET_LINKS_FIELD_NUMBER: _ClassVar[int]
    frames: _containers.RepeatedCompositeFieldContainer[Frame]
    observations: _containers.RepeatedCompositeFieldContainer[Observation]
    cookies: _containers.RepeatedCompositeFieldContainer[Cookie]
    movies: _containers.RepeatedCompositeFieldContainer[EmbeddedMovie]
    script_values: _containers.ScalarMap[str, str]
    noscript: bool
    sheet_links: _containers.RepeatedCompositeFieldContainer[Observation]
    def __init__(self, frames: _Optional[_Iterable[_Union[Frame, _Mapping]]] = ..., observations: _Optional[_Iterable[_Union[Observation, _Mapping]]] = ..., cookies: _Optional[_Iterable[_Union[Cookie, _Mapping]]] = ..., movies: _Optional[_Iterable[_Union[EmbeddedMovie, _Mapping]]] = ..., script_values: _Optional[_Mapping[str, str]] = ..., noscript: bool = ..., sheet_links: _Optional[_Iterable[_Union[Observation, _Mapping]]] = ...) -> None: ...

class Frame(_message.Message):
    __slots__ = ("url", "base_url", "html", "encoding", "served_html")
    URL_FIELD_NUMBER: _ClassVar[int]
    BASE_URL_FIELD_NUMBER: _ClassVar[int]
    HTML_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    SERVED_HTML_FIELD_NUMBER: _ClassVar[int]
    url: str
    base_url: str
    html: str
    encoding: str
    served_html: str
    def __init__(self, url: _Optional[str] = ..., base_url: _Optional[str] = ..., html: _Optional[str] = ..., encoding: _Optional[str] = ..., served_html: _Optional[str] = ...) -> None: ...

class Observation(_message.Message):
    __slots__ = ("url", "kind", "method", "cause", "frame", "text")
    URL_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    CAUSE_FIELD_NUMBER: _ClassVar[int]
    FRAME_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    url: str
    kind: str
    method: str
    cause: str
    frame: str
    text: str
    def __init__(self, url: _Optional[str] = ..., kind: _Optional[str] = ..., method: _Optional[str] = ..., cause: _Optional[str] = ..., frame: _Optional[str] = ..., text: _Optional[str] = ...) -> None: ...

class Cookie(_message.Message):
    __slots__ = ("name", "value", "domain", "path", "expires", "secure", "http_only", "same_site", "host_only", "origin")
    NAME_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    DOMAIN_FIELD_NUMBER: _ClassVar[int]
    PATH_FIELD_NUMBER: _ClassVar[int]
    EXPIRES_FIELD_NUMBER: _ClassVar[int]
    SECURE_FIELD_NUMBER: _ClassVar[int]
    HTTP_ONLY_FIELD_NUMBER: _ClassVar[int]
    SAME_SITE_FIELD_NUMBER: _ClassVar[int]
    HOST_ONLY_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    name: str
    value: str
    domain: str
    path: str
    expires: str
    secure: bool
    http_only: bool
    same_site: str
    host_only: bool
    origin: str
    def __init__(self, name: _Optional[str] = ..., value: _Optional[str] = ..., domain: _Optional[str] = ..., path: _Optional[str] = ..., expires: _Optional[str] = ..., secure: bool = ..., http_only: bool = ..., same_site: _Optional[str] = ..., host_only: bool = ..., origin: _Optional[str] = ...) -> None: ...

class EmbeddedMovie(_message.Message):
    __slots__ = ("url", "base_url", "flash_vars", "content")
    URL_FIELD_NUMBER: _ClassVar[int]
    BASE_URL_FIELD_NUMBER: _ClassVar[int]
    FLASH_VARS_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    url: str
    base_url: str
    flash_vars: str
    content: bytes
    def __init__(self, url: _Optional[str] = ..., base_url: _Optional[str] = ..., flash_vars: _Optional[str] = ..., content: _Optional[bytes] = ...) -> None: ...
