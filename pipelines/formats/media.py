"""Which parts of a crawl are documents, and which are there for pages to load."""

import re

# With no type, or one that says nothing, only the content can tell.
_DOCUMENT = re.compile(r"|text/html|application/(xhtml\+xml|octet-stream|unknown)|unk(nown/unknown)?|\*/\*|no-type")
_FLASH = re.compile(r"application/(x-shockwave-flash.*|vnd\.adobe\.flash[.-]movie|futuresplash|x-swf)")
_NEVER_LOADED = re.compile(r"(image|audio|video|font)/(?!svg).*|application/(pdf|zip|.*font.*)")


def may_be_document(media_type: str) -> bool:
    return bool(_DOCUMENT.fullmatch(media_type) or _FLASH.fullmatch(media_type))


def may_be_loaded(media_type: str) -> bool:
    return not _NEVER_LOADED.fullmatch(media_type)
