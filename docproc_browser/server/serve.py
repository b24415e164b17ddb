"""Opens the two ports, and closes them once accepted work is done."""

import asyncio
import errno
import logging
import os
import signal
import ssl
from contextlib import AsyncExitStack
from ipaddress import ip_address

from aiohttp import web

from docproc_browser.config.sections.service import TOKEN_VARIABLE, ServerSettings, token_for
from docproc_browser.config.settings import Settings
from docproc_browser.errors import UserError
from docproc_browser.server.documents import DocumentPort
from docproc_browser.server.gate import Gate
from docproc_browser.server.render_socket import RenderSocket
from docproc_browser.server.service import Service
from docproc_browser.server.status import StatusPort

log = logging.getLogger(__name__)


def serve_until_signalled(settings: Settings) -> None:
    async def main() -> None:
        stop = asyncio.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
        async with await start(settings):
            await stop.wait()

    asyncio.run(main())


async def start(settings: Settings) -> AsyncExitStack:
    """Starts to listen. Closing the result finishes accepted work and stops the service."""
    server = settings.server
    token = token_for(server.token)
    if not token and not _is_loopback(server.host):
        raise UserError(f"listening on {server.host!r} needs a token: set ${TOKEN_VARIABLE} or --token")
    if settings.client.engines:
        raise UserError("a service renders pages itself: leave out the engines setting")
    tls = _tls(server)
    async with AsyncExitStack() as stack:
        service = Service(settings)
        stack.callback(service.close)
        gate = Gate(service, token)
        sockets = RenderSocket(service, gate)
        ports = {
            server.port: DocumentPort(service, gate).routes() + sockets.routes(),
            server.port + 1: StatusPort(service, gate).routes(),
        }
        runners: list[web.AppRunner] = []
        stack.callback(asyncio.create_task(gate.drop_slow_callers(runners)).cancel)
        for port, routes in ports.items():
            application = web.Application(middlewares=[gate.guard])
            application.add_routes(routes)
            runners.append(runner := web.AppRunner(application, access_log=None, handler_cancellation=True))
            await runner.setup()
            stack.push_async_callback(runner.cleanup)
            await _listen(runner, server.host, port, tls)
        stack.push_async_callback(sockets.close)
        stack.push_async_callback(service.drain)
        stack.callback(log.info, "stopping once accepted documents are finished")
        log.info("listening on %s: documents on port %d, status on port %d", server.host, *ports)
        return stack.pop_all()


async def _listen(runner: web.AppRunner, host: str, port: int, tls: ssl.SSLContext | None) -> None:
    try:
        await web.TCPSite(runner, host, port, ssl_context=tls, backlog=1024).start()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UserError(f"port {port} on {host} is in use; the service needs --port and the next one") from None
        raise UserError(f"cannot listen on {host} port {port}: {error.strerror or error}") from None


def _is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def _tls(server: ServerSettings) -> ssl.SSLContext | None:
    if not server.tls_certificate:
        if server.tls_key:
            raise UserError("--tls-key needs --tls-certificate")
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    files = [os.path.expanduser(name) for name in (server.tls_certificate, server.tls_key) if name]
    try:
        context.load_cert_chain(files[0], files[-1])
    except OSError as error:
        raise UserError(f"cannot load a TLS certificate and key from {' and '.join(files)}: {error}") from None
    return context
