"""Saved HTML and SWF files, and the scripts and data beside them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import quote

from docproc_browser.pipelines.formats.compression import DATA_ERRORS, open_decompressed
from docproc_browser.pipelines.formats.splits import MAX_RECORD_BYTES, damaged
from docproc_browser.record.classify import FLASH, HTML, SVG, XHTML
from docproc_browser.schemas import Document

DOCUMENT_TYPES = {
    "html": HTML,
    "htm": HTML,
    "shtml": HTML,
    "xhtml": XHTML,
    "swf": FLASH,
}
DEPENDENCY_TYPES = {
    "js": "text/javascript",
    "mjs": "text/javascript",
    "download": "text/javascript",  # Chrome saves app.js as app.js.download
    "css": "text/css",
    "json": "application/json",
    "xml": "application/xml",
    "svg": SVG,
    "txt": "text/plain",
}

_COMPRESSED = re.compile(r"\.(gz|bz2|xz|zstd?)$", re.IGNORECASE)


class SavedFile(NamedTuple):
    file: str
    url: str
    folder: str  # its address, with the last slash

    def read(self) -> Document:
        # Protobuf cannot hold the name of a file that is not in the file system's encoding.
        name = self.file.encode(errors="backslashreplace").decode()
        try:
            with open_decompressed(self.file) as stream:
                content = stream.read(MAX_RECORD_BYTES + 1)
            if len(content) > MAX_RECORD_BYTES:
                raise OSError(f"the file is larger than {MAX_RECORD_BYTES >> 20} MB")
        except DATA_ERRORS as error:
            document = damaged(name, getattr(error, "strerror", None) or str(error))
            document.url = self.url
            return document
        media_type = (DOCUMENT_TYPES | DEPENDENCY_TYPES).get(extension(self.file), "")
        source = {"file": name, "folder": self.folder}
        return Document(url=self.url, content_bytes=content, content_type=media_type, source=source)


@dataclass(frozen=True)
class SavedSplit:
    files: tuple[SavedFile, ...]

    @property
    def count(self) -> int:
        return len(self.files)

    def documents(self) -> Iterator[Document]:
        return map(SavedFile.read, self.files)


def extension(name: str) -> str:
    """Without that of any compression."""
    return _COMPRESSED.sub("", name).rpartition("/")[2].rpartition(".")[2].lower()


def saved_file(file: str, folder: str, base_url: str | None) -> SavedFile:
    """Its address is below `base_url` as the file is below `folder`, or else a file: URL."""
    root = (base_url or f"file:///{_quoted(folder.split('://')[-1])}").removesuffix("/") + "/"
    return SavedFile(file, root + _quoted(_COMPRESSED.sub("", file).removeprefix(folder)), root)


def _quoted(path: str) -> str:
    """As a browser spells it, so that pages' relative addresses find the file."""
    return quote(path.lstrip("/"), safe="/~!$&'()*+,;=:@[]", errors="surrogateescape")
