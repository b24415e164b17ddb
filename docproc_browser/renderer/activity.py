"""Decides from the served markup whether a page needs the engine."""

import re

from docproc_browser.page.tree import Tree

# https://mimesniff.spec.whatwg.org/#javascript-mime-type, with the language= spellings.
_SCRIPT_TYPE = re.compile(
    r"|module|(?:text|application)/(?:x-)?(?:java|ecma|j|live)script(?:1\.\d)?(?:;.*)?", re.IGNORECASE
)
_FIRES_UNASKED = (
    "load error pageshow readystatechange focus focusin toggle begin start animationstart animationend loadstart"
)
_HANDLER_ON_LOAD = re.compile(rf"on(?:{_FIRES_UNASKED.replace(' ', '|')})\s*=".encode())
_ANY_HANDLER = re.compile(rb"""on(?<=[\s"'/]on)[a-z]{3,30}\s*=""")


def is_active(tree: Tree, *, interact: bool, conditional_comments: bool) -> bool:
    """Whether there may be something to execute or load. A wrong yes only costs time."""
    if tree.elements("frame iframe") or any(_is_executable(node.attributes) for node in tree.elements("script")):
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


def _is_executable(attributes: dict[str, str | None]) -> bool:
    language = attributes.get("language")
    kind = attributes.get("type", f"text/{language}" if language else "")
    return bool(_SCRIPT_TYPE.fullmatch((kind or "").strip()))


def _embeds_page(attributes: dict[str, str | None]) -> bool:
    address = (attributes.get("data") or attributes.get("src") or "").partition("?")[0]
    return (attributes.get("type") or address).lower().endswith(("html", ".htm", "svg", "+xml"))


def _has_script_url(tree: Tree) -> bool:
    return tree.html.css_matches('[href*="script:" i]')
