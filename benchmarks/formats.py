"""CPU a record for each input and output format, and for Enrich in a user's pipeline, on pages without scripts."""

import argparse
import gzip
import zipfile
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

import apache_beam as beam
from apache_beam.options.pipeline_options import PipelineOptions

from benchmarks.cpu import cpu_seconds
from benchmarks.crawls import RUN, measure, pages, write_jsonl, write_warc
from docproc_browser import Browser, Document
from docproc_browser.pipelines.formats.splits import Cut
from docproc_browser.pipelines.inputs import Reading, find_inputs, plan
from docproc_browser.pipelines.sinks import FileSink
from docproc_browser.stages import Enrich, ExtractLinks, ExtractText, Finish, Render

EXTRACTORS = ["text", "links"]


def seconds(work: Callable[[], object]) -> float:
    """The least of three, so without imports."""
    times = []
    for _ in range(3):
        started = cpu_seconds()
        work()
        times.append(cpu_seconds() - started)
    return min(times)


def write(path: Path, documents: list[Document], format: str, compression: str | None = None) -> Path:
    with path.open("wb") as file:
        FileSink(str(path.parent), format, compression).encode(file, enumerate(documents))
    return path


def read(path: Path) -> None:
    """With the scan that indexes the file and cuts it into splits."""
    for split in plan(find_inputs([str(path)], Reading()), Reading(), Cut(32), (), mkdtemp(dir=path.parent)).splits:
        deque(split.documents(), 0)


def make_inputs(folder: Path, documents: list[Document]) -> list[Path]:
    crawl = [(document.url, document.content) for document in documents]
    warc, lines = write_warc(folder / "in.warc.gz", iter(crawl)), write_jsonl(folder / "in.jsonl", iter(crawl))
    with zipfile.ZipFile(wacz := folder / "in.wacz", "w") as package:
        package.write(warc, "archive/data.warc.gz")
    (packed := folder / "in.jsonl.gz").write_bytes(gzip.compress(lines.read_bytes(), 6))
    (saved := folder / "saved").mkdir()
    for number, document in enumerate(documents):
        (saved / f"{number}.html").write_text(document.content)
    typed = write(folder / "in.parquet", documents, "parquet"), write(folder / "in.pb", documents, "protobuf")
    return [warc, write_warc(folder / "in.warc", iter(crawl)), wacz, lines, packed, *typed, saved]


def in_pipeline(make: Callable[[str, str], Any], size: tuple[int, int], transform: Callable[[], Any]) -> float:
    """Less what the same pipeline costs without the transform."""

    def run(last: Callable[[], Any]) -> None:
        with beam.Pipeline(options=PipelineOptions(["--runner=FnApiRunner"])) as pipeline:
            crawl = pipeline | beam.Impulse() | beam.FlatMap(lambda _: pages(*size))
            _ = crawl | beam.MapTuple(make) | last()

    return seconds(partial(run, transform)) - seconds(partial(run, lambda: beam.Map(id)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=2000)
    parser.add_argument("--kilobytes", type=int, default=20, help="a page")
    args = parser.parse_args()

    def report(name: str, total: float) -> None:
        print(f"{name:<34}{1000 * total / args.records:>7.3f} ms")

    size = args.records, args.kilobytes
    documents = [Document(url=url, content=html) for url, html in pages(*size)]
    with Browser(extractors=EXTRACTORS) as browser:
        enriched = list(map(browser.process, documents))
        report("Browser.process alone", seconds(lambda: deque(map(browser.process, documents), 0)))
    with TemporaryDirectory() as name:
        folder = Path(name)
        inputs = make_inputs(folder, documents)
        for path in inputs:
            report(f"read {path.name}", seconds(partial(read, path)))
        for output in ("jsonl", None), ("jsonl", "gzip"), ("jsonl", "zstd"), ("parquet", None), ("protobuf", None):
            report(f"write {output[0]} {output[1] or ''}", seconds(partial(write, folder / "out", enriched, *output)))
        run = partial(measure, *RUN, "--output", folder / "run", "--workers", 1, "--extractors", ",".join(EXTRACTORS))
        start_up = run(write_warc(folder / "one.warc.gz", pages(1, 1))).cpu
        report("run, WARC to JSON Lines", run(inputs[0]).cpu - start_up)
    kinds: dict[str, Callable[[str, str], Any]] = {
        "Documents": lambda url, html: Document(url=url, content=html),
        "dicts": lambda url, html: {"id": 1, "url": url, "content": html},
        "Rows": lambda url, html: beam.Row(id=1, url=url, content=html),
    }
    for kind, make in kinds.items():
        report(f"Enrich on {kind}", in_pipeline(make, size, lambda: Enrich(extractors=EXTRACTORS)))
        by_hand = in_pipeline(make, size, lambda: Render() | ExtractText() | ExtractLinks() | Finish())
        report(f"its parts by hand on {kind}", by_hand)


if __name__ == "__main__":
    main()
