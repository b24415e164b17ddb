"""Wall time of `docproc-browser run --network` with a delay on every dependency, against none.

Each page loads a shared library, two scripts of its own and then, from one of those, its own JSON. The limit on
requests a second is lifted, because it would slow both runs alike and hide the delay.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PAGE = """<!doctype html><title>Page {0}</title><script src="/library.js"></script><ul id="list"></ul>
<script src="/options.js?page={0}"></script><script src="/app.js?page={0}"></script>"""
FILES = {
    "/library.js": "const add = text => list.appendChild(document.createElement('li')).append(text)",
    "/options.js": "const source = '/items.json?page=PAGE'",
    "/app.js": "fetch(source).then(response => response.json()).then(items => items.forEach(add))",
    "/items.json": json.dumps([f"item {number} of page PAGE." for number in range(50)]),
}


class Site(ThreadingHTTPServer):
    request_queue_size = 512
    delay = 0.0


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Site

    def do_GET(self) -> None:
        path, _, page = self.path.partition("?page=")
        body = FILES[path].replace("PAGE", page).encode()
        time.sleep(self.server.delay)
        self.send_response(200)
        self.send_header("Content-Type", "application/json" if path.endswith(".json") else "text/javascript")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass


def timed_run(pages: Path, output: Path, count: int, options: list[str]) -> float:
    command = [sys.executable, "-m", "docproc_browser.pipelines", "run", str(pages), "--output", str(output), "--quiet"]
    command += ["--network", "--allow-host", "127.0.0.1", "--resources-host-rate", "1000000", *options]
    start = time.monotonic()
    subprocess.run(command, check=True)
    elapsed = time.monotonic() - start
    records = [json.loads(line) for shard in output.glob("*.jsonl") for line in shard.read_bytes().splitlines()]
    complete = sum(f"item 49 of page {record['number']}." in record.get("text", "") for record in records)
    if complete != count:
        sys.exit(f"only {complete} of {count} pages got their content")
    return elapsed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options are passed to the run command.")
    parser.add_argument("--pages", type=int, default=300)
    parser.add_argument("--delay-ms", type=float, default=100)
    arguments, options = parser.parse_known_args()
    with Site(("127.0.0.1", 0), Handler) as site, tempfile.TemporaryDirectory() as folder:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        pages = Path(folder, "pages.jsonl")
        with pages.open("w") as file:
            for number in range(arguments.pages):
                url = f"http://127.0.0.1:{site.server_port}/{number}.html"
                print(json.dumps({"url": url, "content": PAGE.format(number), "number": number}), file=file)
        direct = timed_run(pages, Path(folder, "direct"), arguments.pages, options)
        site.delay = arguments.delay_ms / 1000
        delayed = timed_run(pages, Path(folder, "delayed"), arguments.pages, options)
        site.shutdown()
    print(f"{arguments.pages} pages: {direct:.2f} s without delay, {delayed:.2f} s with {arguments.delay_ms:g} ms")
    print(f"ratio {delayed / direct:.2f} (the aim is at most 2)")


if __name__ == "__main__":
    main()
