"""document.cookie"""

from docproc_browser.renderer.engine.realm import Realm
from docproc_browser.renderer.services import service


@service
def read(realm: Realm, url: str, now: float) -> str:
    return realm.tab.dependencies.cookies(url, now)


@service
def write(realm: Realm, url: str, line: str, now: float) -> None:
    realm.tab.dependencies.set_cookie(url, line, now)
