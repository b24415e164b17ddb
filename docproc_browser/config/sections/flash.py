"""Settings of the Flash reader."""

from dataclasses import dataclass

from docproc_browser.config.field import setting


@dataclass(frozen=True)
class FlashSettings:
    enabled: bool = setting(True, "read Flash files, and tell pages that the plug-in is installed", flag="--flash")
    text: bool = setting(True, "add the text of movies to the record")
    links: bool = setting(True, "add the links of movies to the record")
    max_size: int = setting(100, "MB of one movie that are read, decompressed and with those nested in it", minimum=1)
    timeout: float = setting(10.0, "seconds of CPU for one movie", minimum=0.01)
    max_movies: int = setting(32, "movies fetched for one page", minimum=0)
