"""Settings of the Flash reader."""

from dataclasses import dataclass

from docproc_browser.config.field import setting


@dataclass(frozen=True)
class FlashSettings:
    enabled: bool = setting(True, "read Flash files, and tell pages that the plug-in is installed", flag="--flash")
