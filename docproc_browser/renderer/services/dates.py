"""https://tc39.es/ecma262/#sec-date-objects"""

from docproc_browser.renderer.engine.date_parser import parse_date
from docproc_browser.renderer.engine.realm import Realm
from docproc_browser.renderer.services import service


@service
def parse(_realm: Realm, text: str) -> float:
    return parse_date(text)
