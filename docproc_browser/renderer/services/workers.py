"""https://html.spec.whatwg.org/multipage/workers.html"""

from docproc_browser.native.quickjs.binding import Value
from docproc_browser.renderer.engine.fetching import fetch
from docproc_browser.renderer.engine.realm import Realm
from docproc_browser.renderer.services import service


@service
def fetch_script(realm: Realm, url: str, script: Value) -> bool:
    """Gives `script` its final url and its text, if it is found."""
    reply = fetch(realm, url, "worker", mode="same-origin", credentials="same-origin")
    if reply is None or not 200 <= reply.status < 300:
        return False
    realm.set(script, "url", reply.url)
    realm.set(script, "text", reply.text("utf-8"))
    return True
