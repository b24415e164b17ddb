"""Gives each document an untouched runtime with its top realm started."""

from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from docproc_browser.config.settings import Settings
from docproc_browser.lru import SizedCache
from docproc_browser.native.quickjs.binding import Runtime
from docproc_browser.native.quickjs.builds import STEPS_PER_POLL
from docproc_browser.native.quickjs.heap import Heap, Image
from docproc_browser.renderer.engine.bytecode import ScriptKey, read_ahead
from docproc_browser.renderer.engine.libraries import Libraries, rehearse
from docproc_browser.renderer.engine.realm import Realm
from docproc_browser.renderer.engine.tab import Answers, Tab

MAX_READ_AHEAD_BYTES = 2 << 20  # of bytecode; each of the site's documents pays for copying what it becomes
SITE_IMAGES_BYTES = 20 << 20
_SPARE_BYTES = 64 << 20  # the heap has twice the memory limit and this, for the holes between what is in use
_SITES_WATCHED = 200


class ColdStarter:
    """Builds a runtime for each document, and frees it."""

    def open(self, tab: Tab) -> Realm:
        tab.attach(Runtime(tab, tab.memory_bytes))
        top = Realm(tab, tab.sources[0].origin)
        top.start()
        top.invoke("warmUp")  # even for one document, so that its steps are the same as after a warm start
        return top

    def close(self, top: Realm) -> None:
        top.runtime.close()


class _Start(NamedTuple):
    image: Image
    template: Realm
    libraries: list[ScriptKey]  # these have run in it
    read_ahead: dict[ScriptKey, int]
    answers: Answers
    head_start: int | None  # at most this many steps of a page are done already; None for the plain start


@dataclass
class _Habits:
    """What a site's pages have had in common since its start was last made."""

    visits_needed: int = 3
    visits: int = 0
    leading: list[ScriptKey] = field(default_factory=list)
    reread: dict[ScriptKey, int] = field(default_factory=dict)
    answers: Answers = field(default_factory=dict)

    def note(self, tab: Tab, reread: dict[ScriptKey, int]) -> None:
        if not self.visits:
            self.leading, self.reread, self.answers = tab.libraries.leading, reread, tab.answers
        self.visits += 1
        pairs = zip(tab.libraries.leading, self.leading, strict=False)
        self.leading = [script for script, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)]
        self.reread = {key: size for key, size in reread.items() if key in self.reread}
        self.answers = {question: answer for question, answer in tab.answers.items() if question in self.answers}


class WarmStarter(ColdStarter):
    """Builds one runtime that no page has seen, and restores the heap to that for each document.

    A site whose pages keep loading the same scripts gets a start of its own, with their bytecode already read, its
    libraries already run and its selectors and styles already parsed.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._heap = Heap((2 * settings.browser.memory_limit << 20) + _SPARE_BYTES)
        empty = self._heap.save()
        for _ in range(2):  # the first time compiles the platform, and leaves the heap full of holes
            self._heap.restore(empty)
            template = super().open(Tab.blank(settings))
        self._plain = _Start(self._heap.save(), template, [], {}, {}, None)
        self._starts = SizedCache[_Start](SITE_IMAGES_BYTES)
        self._habits = SizedCache[_Habits](_SITES_WATCHED)

    def open(self, tab: Tab) -> Realm:
        source = tab.sources[0]
        may_share = source.content_type == "text/html" and not tab.job.plain
        return self._open((may_share and self._starts.get(source.origin)) or self._plain, tab)

    def close(self, top: Realm) -> None:
        origin, tab, reread = top.origin, top.tab, top.reread
        top.runtime.forget()
        if tab.watchdog.fault:
            self._starts.discard(origin)
        elif reread:
            habits = self._habits.get(origin) or _Habits()
            habits.note(tab, reread)
            if habits.visits >= habits.visits_needed:
                if habits.reread:
                    self._make_start(origin, habits)
                habits = _Habits(habits.visits_needed * 2)  # so that a site of mixed pages is not rebuilt all the time
            self._habits.put(origin, habits, 1)

    def _open(self, start: _Start, tab: Tab) -> Realm:
        self._heap.restore(start.image)
        tab.libraries = Libraries(start.libraries)
        tab.watchdog.head_start = start.head_start
        return start.template.copy_for(tab)

    def _make_start(self, origin: str, habits: _Habits) -> None:
        earlier = self._starts.get(origin) or self._plain
        libraries, scripts = habits.leading, habits.reread | earlier.read_ahead
        answers = habits.answers | earlier.answers
        if sum(scripts.values()) > MAX_READ_AHEAD_BYTES:
            return
        template = self._open(self._plain, Tab.blank(self._settings))
        while (pure := rehearse(template, origin, libraries)) < len(libraries):
            libraries = libraries[:pure]
            template = self._open(self._plain, Tab.blank(self._settings))
        for script in scripts:
            if script not in libraries:
                read_ahead(template, script)
        tab = template.tab
        for question, answer in answers.items():
            before = tab.runtime.bytes_copied
            template.invoke("answerAhead", answer, *question)
            tab.charge_for(str(question[0]), tab.runtime.bytes_copied - before, 1)
        head_start = 2 * (tab.watchdog.steps + STEPS_PER_POLL)  # generous, since too much only costs a replay
        image = self._heap.save()
        self._starts.put(origin, _Start(image, template, libraries, scripts, answers, head_start), len(image.heap))


def choose_starter(settings: Settings) -> ColdStarter:
    try:
        return WarmStarter(settings) if settings.browser.warm_start else ColdStarter()
    except OSError:
        return ColdStarter()
