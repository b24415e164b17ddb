"""The parts of the player's API through which text reaches the stage and addresses reach the network."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from docproc_browser.flash.addresses import is_javascript, looks_like_address
from docproc_browser.flash.markup import attributes_in
from docproc_browser.flash.scripts.findings import Findings
from docproc_browser.flash.scripts.paths import Frame
from docproc_browser.flash.scripts.values import (
    ANYTHING,
    FOREIGN,
    UNKNOWN,
    Function,
    Guess,
    Kind,
    Object,
    Value,
    argument,
    objects,
    strings,
    to_string,
)

if TYPE_CHECKING:
    from docproc_browser.flash.scripts.machine import Machine

TEXT_PROPERTIES = {"text": False, "label": False, "htmltext": True}  # with whether it takes HTML
_SOURCE_PROPERTIES = {"source", "contentpath"}  # of the video, loader and image components
_XML_PROPERTIES = {"attributes", "childnodes", "firstchild", "lastchild", "nextsibling", "nodevalue"}
_LOADERS = {"xml", "loadvars", "stylesheet", "moviecliploader", "sound"}
_LOADING_METHODS = {"loadmovie", "loadmovienum", "loadvariables", "loadvariablesnum", "loadclip", "loadsound"}
# Too common as names to be sure of, unless the object or the argument tells.
_PERHAPS_LOADING_METHODS = {"load", "sendandload", "play", "setmedia", "download", "upload", "sendtourl"}
_CLIP_MAKERS = {"attachmovie": 1, "createemptymovieclip": 0, "duplicatemovieclip": 0}  # where the new name is
_LOADED_FILE = re.compile(r"\.(sw[fz]|xml|txt|css|json|jpe?g|gif|png|mp[34]|flv|f4v)([?#]|$)", re.IGNORECASE)
_WORDS = re.compile(r"^[A-Z]|\w \w|[^\0-\x7f]")  # unlike the identifiers and numbers that libraries keep
_ADDRESS_PROPERTY = re.compile(r"(?!.*(base|root|prefix)).*(url|link|href)|data")
_LEVEL = re.compile(r"_(level|flash)\d+", re.IGNORECASE)


class Player:
    def __init__(self, machine: Machine, findings: Findings, url: str) -> None:
        self.machine = machine
        self.findings = findings
        self.url = url
        self.flash_vars = Object(Kind.OBJECT)
        self.instance_names: set[str] = set()
        self.shown_variables: dict[str, bool] = {}  # that text fields are bound to, with whether they take HTML
        self._requested: dict[str, None] = {}
        self._listed: dict[str, None] = {}  # addresses in the data of menus

    def property(self, target: Object, name: str) -> Value | None:
        """A property that the player provides."""
        if name in ("_root", "_level0", "_global"):
            return (self.machine.root,)
        if name == "_parent" and target.parent:
            return (target.parent,)
        if name in ("_name", "name") and target.name in self.instance_names:
            return (target.name,)
        if self.url and (name == "_url" or (name == "url" and target.name == "loaderInfo")):
            return (self.url,)
        if name == "text" and target.kind is Kind.UNKNOWN:  # what the user has typed, more often than not
            return UNKNOWN
        if name == "parameters":
            return (self.flash_vars,)
        return FOREIGN if name.lower() in _XML_PROPERTIES else None

    def assigned(self, target: Object, name: str, texts: list[str]) -> None:
        name = name.lower()
        if target.kind is Kind.LOCALS:
            return
        if name in self.shown_variables:
            self._show(texts, self.shown_variables[name])
        if name in TEXT_PROPERTIES and (target.kind is not Kind.TIMELINE or name == "htmltext"):
            self._show(texts, TEXT_PROPERTIES[name])
        elif name in _SOURCE_PROPERTIES:
            self.link(tuple(texts), navigates=False, certain=False)
        elif name == "url" and target.name == "urlrequest":
            self._requested.update(dict.fromkeys(texts))
        elif name == "url" and target.name == "textformat":
            self.link(tuple(texts), navigates=True)
        elif target.kind is not Kind.TIMELINE and _ADDRESS_PROPERTY.fullmatch(name):
            self._listed.update(dict.fromkeys(text for text in texts if not isinstance(text, Guess)))

    def constructed(self, class_name: str, arguments: Sequence[Value]) -> Value:
        instance = Object(Kind.UNKNOWN, class_name)
        if class_name == "urlrequest" and arguments:
            self.machine.set((instance,), ("url",), arguments[0])
        elif class_name in ("xml", "xmllist"):
            self._read_xml(argument(arguments, 0))
        elif class_name == "sound":
            self._use_requests(argument(arguments, 0), navigates=False)
        return (instance,)

    def called(self, frame: Frame, receivers: Value, name: str, arguments: Sequence[Value]) -> Value:
        first = argument(arguments, 0)
        method = "POST" if any(text.upper() == "POST" for value in arguments[1:3] for text in strings(value)) else ""
        classes = {receiver.name for receiver in objects(receivers)}
        if name == "geturl":
            self.get_url(first, argument(arguments, 1), method)
        elif name == "navigatetourl":
            self._use_requests(first, navigates=True)
        elif name in _LOADING_METHODS:
            self.link(first, navigates=False, method=method)
        elif name in _PERHAPS_LOADING_METHODS:
            self._use_requests(first, navigates=False)
            self.link(first, navigates=False, method=method, certain=name != "play" and bool(classes & _LOADERS))
        elif name == "send":
            self.link(first, navigates=len(arguments) > 1, method=method, certain=bool(classes & _LOADERS))
        elif name == "call" and "externalinterface" in map(str.lower, classes):
            self._call_page(first, arguments[1:])
        elif name in ("appendtext", "replacesel", "replaceselectedtext", "setlabel", "additem"):
            self._show(strings(first), html=False)
        elif name == "addeventlistener":
            self._listen(frame, receivers, argument(arguments, 1))
        elif name in _CLIP_MAKERS:
            return self._make_clip(receivers, arguments[_CLIP_MAKERS[name] :])
        elif name == "getchildbyname":
            return self.machine.get(receivers, first)
        elif name in ("addchild", "movieclip", "sprite", "simplebutton", "textfield", "object"):  # and casts
            return first
        elif name in ("xml", "xmllist", "parsexml"):
            self._read_xml(first)
            return FOREIGN
        return ()

    def get_url(self, urls: Value, windows: Value, method: str) -> None:
        self.link(urls, navigates=not any(map(_LEVEL.fullmatch, strings(windows))), method=method)

    def link(self, urls: Value, navigates: bool, method: str = "", certain: bool = True) -> None:
        for url in strings(urls):
            if (certain and not isinstance(url, Guess)) or looks_like_address(url) or is_javascript(url):
                self.machine.progress.add(("link", url))
                self.findings.add_link(str(url), navigates, method)

    def finish(self) -> None:
        """Reports the addresses whose use was not seen, as when a menu's code is in a shared library."""
        used = {target.url for target in self.findings.links}
        for url in self._requested:
            if url not in used:
                self.link((url,), navigates=not _LOADED_FILE.search(url))
        whole = "\n".join(used)
        for url in self._listed:
            self.findings.budget.check_time()
            if url not in whole:  # or else it is a part of an address that was seen
                self.link((url,), navigates=not _LOADED_FILE.search(url), certain=False)

    def _show(self, texts: list[str], html: bool) -> None:
        for text in texts:
            if not isinstance(text, Guess) or _WORDS.search(text):
                self.machine.progress.add(("text", text))
                self.findings.add_text(str(text), html)

    def _read_xml(self, sources: Value) -> None:
        """XML that is written into the script: a menu's data, or text of the Text Layout Framework."""
        for source in strings(sources):
            self.machine.heap.work += len(source) // 16
            if "<TextFlow" in source:
                self._show([source], html=True)
                continue
            for name, value in attributes_in(source):
                if name in ("label", "title"):
                    self._show([value], html=False)
                elif _ADDRESS_PROPERTY.fullmatch(name):
                    self._listed[value] = None

    def _use_requests(self, requests: Value, navigates: bool) -> None:
        for request in objects(requests):
            if request.name == "urlrequest":
                methods = self.machine.heap.own(request, "method") or ()
                posts = any(
                    to_string(method.name if isinstance(method, Object) else method) == "POST" for method in methods
                )
                self.link(self.machine.heap.own(request, "url") or (), navigates, "POST" if posts else "")

    def _call_page(self, functions: Value, arguments: Sequence[Value]) -> None:
        for function in strings(functions):
            if function in ("open", "window.open"):
                self.link(argument(arguments, 0), navigates=True)
            elif "(" in function:
                self.link((f"javascript:{function}",), navigates=True)
        for value in arguments:
            self.link(value, navigates=True, certain=False)

    def _listen(self, frame: Frame, receivers: Value, listeners: Value) -> None:
        event = Object(Kind.UNKNOWN)
        for name in ("target", "currentTarget"):
            self.machine.heap.preset(event, name, receivers)
        for listener in listeners:
            if isinstance(listener, Function):
                this = next(iter(objects(frame.this)), None) if listener.is_method else None
                self.machine.schedule(listener, this, [(event,)])

    def _make_clip(self, parents: Value, arguments: Sequence[Value]) -> Value:
        """The arguments are the new name, the depth and perhaps an object of initial properties."""
        machine = self.machine
        name = to_string(argument(arguments, 0)[0])
        clip = machine.heap.child(next(iter(objects(parents)), ANYTHING), machine.key(name))
        clip.name = name
        self.instance_names.add(name)
        for initial in objects(argument(arguments, 2))[:1]:
            for key in machine.heap.names(initial):
                machine.set((clip,), (key,), machine.heap.own(initial, key) or UNKNOWN)
        return (clip,)
