"""The one object that holds every setting."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from docproc_browser.config.component import Component, components
from docproc_browser.config.files import load_text
from docproc_browser.config.schema import changed_fields, options_of
from docproc_browser.config.sections.extraction import ExtractionSettings
from docproc_browser.config.sections.filtering import FilterSettings
from docproc_browser.config.sections.flash import FlashSettings
from docproc_browser.config.sections.page import PageSettings
from docproc_browser.config.sections.resources import ResourceSettings
from docproc_browser.config.sections.scripts import BrowserSettings, InteractionSettings, JavaScriptSettings
from docproc_browser.config.sections.service import ClientSettings, ServerSettings
from docproc_browser.errors import UserError


@dataclass(frozen=True)
class Settings:
    """Checks its values and reads the files that they name, so that a pickled copy works on any worker."""

    browser: BrowserSettings = field(default_factory=BrowserSettings)
    javascript: JavaScriptSettings = field(default_factory=JavaScriptSettings)
    interaction: InteractionSettings = field(default_factory=InteractionSettings)
    resources: ResourceSettings = field(default_factory=ResourceSettings)
    flash: FlashSettings = field(default_factory=FlashSettings)
    page: PageSettings = field(default_factory=PageSettings)
    extraction: ExtractionSettings = field(default_factory=ExtractionSettings)
    server: ServerSettings = field(default_factory=ServerSettings)
    client: ClientSettings = field(default_factory=ClientSettings)
    filtering: FilterSettings = field(default_factory=FilterSettings)

    extractors: tuple[Component, ...] | None = None  # None is the default chain
    filters: tuple[Component, ...] = ()
    filter_order: Any = None  # a sort key for filters, or its import path; by default their weight
    files: Mapping[str, str] = field(default_factory=dict, repr=False, hash=False)  # the text of each named file

    def __post_init__(self) -> None:
        update = vars(self).update  # the fields are frozen
        update(self._in_declared_types(), filters=components(self.filters))
        if self.extractors is not None:
            update(extractors=components(self.extractors))
        named = filter(None, (option.value_in(self) for option in options_of(Settings) if option.about.file))
        update(files={name: self.files[name] if name in self.files else load_text(name) for name in named})

    def _in_declared_types(self) -> dict[str, Any]:
        for section in fields(self):
            kind = section.default_factory
            if isinstance(kind, type) and not isinstance(getattr(self, section.name), kind):
                raise UserError(f"{section.name} must be a {kind.__name__}; make_settings() takes plain values")
        values = {}
        for option in options_of(Settings):
            given = option.value_in(self)
            if given is not option.default:
                values[option.path] = option.convert(given, option.name)
        return changed_fields(self, values)
