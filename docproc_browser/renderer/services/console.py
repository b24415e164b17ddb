"""The console is silent, except for those who work on the platform."""

from docproc_browser.protocol import debug
from docproc_browser.renderer.engine.realm import Realm
from docproc_browser.renderer.services import service


@service
def is_shown(_realm: Realm) -> bool:
    return debug.ENABLED


@service
def show(_realm: Realm, line: str) -> None:
    debug.show(line)
