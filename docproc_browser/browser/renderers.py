"""Where pages are rendered: on this host, or by the engine services."""

from typing import Protocol

from docproc_browser.config.digests import ENGINE_SECTIONS, profile
from docproc_browser.config.settings import Settings
from docproc_browser.network.session import Session
from docproc_browser.protocol.job import Identity, Scripts
from docproc_browser.renderer.render import render
from docproc_browser.schemas import Document
from docproc_browser.software.build import build_id
from docproc_browser.supervisor.supervisor import Engine


class Renderer(Protocol):
    def render(self, document: Document, session: Session, *, interact: bool, scripts: Scripts) -> None: ...

    def identity(self) -> Identity: ...

    def statistics(self) -> dict[str, int]: ...

    def close(self) -> None: ...


class LocalRenderer:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._engine = Engine(settings)
        # Now, because the files may be upgraded under a service that is running.
        self._identity = Identity(profile(settings, ENGINE_SECTIONS), build_id())

    def render(self, document: Document, session: Session, *, interact: bool, scripts: Scripts) -> None:
        render(document, self._engine, session, self._settings, interact=interact, scripts=scripts)

    def identity(self) -> Identity:
        return self._identity

    def statistics(self) -> dict[str, int]:
        return self._engine.statistics()

    def close(self) -> None:
        self._engine.close()


def open_renderer(settings: Settings) -> Renderer:
    if not settings.client.engines:
        return LocalRenderer(settings)
    from docproc_browser.remote.client import RemoteRenderer

    return RemoteRenderer(settings)
