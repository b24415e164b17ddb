"""document.cookie. The jar is the supervisor's."""

from docproc_browser.renderer.engine.realm import Realm
from docproc_browser.renderer.services import service


@service
def read(realm: Realm, url: str, now: float) -> object:
    if not realm.tab.job["may_have_cookies"]:
        realm.tab.channel.post(["clock", now])
        return ""
    realm.tab.channel.send(["cookies", url, now])
    return realm.tab.channel.receive()[0][0]


@service
def write(realm: Realm, url: str, line: str, now: float) -> None:
    realm.tab.job["may_have_cookies"] = True
    realm.tab.channel.send(["set_cookie", url, line, now])
