"""The engine's end of /render: renders for a client, and asks it for each dependency first."""

import asyncio
import logging
from collections.abc import Callable
from queue import Empty, SimpleQueue
from threading import Lock
from time import monotonic, perf_counter

from aiohttp import WSCloseCode, WSMsgType, web

from docproc_browser.filters.chain import FetchFilters
from docproc_browser.record.outcome import describe, end
from docproc_browser.remote.wire import JOB_FIELDS, RENDER_PATH, Message, pack, pack_hop, unpack, unpack_hop
from docproc_browser.resources.messages import FetchError, Request, Response
from docproc_browser.schemas import Document, Status
from docproc_browser.server.gate import Gate
from docproc_browser.server.service import Refusal, Service

# The client has no answer, which is different from refusing one.
_NOT_THERE = "not_found"

log = logging.getLogger(__name__)


class RenderSocket:
    def __init__(self, service: Service, gate: Gate) -> None:
        self._service = service
        self._gate = gate
        self._sockets: set[web.WebSocketResponse] = set()
        self._jobs: set[asyncio.Task[None]] = set()

    def routes(self) -> list[web.RouteDef]:
        return [web.get(RENDER_PATH, self._converse)]

    async def close(self) -> None:
        await asyncio.gather(*self._jobs, return_exceptions=True)
        await asyncio.gather(*(socket.close(code=WSCloseCode.GOING_AWAY) for socket in self._sockets))

    async def _converse(self, request: web.Request) -> web.WebSocketResponse:
        self._service.require_running()
        socket = web.WebSocketResponse(max_msg_size=self._gate.max_bytes + 1, compress=False, timeout=1)
        await socket.prepare(request)
        identity, archives = self._service.loader.renderer.identity(), self._service.loader.resources.archive_digests()
        hello = pack(
            "hello", profile=identity.profile, version=identity.build, archives=archives, max_bytes=self._gate.max_bytes
        )
        self._sockets.add(socket)
        caller = None
        try:
            await socket.send_bytes(hello)
            async for received in socket:
                if received.type != WSMsgType.BINARY:
                    break
                message = unpack(received.data)
                if caller and not caller.finished:
                    caller.answers.put(message)
                elif message.kind == "job":
                    caller = _Caller(socket)
                    self._jobs.add(job := asyncio.create_task(self._serve(request, message, caller)))
                    job.add_done_callback(self._jobs.discard)
        except (ValueError, ConnectionError) as error:
            log.debug("a client's connection ended: %s", error)
        finally:
            self._sockets.discard(socket)
            if caller:
                caller.answers.put(None)
        return socket

    async def _serve(self, request: web.Request, job: Message, caller: "_Caller") -> None:
        with self._gate.serving(request):
            try:
                reply = await self._service.submit(self._render, job, caller)
            except Refusal as refusal:
                reply = pack(refusal.code)
        caller.finished = True
        await caller.send(reply)

    def _render(self, job: Message, caller: "_Caller") -> bytes:
        started = perf_counter()
        document = Document()
        try:
            document.ParseFromString(job.payload)
            caller.filters = self._service.browser.chain.filters.around_fetches(document)
            session = self._service.loader.resources.session(document, caller.fetch)
            session.saved_in = "" if session.live else job.head["saved_in"]
            caller.deadline = session.deadline
            scripts = tuple((name, source) for name, source in job.head["scripts"])
            self._service.loader.renderer.render(document, session, interact=job.head["interact"], scripts=scripts)
            if caller.filters:
                caller.filters.report_failure()
        except Exception as error:
            end(document, Status.FAILED, "internal_error", describe(error, document.url))
        self._service.count(document, started)
        for name in JOB_FIELDS:
            document.ClearField(name)
        return pack("result", document.SerializeToString())


class _Caller:
    """The client, as one job's thread sees it."""

    deadline: float
    filters: FetchFilters | None  # the operator's, for what the engine fetches itself

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self.answers: SimpleQueue[Message | None] = SimpleQueue()
        self.finished = False
        self._socket = socket
        self._loop = asyncio.get_running_loop()
        self._turn = Lock()  # prefetching asks from several threads
        self._silent = False

    async def send(self, data: bytes) -> None:
        try:
            await self._socket.send_bytes(data)
        except ConnectionError:
            self.answers.put(None)

    def fetch(self, request: Request, own_fetch: Callable[[Request], Response]) -> Response:
        answer = self._ask(request)
        if answer.kind == "response":
            return unpack_hop(Response, answer)
        if answer.head["reason"] != _NOT_THERE:
            raise FetchError(answer.head["reason"])
        return self.filters(request, own_fetch) if self.filters else own_fetch(request)

    def _ask(self, request: Request) -> Message:
        with self._turn:
            if not self._silent and not self.finished:
                seconds = max(0, self.deadline - monotonic())
                asyncio.run_coroutine_threadsafe(self.send(pack_hop("request", request, seconds)), self._loop)
                try:
                    if answer := self.answers.get(timeout=seconds):
                        return answer
                except Empty:
                    pass
            self._silent = True  # a late answer would be taken for the next request's
            raise FetchError("timeout")
