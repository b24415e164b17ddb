"""A transform for each built-in extractor. Keyword arguments are those of Extract."""

from typing import Any

from docproc_browser.stages.transforms import Extract


class _BuiltIn(Extract):
    extractor: str

    def __init__(self, **options: Any) -> None:
        super().__init__(self.extractor, **options)

    def default_label(self) -> str:
        return type(self).__name__


class ExtractText(_BuiltIn):
    """Adds `title` and `text`."""

    extractor = "text"


class ExtractLinks(_BuiltIn):
    """Adds `links`."""

    extractor = "links"


class ExtractFlash(_BuiltIn):
    """Adds the text, links and properties of Flash files and embedded movies."""

    extractor = "flash"


class ExtractCookies(_BuiltIn):
    """Adds `cookies`."""

    extractor = "cookies"


class ExtractMetadata(_BuiltIn):
    """Adds `metadata`."""

    extractor = "metadata"


class ExtractHtml(_BuiltIn):
    """Adds `rendered_html`."""

    extractor = "html"


class ExtractMainContent(_BuiltIn):
    """Adds `main_content`."""

    extractor = "main_content"


class ExtractFields(_BuiltIn):
    """Adds to `fields`: each keyword argument is a field's name and its CSS selector or XPath."""

    extractor = "fields"


class ExtractScriptValues(_BuiltIn):
    """Adds to `fields` the values of the scripts that Render ran."""

    extractor = "script"


class Checksum(_BuiltIn):
    """Adds `checksum`."""

    extractor = "checksum"
