"""Finds the input files, tells their formats, indexes them for replay and cuts them into splits."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from glob import has_magic
from typing import Any, NamedTuple

from docproc_browser.archives.building import build_index
from docproc_browser.config.names import unknown
from docproc_browser.errors import UserError
from docproc_browser.pipelines.arguments import INPUT_FORMATS
from docproc_browser.pipelines.formats import dumps, protobuf
from docproc_browser.pipelines.formats.archive import archive_splits
from docproc_browser.pipelines.formats.compression import DATA_ERRORS, open_decompressed
from docproc_browser.pipelines.formats.framed import framed_splits
from docproc_browser.pipelines.formats.media import may_be_loaded
from docproc_browser.pipelines.formats.saved import DEPENDENCY_TYPES, DOCUMENT_TYPES, SavedSplit, extension, saved_file
from docproc_browser.pipelines.formats.splits import Cut, Split
from docproc_browser.pipelines.storage import BOOKKEEPING, locate, url_of
from docproc_browser.record.classify import declared_type
from docproc_browser.record.dicts import DEFAULT_NAMES, FieldNames
from docproc_browser.resources.messages import essence
from docproc_browser.schemas import Document

_BY_EXTENSION = {
    **dict.fromkeys(("warc", "arc", "wacz"), "archive"),
    **dict.fromkeys(("jsonl", "ndjson", "jsonlines"), "jsonl"),
    **dict.fromkeys(("parquet", "pq"), "parquet"),
    **dict.fromkeys(("pb", "binpb", "protobuf"), "protobuf"),
    **dict.fromkeys(DOCUMENT_TYPES, "saved"),
}
_BY_START = {
    rb"\s*(WARC/|filedesc:)|PK\x03\x04": "archive",
    rb"PAR1": "parquet",
    rb"(\xef\xbb\xbf)?\s*[{[]|\xff\xfe[{[]": "jsonl",
    rb"(\xef\xbb\xbf)?\s*<|\xff\xfe<|[FCZ]WS": "saved",
}
_DEPENDENCY = "dependency"  # a saved file that is no document
_VERSION_KEYS = ("mtime", "ETag", "etag", "generation", "LastModified", "last_modified")


@dataclass(frozen=True)
class Reading:
    format: str | None = None
    names: FieldNames = DEFAULT_NAMES
    base_url: str | None = None
    all_records: bool = False

    def __post_init__(self) -> None:
        if self.format not in (None, *INPUT_FORMATS):
            raise UserError(unknown("input format", str(self.format), INPUT_FORMATS))
        if self.base_url and not re.match(r"https?://[^/]", self.base_url, re.IGNORECASE):
            raise UserError(f"the base URL {self.base_url!r} must start with http:// or https:// and a host")


class InputFile(NamedTuple):
    url: str
    format: str
    size: int
    version: str  # changes with the file
    folder: str  # the one that the user named


class Plan(NamedTuple):
    splits: list[Split]
    replay_index: str  # its URL


def find_inputs(patterns: Iterable[str], reading: Reading, skip: Sequence[str] = ()) -> list[InputFile]:
    """Each file once, in order. In folders and globs, whatever is below one of the folders `skip` is left out."""
    found: dict[str, InputFile] = {}
    for pattern in patterns:
        files = list(_expand(pattern, reading, tuple(f"{folder}/" for folder in skip)))
        if not files:
            raise UserError(f"{pattern}: it holds no archive, JSON Lines, Parquet, protobuf, HTML or SWF file")
        for file in files:
            found.setdefault(file.url, file)
    return list(found.values())


def plan(
    inputs: Sequence[InputFile],
    reading: Reading,
    cut: Cut,
    dependencies: Sequence[InputFile] = (),
    index_folder: str | None = None,
) -> Plan:
    """Cuts `inputs` into about `cut.parts` splits. Pages find what they load in `inputs` and `dependencies`."""
    total_size = sum(file.size for file in inputs if file.format != _DEPENDENCY) or 1

    def share(size: int) -> Cut:
        return Cut(max(round(cut.parts * size / total_size), 1), cut.least)

    files = [*dict.fromkeys([*inputs, *dependencies])]
    splits = {file: record_splits(file, reading, share(file.size)) for file in files}
    others = {file.url: partial(_loadable, splits[file]) for file in files if file.format != "archive"}
    archives = [file.url for file in files if file.format == "archive"]
    index = build_index(archives, index_folder, others, [file.url for file in inputs])

    planned: list[Split] = []
    for file in inputs:
        if file.format == "archive":
            planned += archive_splits(file.url, index, reading.all_records, share(file.size))
        elif file.format not in ("saved", _DEPENDENCY):
            planned += splits[file]
    saved = [file for file in inputs if file.format == "saved" or (file.format == _DEPENDENCY and reading.all_records)]
    sizes = [file.size for file in saved]
    for span in share(sum(sizes)).ranges(sizes, len(saved)):
        planned.append(_saved_split(saved[span.start : span.stop], reading))
    return Plan(planned, index)


def _saved_split(files: Iterable[InputFile], reading: Reading) -> SavedSplit:
    return SavedSplit(tuple(saved_file(file.url, file.folder, reading.base_url) for file in files))


def record_splits(file: InputFile, reading: Reading, cut: Cut) -> Sequence[Split]:
    """Those of an archive need the index first."""
    match file.format:
        case "jsonl":
            return framed_splits(file.url, dumps.FRAMING, reading.names, cut)
        case "protobuf":
            return framed_splits(file.url, protobuf.FRAMING, reading.names, cut)
        case "parquet":
            from docproc_browser.pipelines.formats.parquet import parquet_splits

            return parquet_splits(file.url, reading.names, cut)
        case "archive":
            return []
    return [_saved_split([file], reading)]


def _loadable(splits: Iterable[Split]) -> Iterator[Document]:
    for split in splits:
        for document in split.documents():
            if not (media_type := essence(declared_type(document))):
                media_type = DEPENDENCY_TYPES.get(extension(document.url.partition("?")[0]), "text/html")
                document.content_type = media_type
            if may_be_loaded(media_type):
                yield document


def _expand(pattern: str, reading: Reading, skip: tuple[str, ...]) -> Iterator[InputFile]:
    filesystem, path = locate(pattern)
    filesystem.invalidate_cache()
    if filesystem.isfile(path):
        url = url_of(filesystem, path)
        file = _describe(url, _format(url, reading, named=True), filesystem.info(path), url.rpartition("/")[0])
        if file.format == "saved" and not reading.base_url and url.startswith(("http:", "https:")):
            hint = 'list it in JSON Lines as {"url": ...} and add --network, or use inspect'
            raise UserError(f"{pattern} is a web page, not a file of records: {hint}")
        yield file
        if file.format == "saved":  # browsers save what a page loads in a folder beside it
            beside = filesystem.find(f"{path.rpartition('.')[0]}_files", detail=True)
            for name, about in sorted(beside.items()):
                if extension(name) in DEPENDENCY_TYPES | DOCUMENT_TYPES:
                    yield _describe(url_of(filesystem, name), _DEPENDENCY, about, file.folder)
        return
    if filesystem.isdir(path):
        root, matches, entries = path, {}, filesystem.find(path, detail=True)
    elif has_magic(path) and (matches := filesystem.glob(path, detail=True)):
        root, entries = re.split(r"/[^/]*[*?[]", path)[0], dict(matches)
        for name, about in matches.items():
            if about["type"] == "directory":
                entries |= filesystem.find(name, detail=True)
    else:
        raise UserError(f"{pattern}: no such file or folder")
    for name, about in sorted(entries.items()):
        url, below = url_of(filesystem, name), name.removeprefix(root)
        hidden = "/." in below or f"/{BOOKKEEPING}/" in below or below.endswith("/_SUCCESS")
        wanted = about["type"] != "directory" and not hidden and not url.startswith(skip)
        if wanted and (found := _format(url, reading, named=False, matched=name in matches)):
            yield _describe(url, found, about, url_of(filesystem, root))


def _describe(url: str, kind: str, about: dict[str, Any], folder: str) -> InputFile:
    version = json.dumps([about[key] for key in _VERSION_KEYS if key in about], default=str)
    return InputFile(url, kind, about["size"] or 0, version, folder)


def _format(url: str, reading: Reading, *, named: bool, matched: bool = False) -> str:
    """A file that the user `named` must be readable. Of a folder's files, those of unknown kinds give ""."""
    suffix = extension(url)
    if reading.format and (named or reading.format != "saved" or suffix not in DEPENDENCY_TYPES):
        return reading.format
    if suffix in _BY_EXTENSION:
        return _BY_EXTENSION[suffix]
    if suffix in DEPENDENCY_TYPES and not named and not (matched and suffix == "json"):
        return _DEPENDENCY
    if not named and not matched:
        return ""
    try:
        with open_decompressed(url) as stream:
            start = stream.read(256)
    except DATA_ERRORS as error:
        raise UserError(f"{url}: {error}") from error
    found = next((name for pattern, name in _BY_START.items() if re.match(pattern, start)), "")
    if named and not found:
        raise UserError(f"{url}: cannot tell its format; give --input-format, one of {', '.join(INPUT_FORMATS)}")
    return found
