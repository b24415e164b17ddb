"""Renders on engine services: spreads the work, waits for busy engines and leaves dead ones."""

import logging
import random
from collections import Counter
from collections.abc import Iterator
from threading import Lock
from time import monotonic, sleep

from docproc_browser.config.digests import ENGINE_SECTIONS, profile
from docproc_browser.config.settings import Settings
from docproc_browser.errors import NoEngineError
from docproc_browser.network.session import Session
from docproc_browser.protocol.job import Identity, Scripts
from docproc_browser.record.outcome import end
from docproc_browser.remote.connection import Connection, EngineLost, RemoteEngine
from docproc_browser.remote.wire import JOB_FIELDS, pack
from docproc_browser.schemas import Document, Status

_FIRST_PAUSE, _LONGEST_PAUSE = 0.01, 1.0
# A dead engine is tried again after this many seconds, or sooner if no other is left.
_REST = 5.0
# A record under which connections broke this often, for each engine, is taken to be the cause.
_LOSSES = 3

log = logging.getLogger(__name__)


class RemoteRenderer:
    def __init__(self, settings: Settings) -> None:
        self._engines = [RemoteEngine(address, settings) for address in settings.client.engines]
        random.shuffle(self._engines)  # or every worker would start on the same one
        self._patience = settings.client.patience
        self._own_profile = profile(settings, ENGINE_SECTIONS)
        self._identity: Identity | None = None
        self._counts = Counter(busy_answers=0, failovers=0)
        self._lock = Lock()

    def render(self, document: Document, session: Session, *, interact: bool, scripts: Scripts) -> None:
        sent = Document(**{field.name: value for field, value in document.ListFields() if field.name in JOB_FIELDS})
        job = pack("job", sent.SerializeToString(), interact=interact, scripts=scripts, saved_in=session.saved_in)
        connections = self._connections()
        losses = 0
        while losses < _LOSSES * len(self._engines):
            connection = next(connections)
            try:
                with connection:
                    if connection.render(job, document, session):
                        return
                self._count("busy_answers")
            except EngineLost as error:
                losses += 1
                self._count("failovers")
                self._rest(connection.engine, error)
        end(document, Status.FAILED, "engine_lost", f"{losses} connections to engines broke on this record")

    def identity(self) -> Identity:
        while self._identity is None:
            with next(self._connections()):
                pass
        return self._identity

    def statistics(self) -> dict[str, int]:
        with self._lock:
            return dict(self._counts)

    def close(self) -> None:
        for engine in self._engines:
            engine.close()

    def _connections(self) -> Iterator[Connection]:
        """One connection after another, in rounds with growing pauses, for as long as any engine lives."""
        last_alive = monotonic()
        pause = _FIRST_PAUSE
        while True:
            for engine in self._in_order():
                try:
                    connection = engine.connection()
                except EngineLost as error:
                    self._rest(engine, error)
                    continue
                self._require_agreement(connection)
                engine.failure, engine.rests_until = "", 0
                yield connection
                last_alive = monotonic()
            if all(engine.failure for engine in self._engines) and monotonic() - last_alive >= self._patience:
                causes = "; ".join(f"{engine.url}: {engine.failure}" for engine in self._engines)
                raise NoEngineError(f"no engine is left: {causes}")
            sleep(random.uniform(pause / 2, pause))
            pause = min(2 * pause, _LONGEST_PAUSE)

    def _in_order(self) -> list[RemoteEngine]:
        """The engines to try, least loaded first and otherwise in turn."""
        with self._lock:
            self._engines = [*self._engines[1:], self._engines[0]]
            awake = [engine for engine in self._engines if engine.rests_until <= monotonic()]
            return sorted(awake or self._engines, key=lambda engine: engine.load)

    def _require_agreement(self, connection: Connection) -> None:
        """A result must not depend on which engine gave it, nor ignore what the user asked for."""
        with self._lock:
            first, its = self._identity or connection.identity, connection.identity
            wanted = {**dict.fromkeys(its.profile), **first.profile, **self._own_profile}
            differences = [name for name, value in wanted.items() if its.profile.get(name) != value]
            differences += [f"its build ({its.build}, not {first.build})"] * (its.build != first.build)
            if not differences:
                self._identity = first
                return
        connection.socket.close()
        raise NoEngineError(
            f"the engine {connection.engine.url} differs from this job or from the other engines in "
            f"{', '.join(differences)}; start each engine with the same code, libraries and rendering settings"
        )

    def _rest(self, engine: RemoteEngine, error: EngineLost) -> None:
        if not engine.failure:
            log.warning("engine %s is left out for now: %s", engine.url, error)
        engine.failure, engine.rests_until = str(error), monotonic() + _REST
        engine.close()

    def _count(self, name: str) -> None:
        with self._lock:
            self._counts[name] += 1
