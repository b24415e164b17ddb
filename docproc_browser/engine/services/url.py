"""https://url.spec.whatwg.org/"""

from contextlib import suppress

from ada_url import URL

from docproc_browser.engine import urls
from docproc_browser.engine.realm import Realm
from docproc_browser.engine.services import service


@service
def resolve(_realm: Realm, text: str, base: str) -> str | None:
    return urls.resolve(text, base)


@service
def parts(_realm: Realm, url: str) -> dict[str, str] | None:
    try:
        return urls.parts_of(URL(url))
    except ValueError:
        return None


@service
def with_part(_realm: Realm, url: str, part: str, value: str) -> dict[str, str]:
    parsed = URL(url)
    with suppress(ValueError):  # setters ignore values that do not parse
        setattr(parsed, part, value)
    return urls.parts_of(parsed)
