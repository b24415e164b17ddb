"""Finds the movies that a page's object and embed elements place, and fetches them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from docproc_browser import urls
from docproc_browser.page.page import View, views_of
from docproc_browser.record.classify import FLASH, is_swf
from docproc_browser.resources.messages import Request
from docproc_browser.urls import join

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

    from docproc_browser.config.settings import Settings
    from docproc_browser.page.tree import Tree
    from docproc_browser.record.guard import Guard
    from docproc_browser.renderer.dependencies import Dependencies
    from docproc_browser.schemas.document_pb2 import Document

_TYPES = (FLASH, "application/futuresplash", "application/x-shockwave-flash2-preview")
_CLASS_ID = "d27cdb6e-ae6d-11cf-96b8-444553540000"  # of the ActiveX control
_EXTENSIONS = (".swf", ".spl")


class _Embed(NamedTuple):
    request: Request
    base: str  # the parameter, as written
    flash_vars: str
    page_base: str


def attach_movies(document: Document, dependencies: Dependencies, settings: Settings, guard: Guard) -> None:
    """Fills `snapshot.movies`."""
    if not settings.flash.enabled:
        return
    embeds = list(dict.fromkeys(embed for view in views_of(document) for embed in _placed_in(view)))
    limit = settings.flash.max_movies
    if len(embeds) > limit:
        message = f"the page places more than {limit} movies (flash.max_movies)"
        document.diagnostics.problems.add(code="flash_limit", message=message)
        del embeds[limit:]
    dependencies.expect(embed.request for embed in embeds)
    for embed in embeds:
        with guard(embed.request.url):
            _attach(document, dependencies, embed)


def _attach(document: Document, dependencies: Dependencies, embed: _Embed) -> None:
    response = dependencies.fetch(embed.request)
    if response is None or response.status >= 400:
        return
    if not is_swf(response.body):
        document.diagnostics.problems.add(code="flash_damaged", message=f"{embed.request.url}: not a Flash file")
        return
    # The player resolves against the page, and takes base="." for the movie's own folder.
    base_url = join(response.url if embed.base in (".", "./") else embed.page_base, embed.base or embed.page_base)
    document.snapshot.movies.add(
        url=response.url, base_url=base_url or embed.page_base, flash_vars=embed.flash_vars, content=response.body
    )


def _placed_in(view: View) -> list[_Embed]:
    """Where the script that writes a movie is missing, the copy in <noscript> stands in."""
    embeds = list(_embeds(view.tree, view))
    if not embeds and (alternatives := view.tree.alternatives):
        return list(_embeds(alternatives, view))
    return embeds


def _embeds(tree: Tree, view: View) -> Iterator[_Embed]:
    """An object that holds an embed, or another object, is one movie offered to two kinds of browser."""
    elements = tree.elements("object embed")
    if not elements:
        return
    found = {element.mem_id: _parameters(element) for element in elements}
    for element in elements:
        parameters = found[element.mem_id]
        outer = found.get(element.parent.mem_id, {}) if element.parent else {}
        url = _movie_url(parameters, view)
        if url and url == _movie_url(outer, view):
            outer.update(parameters)
            found[element.mem_id] = {}
    for parameters in found.values():
        if url := _movie_url(parameters, view):
            request = Request(url, "movie", origin=urls.origin_of(view.url), referrer=view.url)
            yield _Embed(request, parameters.get("base", ""), parameters.get("flashvars", ""), view.base_url)


def _parameters(element: LexborNode) -> dict[str, str]:
    """The attributes and <param> children that have a value, by lower-case name."""
    params = (child.attributes for child in element.iter() if child.tag == "param")
    pairs = [*element.attributes.items(), *((param.get("name") or "", param.get("value")) for param in params)]
    return {name.strip().lower(): value.strip() for name, value in pairs if value}


def _movie_url(parameters: dict[str, str], view: View) -> str:
    address = next((parameters[name] for name in ("data", "movie", "src") if parameters.get(name)), "")
    is_flash = (
        parameters.get("type", "").lower().startswith(_TYPES)
        or _CLASS_ID in parameters.get("classid", "").lower()
        or address.partition("#")[0].partition("?")[0].lower().endswith(_EXTENSIONS)
    )
    return view.resolve(address) if address and is_flash else ""
