"""Start-up, peak memory and time as the input grows tenfold, and one worker against two on one file. Linux only."""

import argparse
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.crawls import RUN, Cost, measure, pages, write_jsonl, write_warc


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=10_000, help="of the small input; the large has ten times more")
    parser.add_argument("--kilobytes", type=int, default=5, help="a page")
    parser.add_argument("--scripted-every", type=int, default=10, help="every so many pages has a script")
    parser.add_argument("--format", choices=("warc.gz", "jsonl"), default="warc.gz")
    args = parser.parse_args()
    write = write_jsonl if args.format == "jsonl" else write_warc

    started = time.monotonic()
    subprocess.run([*RUN, "--help"], check=True, stdout=subprocess.DEVNULL)
    print(f"--help: {time.monotonic() - started:.2f} s")
    print(f"{'records':>9} {'workers':>8} {'wall, s':>8} {'CPU, s':>8} {'peak, MB':>9}")
    with TemporaryDirectory() as folder:

        def run(records: int, workers: int) -> Cost:
            crawl = Path(folder, f"{records}.{args.format}")
            if not crawl.exists():
                write(crawl, pages(records, args.kilobytes, args.scripted_every))
            cost = measure(*RUN, crawl, "--output", Path(folder, "out"), "--workers", workers)
            print(f"{records:>9,} {workers:>8} {cost.wall:>8.2f} {cost.cpu:>8.2f} {cost.peak:>9.0f}")
            return cost

        run(1, 2)
        small, large, alone = run(args.records, 2), run(10 * args.records, 2), run(10 * args.records, 1)
    print(
        f"Ten times the records: {large.wall / small.wall:.1f} times the time, {large.peak / small.peak:.2f} the memory"
    )
    print(f"Two workers: {alone.wall / large.wall:.2f} times the throughput of one, start-up included")


if __name__ == "__main__":
    main()
