"""The status port. It is served on the event loop, so it answers while every document thread is busy."""

from typing import Any
from xmlrpc.client import INVALID_METHOD_PARAMS, Fault

from aiohttp import web

from docproc_browser.server import xml_rpc
from docproc_browser.server.documents import XML_RPC_PATHS
from docproc_browser.server.gate import Gate
from docproc_browser.server.logs import set_level
from docproc_browser.server.metrics import CONTENT_TYPE
from docproc_browser.server.service import Service

_MAX_CALL_BYTES = 16 * 1024


class StatusPort:
    def __init__(self, service: Service, gate: Gate) -> None:
        self._service = service
        self._gate = gate
        self._methods: dict[str, Any] = {
            "Status.statistics": service.statistics,
            "Status.flushCache": service.flush_cache,
            "Status.setLogLevel": _set_log_level,
        }

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/metrics", self._metrics),
            web.get("/healthz", self._health),
            web.get("/readyz", self._readiness),
            *(web.post(path, self._xml_rpc) for path in XML_RPC_PATHS),
        ]

    async def _xml_rpc(self, request: web.Request) -> web.Response:
        body = await self._gate.read(request, _MAX_CALL_BYTES)
        return web.Response(body=xml_rpc.answer(body, self._methods), content_type="text/xml")

    async def _metrics(self, request: web.Request) -> web.Response:
        return web.Response(body=self._service.metrics.exposition(), headers={"Content-Type": CONTENT_TYPE})

    async def _health(self, request: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    async def _readiness(self, request: web.Request) -> web.Response:
        self._service.require_running()
        return web.Response(text="ready\n")


def _set_log_level(level: object) -> bool:
    try:
        set_level(str(level))
    except ValueError as error:
        raise Fault(INVALID_METHOD_PARAMS, str(error)) from None
    return True
