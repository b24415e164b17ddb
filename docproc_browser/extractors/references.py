"""Finds the addresses that markup, CSS and headers hold, as they are written."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from docproc_browser.extractors.css import css_references
from docproc_browser.page.tree import Tree
from docproc_browser.urls import join

Attributes = Mapping[str, str | None]


class Reference(NamedTuple):
    address: str
    kind: str
    text: str = ""
    rel: str = ""
    method: str = ""


# Some elements, and what gives the references of each.
Source = tuple[list[LexborNode], Callable[[LexborNode], Iterable[Reference]]]

# Kinds that the page loads or reports to. All others are places to visit.
RESOURCE_KINDS = frozenset(
    {"script", "style", "image", "media", "font", "object", "manifest", "resource"}
    | {"request", "beacon", "socket", "worker"}
)

# Element names, then each attribute with its kind. <a> and <area> have their href read with their text.
_ATTRIBUTES = {
    "frame iframe": {"src": "frame", "longdesc": "citation"},
    "blockquote q del ins": {"cite": "citation"},
    "script": {"src": "script"},
    "img": {
        "src": "image",
        "srcset": "image",
        "lowsrc": "image",
        "dynsrc": "media",
        "longdesc": "citation",
        "usemap": "resource",
    },
    "input": {"src": "image"},
    "source": {"src": "media", "srcset": "image"},
    "video": {"src": "media", "poster": "image"},
    "audio track bgsound": {"src": "media"},
    "embed": {"src": "object", "pluginspage": "related", "pluginurl": "related"},
    "html": {"manifest": "manifest"},
    "head": {"profile": "resource"},
    "math": {"href": "anchor", "altimg": "image"},
}
_UNLISTED_ELEMENTS = {"layer": "frame", "ilayer": "frame", "portal": "frame", "xml": "resource"}  # their src
_ATTRIBUTES_BY_ELEMENT = {name: kinds for names, kinds in _ATTRIBUTES.items() for name in names.split()} | {
    name: {"src": kind} for name, kind in _UNLISTED_ELEMENTS.items()
}
_LINK_RELATIONS = {
    "stylesheet": "style",
    "modulepreload": "script",
    "manifest": "manifest",
    **dict.fromkeys(("icon", "apple-touch-icon", "apple-touch-icon-precomposed", "mask-icon", "image_src"), "image"),
    **dict.fromkeys(("preload", "prefetch", "preconnect", "dns-prefetch", "pingback"), "resource"),
}
_PRELOADED = {"script": "script", "style": "style", "image": "image", "font": "font", "document": "related"}
_SVG_KINDS = {"a": "anchor", "image": "image", "feImage": "image", "use": "image", "script": "script"}
_URL_PARAMETERS = {"movie", "src", "url", "filename", "data", "href", "source", "file", "qtsrc", "initialurl"}
_META_NAME = re.compile(
    r"(?:.*[:._-])?(?:(?P<image>\w*image|thumbnail|\w*logo)|(?P<media>video|audio|stream)|(?P<related>\w*url|player))"
    r"(?::(?:url|secure_url|src))?"
)
_WHOLE_URL = re.compile(r"https?://\S+", re.IGNORECASE)
_REFRESH = re.compile(r"""\s*[\d.]+\s*[;,\s]\s*(?:url\s*=\s*)?(?:"([^"]*)|'([^']*)|(.*))""", re.IGNORECASE | re.DOTALL)
_SRCSET_CANDIDATE = re.compile(r"([^\s,]\S*)(?:(?<=,)|(?:[^,(]|\([^)]*+\)?)*+)", re.ASCII)
_LINK_HEADER = re.compile(r'<([^<>]*)>((?:[^",<]|"[^"]*")*+)')
_HEADER_PARAMETER = re.compile(r';\s*+([\w*-]++)\s*+=\s*+(?:"([^"]*)"|([^;\s]*))')


def markup_sources(tree: Tree, base_url: str) -> Iterator[Source]:
    """All but the href of <a> and <area>, with places to visit before resources."""
    yield tree.elements("form isindex"), lambda form: _submission(form.attributes, "action", "method")
    yield tree.elements("button input"), lambda button: _submission(button.attributes, "formaction", "formmethod")
    yield tree.elements("meta"), lambda meta: _meta(meta.attributes)
    yield tree.elements("link"), lambda link: _link(link.attributes)
    for names, kinds in _ATTRIBUTES.items():
        yield tree.elements(names), partial(_listed, kinds)
    yield tree.elements("object applet"), lambda plugin: _plugin(plugin.attributes, base_url)
    yield tree.elements("param"), lambda parameter: _parameter(parameter.attributes)
    yield tree.foreign_elements, lambda element: _svg(element.tag or "", element.attributes)
    yield tree.elements("style"), lambda style: style_references(style.text())
    yield tree.html.css(':is([style*="("],[background],[ping])'), lambda each: _global_attributes(each.attributes)
    yield tree.unlisted_elements, _unlisted


def attribute_source(tree: Tree, tag: str, name: str, kind: str) -> Source:
    """For an attribute that the user names."""
    elements = [element for element in tree.having(name) if tag in ("*", (element.tag or "").lower())]
    return elements, lambda each: attribute_references(name, value, kind) if (value := each.attrs.get(name)) else ()


def element_references(tag: str, attributes: Attributes, base_url: str, *, foreign: bool) -> Iterator[Reference]:
    """The references of one element that is in no tree, the href of <a> and <area> included."""
    match tag:
        case _ if foreign:
            yield from _svg(tag, attributes)
        case "a" | "area" if (href := attributes.get("href")) and href != "#":
            yield Reference(href, "anchor")
        case "form" | "isindex":
            yield from _submission(attributes, "action", "method")
        case "button" | "input":
            yield from _submission(attributes, "formaction", "formmethod")
        case "meta":
            yield from _meta(attributes)
        case "link":
            yield from _link(attributes)
        case "object" | "applet":
            yield from _plugin(attributes, base_url)
        case "param":
            yield from _parameter(attributes)
    for name, kind in _ATTRIBUTES_BY_ELEMENT.get(tag, {}).items():
        if value := attributes.get(name):
            yield from attribute_references(name, value, kind)
    yield from _global_attributes(attributes)


def attribute_references(name: str, value: str, kind: str) -> list[Reference]:
    if name.endswith("srcset"):
        return [Reference(address.rstrip(","), kind) for address in _SRCSET_CANDIDATE.findall(value)]
    return [Reference(value, kind)] if name != "usemap" or not value.startswith("#") else []


def header_references(headers: Iterable[tuple[str, str]]) -> Iterator[Reference]:
    for name, value in headers:
        match name.lower():
            case "location":
                yield Reference(value, "redirect")
            case "content-location":
                yield Reference(value, "related")
            case "refresh":
                yield from _refresh(value)
            case "link":
                for address, rest in _LINK_HEADER.findall(value):
                    parameters = {key.lower(): quoted or bare for key, quoted, bare in _HEADER_PARAMETER.findall(rest)}
                    yield from _link({**parameters, "href": address})


def _listed(kinds: dict[str, str], element: LexborNode) -> Iterator[Reference]:
    for name, value in element.attributes.items():
        if value and name in kinds:
            yield from attribute_references(name, value, kinds[name])


def _unlisted(element: LexborNode) -> Iterator[Reference]:
    if (kind := _UNLISTED_ELEMENTS.get(element.tag or "")) and (address := element.attrs.get("src")):
        yield Reference(address, kind)


def _submission(attributes: Attributes, address_name: str, method_name: str) -> Iterator[Reference]:
    method = (attributes.get(method_name) or "").lower()
    if (address := attributes.get(address_name)) and method != "dialog":
        yield Reference(address, "form", method="POST" if method == "post" else "")


def _refresh(content: str) -> Iterator[Reference]:
    """https://html.spec.whatwg.org/multipage/semantics.html#shared-declarative-refresh-steps"""
    if (match := _REFRESH.match(content)) and (address := "".join(match.groups("")).strip(" ;")):
        yield Reference(address, "redirect")


def _meta(attributes: Attributes) -> Iterator[Reference]:
    content = (attributes.get("content") or "").strip()
    if pragma := attributes.get("http-equiv"):
        yield from header_references([(pragma.strip(), content)])
    elif "/" in content or "." in content:
        name = attributes.get("property") or attributes.get("name") or attributes.get("itemprop") or ""
        named = _META_NAME.fullmatch(name[:100].lower())
        if named and named.lastgroup and " " not in content:
            yield Reference(content, named.lastgroup, rel=name)
        elif _WHOLE_URL.fullmatch(content):
            yield Reference(content, "related", rel=name)


def _link(attributes: Attributes) -> Iterator[Reference]:
    rel = attributes.get("rel") or ""
    kind = next(filter(None, map(_LINK_RELATIONS.get, rel.lower().split())), "related")
    if kind == "resource":
        kind = _PRELOADED.get((attributes.get("as") or "").lower(), kind)
    if address := attributes.get("href"):
        yield Reference(address, kind, attributes.get("title") or "", rel)
    if candidates := attributes.get("imagesrcset"):
        yield from attribute_references("srcset", candidates, "image")


def _plugin(attributes: Attributes, base_url: str) -> Iterator[Reference]:
    """An applet's or object's files are relative to its codebase, except that ActiveX names its installer there."""
    codebase, classid = attributes.get("codebase") or "", attributes.get("classid") or ""
    addresses = [attributes.get("data") or "", *re.split(r"[,\s]+", attributes.get("archive") or "")]
    if code := attributes.get("code"):
        addresses.append(code.removesuffix(".class").replace(".", "/") + ".class")
    if not classid.lower().startswith(("clsid:", "java:")):
        addresses.append(classid)
    if codebase:
        yield Reference(codebase, "object")
    folder = "" if not codebase or classid.lower().startswith("clsid:") else join(base_url, codebase.rstrip("/") + "/")
    for address in filter(None, addresses):
        yield Reference((folder and join(folder, address)) or address, "object")


def _parameter(attributes: Attributes) -> Iterator[Reference]:
    name, value = (attributes.get("name") or "").lower(), attributes.get("value") or ""
    declared = name in _URL_PARAMETERS or (attributes.get("valuetype") or "").lower() == "ref"
    if value and (declared or _WHOLE_URL.fullmatch(value)):
        yield Reference(value, "object")


def _svg(tag: str, attributes: Attributes) -> Iterator[Reference]:
    address = attributes.get("href") or attributes.get("xlink:href")
    if address and not address.startswith("#"):
        yield Reference(address, _SVG_KINDS.get(tag, "resource"))
    for name, value in attributes.items():
        if value and value.startswith("url(") and name != "style":
            yield from style_references(value)


def _global_attributes(attributes: Attributes) -> Iterator[Reference]:
    yield from style_references(attributes.get("style") or "")
    if background := attributes.get("background"):
        yield Reference(background, "image")
    for address in (attributes.get("ping") or "").split():
        yield Reference(address, "beacon", method="POST")


def style_references(css: str) -> Iterator[Reference]:
    return (Reference(address, kind) for address, kind in css_references(css))
