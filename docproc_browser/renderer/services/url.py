"""https://url.spec.whatwg.org/"""

from contextlib import suppress

from ada_url import URL

from docproc_browser import urls
from docproc_browser.renderer.engine.realm import Realm
from docproc_browser.renderer.services import service

_PARTS = "href origin protocol username password host hostname port pathname search hash"


@service
def resolve(_realm: Realm, text: str, base: str, encoding: str = "utf-8") -> str | None:
    return urls.resolve(text, base, encoding)


@service
def parts(_realm: Realm, url: str) -> dict[str, str] | None:
    try:
        return _parts_of(URL(url))
    except ValueError:
        return None


@service
def with_part(_realm: Realm, url: str, part: str, value: str) -> dict[str, str]:
    parsed = URL(url)
    with suppress(ValueError):  # setters ignore values that do not parse
        setattr(parsed, part, value)
    return _parts_of(parsed)


def _parts_of(url: URL) -> dict[str, str]:
    return {name: getattr(url, name) for name in _PARTS.split()}
