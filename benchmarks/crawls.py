"""Made-up crawls for benchmarks/scale.py and benchmarks/formats.py, and the cost of a command on them."""

import json
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage
from typing import NamedTuple

import psutil
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

RUN = [sys.executable, "-m", "docproc_browser.pipelines", "run", "--quiet", "--overwrite"]


class Cost(NamedTuple):
    wall: float
    cpu: float  # seconds, of the whole process tree
    peak: float  # MB of proportional set size, which counts what forked workers share once


def pages(count: int, kilobytes: int, scripted_every: int = 0) -> Iterator[tuple[str, str]]:
    """Addresses and markup. A page has three links a kilobyte."""
    chance = random.Random(1)
    words = ["".join(chance.choices("etaoinshrdlu", k=chance.randint(2, 9))) for _ in range(2000)]
    texts = [" ".join(chance.choices(words, k=44)) for _ in range(1000)]
    for number in range(count):
        body = "".join(
            f'<p>{chance.choice(texts)} <a href="/page/{chance.randrange(count + 500)}">{chance.choice(words)}</a></p>'
            for _ in range(3 * kilobytes)
        )
        if scripted_every and number % scripted_every == 0:
            body += "<script>document.body.append('written')</script>"
        yield f"http://site.example/page/{number}", f"<!doctype html><title>Page {number}</title>{body}"


def write_jsonl(path: Path, crawl: Iterator[tuple[str, str]]) -> Path:
    with path.open("w") as file:
        file.writelines(
            json.dumps({"id": n, "url": url, "content": html}) + "\n" for n, (url, html) in enumerate(crawl)
        )
    return path


def write_warc(path: Path, crawl: Iterator[tuple[str, str]]) -> Path:
    with path.open("wb") as file:
        writer = WARCWriter(file, gzip=path.suffix == ".gz")
        for url, html in crawl:
            headers = StatusAndHeaders("200 OK", [("Content-Type", "text/html; charset=utf-8")], "HTTP/1.1")
            body = html.encode()
            writer.write_record(
                writer.create_warc_record(url, "response", BytesIO(body), len(body), http_headers=headers)
            )
    return path


def measure(*command: object) -> Cost:
    before, started, peak = getrusage(RUSAGE_CHILDREN), time.monotonic(), 0
    with subprocess.Popen(list(map(str, command))) as process:
        while process.returncode is None:
            with suppress(psutil.Error):
                top = psutil.Process(process.pid)
                peak = max(peak, sum(each.memory_full_info().pss for each in (top, *top.children(recursive=True))))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.25)
    if process.returncode:
        raise SystemExit(f"failed: {command}")
    wall, after = time.monotonic() - started, getrusage(RUSAGE_CHILDREN)
    return Cost(wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, peak / 2**20)
