import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from docproc_browser.resources.messages import FetchError, Request
from docproc_browser.schemas.document_pb2 import Document

ORIGIN = "http://a.test"


class Seen(NamedTuple):
    method: str
    path: str
    headers: dict
    body: bytes


class Server(ThreadingHTTPServer):
    """Also stands in for a proxy. A route is (status, headers, body), or a function of the handler."""

    request_queue_size = 128

    def __init__(self, routes, address, tls):
        super().__init__((address, 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.routes, self.seen = routes, []
        self.url = f"{'https' if tls else 'http'}://{address}:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def paths(self):
        return [each.path for each in self.seen]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(OSError):  # the client hangs up on purpose
            super().handle()

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append(Seen(self.command, self.path, dict(self.headers), body))
        route = self.server.routes.get(self.path.partition("?")[0], (404, {}, b""))
        answer = route(self) if callable(route) else route
        if answer is None:
            self.close_connection = True
            return
        status, headers, body = answer
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_PUT = do_DELETE = do_OPTIONS = do_GET

    def log_message(self, *_):
        pass


def page(url=f"{ORIGIN}/page", **fields):
    return Document(url=url, content="<p>", **fields)


def outcome(session, url, destination="script", **fields):
    """The body, or the reason why there is none."""
    try:
        return session.fetch(Request(url, destination, **{"origin": ORIGIN, **fields})).body
    except FetchError as error:
        return error.reason


def reported(session):
    document = Document()
    session.report(document)
    return document


def missing(session):
    return [(each.url, each.reason) for each in reported(session).diagnostics.missing_dependencies]
