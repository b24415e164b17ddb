import json
import re
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from opensearchpy import OpenSearch, helpers

FIELD = "docproc_browser"
WRITES = "<script>document.write('smo' + 'ked lap' + 'sang')</script>"
NEEDS_SCRIPT = {"url": "http://a.example/needs", "content": "<p>Served</p><script src=/app.js></script>"}
SCRIPT = {"url": "http://a.example/app.js", "content": "document.write('from the script')"}


def page(number, **fields):
    return {"url": f"http://a.example/{number}", "content": f"<title>Tea</title><p>Page {number}</p>{WRITES}"} | fields


def counted(output):
    """The summary's counts by their first word."""
    lines = re.findall(r"^ +([\d,]+)  (\w+)", output.partition("Statuses:")[0], re.MULTILINE)
    return {word: int(count.replace(",", "")) for count, word in lines if count != "0"}


def read_lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


class Index:
    def __init__(self, port, name):
        self.port, self.name = port, name
        self.api = OpenSearch(f"http://127.0.0.1:{port}", timeout=60)
        self.address = f"opensearch+http://127.0.0.1:{port}/{name}"

    def create(self, documents=(), mappings=None, **settings):
        self.api.indices.create(index=self.name, body={"mappings": mappings or {}, "settings": settings})
        actions = [{"_index": self.name, "_id": str(n), **document} for n, document in enumerate(documents)]
        helpers.bulk(self.api, actions, refresh=True)

    def hits(self, query=None):
        body = {"query": query or {"match_all": {}}, "size": 1000, "seq_no_primary_term": True}
        found = self.api.search(index=self.name, body=body)["hits"]["hits"]
        return {hit["_id"]: hit for hit in found}

    def sources(self):
        return {key: hit["_source"] for key, hit in self.hits().items()}

    def edit(self, key, **fields):
        self.api.update(index=self.name, id=key, body={"doc": fields}, refresh=True)

    def mapping(self):
        return self.api.indices.get_mapping(index=self.name)[self.name]["mappings"]


class Relay(ThreadingHTTPServer):
    """Stands before the real server. `intercept(request, body)` may answer in its place, with a status and JSON."""

    def __init__(self, index):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.index = index
        self.intercept = lambda request, body: None
        self.address = f"opensearch+http://127.0.0.1:{self.server_port}/{index.name}"

    def __enter__(self):
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def forward(self, request, body):
        connection = HTTPConnection("127.0.0.1", self.index.port)
        connection.request(request.command, request.path, body, {"Content-Type": "application/json"})
        response = connection.getresponse()
        answer = response.status, json.loads(response.read() or "{}")
        connection.close()
        return answer


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, value = self.server.intercept(self, body) or self.server.forward(self, body)
        if status:  # else the connection is dropped
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(b"" if self.command == "HEAD" else json.dumps(value).encode())

    do_GET = do_POST = do_PUT = do_HEAD = do_DELETE = answer

    def log_message(self, *arguments):
        pass


def fragile(document, settings):
    """An extractor that fails while the file `broken` exists."""
    if Path("broken").exists():
        raise ValueError("it broke")
