"""What `reprocess` and `report` cost beside `run`: on files and, with --index, on an OpenSearch index. Linux only."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.crawls import RUN, measure, pages, write_jsonl

PROGRAM = RUN[: RUN.index("run")]
STORED = ["--extractors", "text,links,snapshot"]
MORE = ["--extractors", "text,links,metadata,checksum,snapshot"]
CASES = {"unchanged": STORED, "new extractors": MORE, "all again": [*MORE, "--force"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=5000)
    parser.add_argument("--kilobytes", type=int, default=5, help="a page")
    parser.add_argument("--scripted-every", type=int, default=1, help="every so many pages has a script")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--index", help="the address of a new index to fill; the server's own cost is not counted")
    args = parser.parse_args()
    flags = ["--quiet", "--workers", args.workers]

    def row(name: str, *command: object) -> None:
        cost = measure(*PROGRAM, *command)
        each = 1000 * cost.cpu / args.records
        print(f"{name:<32} {cost.wall:>8.2f} {each:>17.2f} {cost.peak:>9.0f}", flush=True)

    print(f"{'':<32} {'wall, s':>8} {'CPU a record, ms':>17} {'peak, MB':>9}", flush=True)
    with TemporaryDirectory() as folder:
        crawl = write_jsonl(Path(folder, "crawl.jsonl"), pages(args.records, args.kilobytes, args.scripted_every))
        stored = Path(folder, "stored")
        row("files: run", "run", crawl, "--output", stored, *STORED, *flags)
        for name, settings in CASES.items():
            row(f"files: reprocess, {name}", "reprocess", stored, "--output", Path(folder, name), *settings, *flags)
        row("files: report", "report", stored, "--output", Path(folder, "report.html"))
        if args.index:
            row("index: run", "run", crawl, "--output", args.index, *STORED, *flags)
            for name, settings in CASES.items():
                row(f"index: reprocess, {name}", "reprocess", args.index, "--in-place", *settings, *flags)


if __name__ == "__main__":
    main()
