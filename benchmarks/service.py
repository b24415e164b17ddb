"""What the service adds to a page's CPU, and how it bears four times its capacity. Needs Linux's /proc."""

import argparse
import json
import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from xmlrpc.client import ServerProxy

from benchmarks.cpu import cpu_seconds
from docproc_browser import Browser, Document
from tests.server.support import command


def page(number, size=50_000, script=""):
    paragraph = f"<p>Page {number} says that the quick brown fox jumps over the lazy dog. " + "Lorem ipsum. " * 30
    body = "".join(f'{paragraph}<a href="/{each}">More</a></p>\n' for each in range(size // (len(paragraph) + 28)))
    return {"url": f"http://shop.example/{number}", "content": f"<title>{number}</title>{body}{script}"}


def resident_mb(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def post(connection, body, content_type="application/json"):
    connection.request("POST", "/process", body, {"Content-Type": content_type})
    response = connection.getresponse()
    return response.status, response.read()


def added_cpu(count):
    records = [page(number) for number in range(count)]
    with (
        command() as running,
        Browser() as local,
        Browser(engines=running.address) as remote,
        closing(HTTPConnection(running.address)) as connection,
        ServerProxy(f"http://{running.address}") as rpc,
    ):

        def over_protobuf(record):
            _, body = post(connection, Document(**record).SerializeToString(), "application/x-protobuf")
            return Document.FromString(body).title

        ways = {
            "in process": lambda record: local.process(record)["title"],
            "HTTP, JSON": lambda record: json.loads(post(connection, json.dumps(record).encode())[1])["title"],
            "HTTP, protobuf": over_protobuf,
            "XML-RPC": lambda record: rpc.Browser.process(record)["title"],
            "engines client": lambda record: remote.process(record)["title"],
        }
        print(f"ms of CPU for a {len(records[0]['content']) // 1000} KB page, over {count} pages")
        print(f"{'':16}{'caller':>8}{'service':>8}{'added':>8}")
        baseline = None
        for name, title_of in ways.items():
            title_of(page(-1))
            both, service = cpu_seconds(), cpu_seconds(running.process.pid)
            titles = list(map(title_of, records))
            service = (cpu_seconds(running.process.pid) - service) * 1000 / count
            caller = (cpu_seconds() - both) * 1000 / count - service
            assert titles == list(map(str, range(count)))
            baseline = baseline or caller
            print(f"{name:16}{caller:8.2f}{service:8.2f}{caller + service - baseline:8.2f}")


def load(count, threads, queue):
    """Whether every request got its own result or "busy"."""
    callers = 4 * (threads + queue)
    flags = ["--max-threads", str(threads), "--max-queue-size", str(queue)]

    def call(number):
        record = page(number, script="<script>document.title += '!'</script>")
        with closing(HTTPConnection(running.address, timeout=120)) as connection:
            status, body = post(connection, json.dumps(record).encode())
        answer = json.loads(body)
        return "result" if status == 200 and answer["title"] == f"{number}!" else answer.get("error", "wrong")

    answers, memory = Counter(), []
    with command(*flags) as running, ThreadPoolExecutor(callers) as pool:
        for _ in range(5):
            answers.update(pool.map(call, range(count // 5)))
            memory.append(f"{resident_mb(running.process.pid):.0f}")
    print(f"\n{callers} callers against a capacity of {threads + queue}: {dict(answers)}")
    print(f"the service's MB after each fifth: {', '.join(memory)}")
    return answers.keys() <= {"result", "busy"}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=2000, help="pages for each protocol")
    parser.add_argument("--requests", type=int, default=20_000, help="requests in the load test")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--queue", type=int, default=6)
    args = parser.parse_args()
    added_cpu(args.pages)
    return 0 if load(args.requests, args.threads, args.queue) else 1


if __name__ == "__main__":
    sys.exit(main())
