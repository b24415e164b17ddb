"""The one object that holds every setting."""

from dataclasses import dataclass, field

from docproc_browser.engine.settings import BrowserSettings, InteractionSettings, JavaScriptSettings
from docproc_browser.flash.settings import FlashSettings
from docproc_browser.resources.settings import ResourceSettings


@dataclass(frozen=True)
class Settings:
    browser: BrowserSettings = field(default_factory=BrowserSettings)
    javascript: JavaScriptSettings = field(default_factory=JavaScriptSettings)
    interaction: InteractionSettings = field(default_factory=InteractionSettings)
    resources: ResourceSettings = field(default_factory=ResourceSettings)
    flash: FlashSettings = field(default_factory=FlashSettings)
