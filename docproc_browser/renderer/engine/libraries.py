"""Runs a site's libraries once instead of on each of its pages, where that cannot be told from a fresh run.

A library here is an external script that is the first code on its page, or follows only libraries, and that while it
runs looks at nothing outside the JavaScript heap: not the document, its address or the clock. It
then leaves the same heap whenever it runs. web/rehearsal.js finds out by running it with all of those watched.
"""

from hashlib import blake2s
from typing import TYPE_CHECKING
from zlib import crc32

from docproc_browser.native.quickjs.binding import ThrownError
from docproc_browser.protocol.job import SCRIPTS, Fault
from docproc_browser.renderer.engine.bytecode import ScriptKey, read_ahead

if TYPE_CHECKING:
    from docproc_browser.renderer.engine.realm import Realm

# Their answers depend on their arguments alone.
PURE_SERVICES = (
    "intl.",
    "style.",
    "platform.",
    "selectors.",
    "url.",
    "tree.parse_",
    "utf8.",
    "dates.",
    "console.is_shown",
)


class Libraries:
    """Follows one document's first scripts, and checks them against those that its runtime has already run."""

    def __init__(self, already_run: list[ScriptKey]) -> None:
        self.already_run = already_run
        self._is_leading = True
        self.leading: list[ScriptKey] = []
        self.mispredicted = False  # then the document must be loaded again, from a plain start

    @property
    def reused(self) -> int:
        return min(len(self.leading), len(self.already_run))

    def has_run(self, realm: "Realm", script: ScriptKey | None) -> bool:
        """Call before any of the page's code runs: with its key for the top document's external scripts."""
        if not self._is_leading:
            return self.mispredicted
        expected = self.already_run[len(self.leading) : len(self.leading) + 1]
        if expected and not (expected == [script] and realm.invoke("missesStillHold")):
            self.mispredicted = True
            realm.tab.watchdog.abort(Fault("plain"))
        if script is None or self.mispredicted:
            self._is_leading = False
            realm.invoke("seedRandom", seed_of(realm.tab.sources[0].url))
        else:
            self.leading.append(script)
        return bool(expected)


def seed_of(url: str) -> int:
    """From the address alone, so that a page that is fetched again draws the same numbers."""
    return int.from_bytes(blake2s(url.encode(), digest_size=4).digest())


def seed_for_site(realm: "Realm", origin: str) -> None:
    """A page's first external scripts draw their site's random numbers, and all later code draws the record's."""
    realm.invoke("seedRandom", crc32(origin.encode()))


def rehearse(realm: "Realm", origin: str, scripts: list[ScriptKey]) -> int:
    """Runs the scripts, and returns how many were libraries. Unless that is all of them, the realm is spoilt."""
    if not scripts:
        return 0
    tab = realm.tab
    seed_for_site(realm, origin)
    tab.watchdog.begin_phase(SCRIPTS, tab.document_ms)
    watch = realm.get(realm.import_platform("rehearsal.js"), "watchRehearsal")
    for count, script in enumerate(scripts):
        read_ahead(realm, script)
        if script not in realm.read_ahead:
            return count
        code, needs = realm.read_ahead.pop(script)
        tab.watchdog.charge(needs.steps)
        finish = realm.call(watch)
        tab.watchdog.begin_task()
        tab.services_called.clear()
        try:
            realm.prepare_for(needs)
            realm.run(code)
            if realm.runtime.run_jobs():
                raise ThrownError
            was_pure = realm.call(finish)
        except ThrownError:
            return count
        asked_nothing = all(name.startswith(PURE_SERVICES) for name in tab.services_called)
        if not was_pure or not asked_nothing or tab.has_trouble():
            return count
    return len(scripts)
