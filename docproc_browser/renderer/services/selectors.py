"""https://drafts.csswg.org/selectors-4/"""

from typing import Any

from docproc_browser.renderer.css.selectors import parse_selectors
from docproc_browser.renderer.engine.realm import Realm
from docproc_browser.renderer.services import service


@service
def parse(_realm: Realm, text: str) -> Any:
    return parse_selectors(text)
