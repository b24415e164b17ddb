"""Decides from the served markup whether a page needs the engine."""

import re

from docproc_browser.page.tree import Tree
from docproc_browser.renderer.script_types import kind_of_script

_FIRES_UNASKED = (
    "load error pageshow readystatechange focus focusin toggle begin start animationstart animationend loadstart"
)
_HANDLER_ON_LOAD = re.compile(rf"on(?:{_FIRES_UNASKED.replace(' ', '|')})\s*=".encode())
_ANY_HANDLER = re.compile(rb"""on(?<=[\s"'/]on)[a-z]{3,30}\s*=""")


def is_active(tree: Tree, *, interact: bool, conditional_comments: bool) -> bool:
    """Whether there may be something to execute or load. A wrong yes only costs time."""
    kinds = (kind_of_script(node.attributes) for node in tree.elements("script"))
    if tree.elements("frame iframe") or any(kind in ("classic", "module") for kind in kinds):
        return True
    if any("shadowrootmode" in template.attrs for template in tree.elements("template")):
        return True
    if any(_embeds_page(node.attributes) for node in tree.elements("object embed")):
        return True
    if conditional_comments and any(comment.lower().startswith("[if") for comment in tree.comments()):
        return True
    markup = tree.data.lower()  # far quicker than str.lower or re.IGNORECASE
    if not interact:
        return bool(_HANDLER_ON_LOAD.search(markup))
    return bool(_ANY_HANDLER.search(markup) or tree.elements("form") or _has_script_url(tree))


def _embeds_page(attributes: dict[str, str | None]) -> bool:
    address = (attributes.get("data") or attributes.get("src") or "").partition("?")[0]
    return (attributes.get("type") or address).lower().endswith(("html", ".htm", "svg", "+xml"))


def _has_script_url(tree: Tree) -> bool:
    return tree.html.css_matches('[href*="script:" i]')
