"""Gives each document an untouched runtime with its top realm started."""

from collections.abc import Hashable
from typing import Any

from docproc_browser.engine import quickjs_api
from docproc_browser.engine.bytecode import read_ahead
from docproc_browser.engine.heap import Heap
from docproc_browser.engine.quickjs import Runtime
from docproc_browser.engine.realm import Realm
from docproc_browser.engine.tab import Tab

MAX_READ_AHEAD_BYTES = 2 << 20  # of bytecode; every document pays for copying what it becomes
_SPARE_BYTES = 64 << 20  # the heap has twice the memory limit and this, for the holes between what is in use
_MAX_SIGHTINGS = 1000


class ColdStarter:
    """Builds a runtime for each document, and frees it."""

    def open(self, tab: Tab) -> Realm:
        tab.runtime = Runtime(tab, tab.settings["memory_bytes"])
        top = Realm(tab, tab.sources[0].origin)
        top.start()
        return top

    def close(self, top: Realm) -> None:
        top.runtime.close()


class WarmStarter(ColdStarter):
    """Builds one runtime, in which no page has run, and restores the heap to that for each document.

    Scripts that documents keep loading are added to it as code that has not run, which saves reading their bytecode.
    """

    def __init__(self, settings: dict[str, Any]) -> None:
        self._heap = Heap(quickjs_api.PATH, 2 * settings["memory_bytes"] + _SPARE_BYTES)
        empty = self._heap.save()
        for _ in range(2):  # the first time compiles the platform, and leaves the heap full of holes
            self._heap.restore(empty)
            self._template = super().open(Tab.blank(settings))
            self._template.invoke("warmUp")
        self._image = self._plain_image = self._heap.save()
        self._read_ahead_bytes = 0
        self._sighted: set[Hashable] = set()

    def open(self, tab: Tab) -> Realm:
        self._heap.restore(self._image)
        return self._template.copy_for(tab)

    def close(self, top: Realm) -> None:
        repeated = {key: size for key, size in top.reread.items() if key in self._sighted}
        self._sighted = (self._sighted if len(self._sighted) < _MAX_SIGHTINGS else set()) | top.reread.keys()
        top.runtime.forget()
        if 0 < sum(repeated.values()) <= MAX_READ_AHEAD_BYTES:
            self._add(repeated)

    def _add(self, scripts: dict[Any, int]) -> None:
        template = self._template
        self._sighted -= scripts.keys()
        if self._read_ahead_bytes + sum(scripts.values()) > MAX_READ_AHEAD_BYTES:
            self._image, self._read_ahead_bytes = self._plain_image, 0
            template.read_ahead.clear()
        self._heap.restore(self._image)
        for key in scripts:
            read_ahead(template, key)
        self._read_ahead_bytes += sum(scripts.values())
        self._image = self._heap.save()


def choose_starter(settings: dict[str, Any]) -> ColdStarter:
    try:
        return WarmStarter(settings) if settings["warm_start"] else ColdStarter()
    except OSError:
        return ColdStarter()
