from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Flash(_message.Message):
    __slots__ = ("version", "compression", "width", "height", "frame_rate", "frame_count", "url", "background", "actionscript_version", "attributes", "product", "xmp", "scenes", "frame_labels", "symbols", "fonts", "javascript")
    VERSION_FIELD_NUMBER: _ClassVar[int]
    COMPRESSION_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    FRAME_RATE_FIELD_NUMBER: _ClassVar[int]
    FRAME_COUNT_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    BACKGROUND_FIELD_NUMBER: _ClassVar[int]
    ACTIONSCRIPT_VERSION_FIELD_NUMBER: _ClassVar[int]
    ATTRIBUTES_FIELD_NUMBER: _ClassVar[int]
    PRODUCT_FIELD_NUMBER: _ClassVar[int]
    XMP_FIELD_NUMBER: _ClassVar[int]
    SCENES_FIELD_NUMBER: _ClassVar[int]
    FRAME_LABELS_FIELD_NUMBER: _ClassVar[int]
    SYMBOLS_FIELD_NUMBER: _ClassVar[int]
    FONTS_FIELD_NUMBER: _ClassVar[int]
    JAVASCRIPT_FIELD_NUMBER: _ClassVar[int]
    version: int
    compression: str
    width: float
    height: float
    frame_rate: float
    frame_count: int
    url: str
    background: str
    actionscript_version: int
    attributes: _containers.RepeatedScalarFieldContainer[str]
    product: FlashProduct
    xmp: FlashXmp
    scenes: _containers.RepeatedScalarFieldContainer[str]
    frame_labels: _containers.RepeatedScalarFieldContainer[str]
    symbols: _containers.RepeatedScalarFieldContainer[str]
    fonts: _containers.RepeatedScalarFieldContainer[str]
    javascript: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, version: _Optional[int] = ..., compression: _Optional[str] = ..., width: _Optional[float] = ..., height: _Optional[float] = ..., frame_rate: _Optional[float] = ..., frame_count: _Optional[int] = ..., url: _Optional[str] = ..., background: _Optional[str] = ..., actionscript_version: _Optional[int] = ..., attributes: _Optional[_Iterable[str]] = ..., product: _Optional[_Union[FlashProduct, _Mapping]] = ..., xmp: _Optional[_Union[FlashXmp, _Mapping]] = ..., scenes: _Optional[_Iterable[str]] = ..., frame_labels: _Optional[_Iterable[str]] = ..., symbols: _Optional[_Iterable[str]] = ..., fonts: _Optional[_Iterable[str]] = ..., javascript: _Optional[_Iterable[str]] = ...) -> None: ...

class FlashProduct(_message.Message):
    __slots__ = ("name", "edition", "version", "compiled")
    NAME_FIELD_NUMBER: _ClassVar[int]
    EDITION_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    COMPILED_FIELD_NUMBER: _ClassVar[int]
    name: str
    edition: str
    version: str
    compiled: str
    def __init__(self, name: _Optional[str] = ..., edition: _Optional[str] = ..., version: _Optional[str] = ..., compiled: _Optional[str] = ...) -> None: ...

class FlashXmp(_message.Message):
    __slots__ = ("title", "description", "creator", "creator_tool", "created", "modified")
    TITLE_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    CREATOR_FIELD_NUMBER: _ClassVar[int]
    CREATOR_TOOL_FIELD_NUMBER: _ClassVar[int]
    CREATED_FIELD_NUMBER: _ClassVar[int]
    MODIFIED_FIELD_NUMBER: _ClassVar[int]
    title: str
    description: str
    creator: str
    creator_tool: str
    created: str
    modified: str
    def __init__(self, title: _Optional[str] = ..., description: _Optional[str] = ..., creator: _Optional[str] = ..., creator_tool: _Optional[str] = ..., created: _Optional[str] = ..., modified: _Optional[str] = ...) -> None: ...
