"""The document port: one record a call, as XML-RPC, JSON or protobuf."""

import json
from base64 import b64encode
from collections.abc import Callable
from typing import Any
from xmlrpc.client import INVALID_METHOD_PARAMS, Fault

from aiohttp import web
from google.protobuf.message import DecodeError

from docproc_browser.record.dicts import from_dict, to_dict, to_json
from docproc_browser.schemas import Document
from docproc_browser.server import xml_rpc
from docproc_browser.server.gate import Gate
from docproc_browser.server.service import Refusal, Service

PROXY_HEADER = "Dependency-Proxy"
PROTOBUF_TYPES = ("application/x-protobuf", "application/protobuf")
XML_RPC_PATHS = ("/", "/RPC2")


class DocumentPort:
    def __init__(self, service: Service, gate: Gate) -> None:
        self._service = service
        self._gate = gate

    def routes(self) -> list[web.RouteDef]:
        return [web.post("/process", self._http), *(web.post(path, self._xml_rpc) for path in XML_RPC_PATHS)]

    async def _http(self, request: web.Request) -> web.Response:
        proxy = request.headers.get(PROXY_HEADER, "")
        if request.content_type in PROTOBUF_TYPES:
            body = await self._run(request, self._process_protobuf, proxy)
            return web.Response(body=body, content_type=request.content_type)
        return web.Response(body=await self._run(request, self._process_json, proxy), content_type="application/json")

    async def _xml_rpc(self, request: web.Request) -> web.Response:
        try:
            body = await self._run(request, xml_rpc.answer, {"Browser.process": self._process_struct})
        except Refusal as refusal:
            body = xml_rpc.response(Fault(refusal.status, str(refusal)))
        return web.Response(body=body, content_type="text/xml")

    async def _run(self, request: web.Request, work: Callable[[bytes, Any], bytes], argument: Any) -> bytes:
        """Parsing and writing happen on the document's thread too, so that a large record delays no other caller."""
        self._service.require_room()
        body = await self._gate.read(request)
        with self._gate.serving(request):
            return await self._service.submit(work, body, argument)

    def _process_protobuf(self, body: bytes, proxy: str) -> bytes:
        try:
            document = Document.FromString(body)
        except DecodeError:
            raise Refusal(400, "bad_request", "the body is not a docproc_browser.Document") from None
        self._service.process(document, proxy)
        return document.SerializeToString()

    def _process_json(self, body: bytes, proxy: str) -> bytes:
        try:
            record = json.loads(body)
        except (ValueError, RecursionError) as error:
            raise Refusal(400, "bad_request", f"the body is not JSON: {error}") from None
        if not isinstance(record, dict):
            raise Refusal(400, "bad_request", "the body must be one JSON object")
        document = from_dict(record)
        self._service.process(document, proxy)
        return to_json(document) + b"\n"

    def _process_struct(self, record: object, proxy: object = "") -> dict[str, Any]:
        if not isinstance(record, dict) or not isinstance(proxy, str):
            raise Fault(INVALID_METHOD_PARAMS, "Browser.process takes a struct, and optionally a proxy's URL")
        given = record.get("content_base64")
        if isinstance(given, bytes):  # XML-RPC's base64 has been decoded already
            record = record | {"content_base64": b64encode(given).decode()}
        document = from_dict(record)
        self._service.process(document, proxy)
        result = to_dict(document, original=record)
        if "content_base64" in result and document.HasField("content_bytes") and not isinstance(given, str):
            result["content_base64"] = document.content_bytes
        return result
