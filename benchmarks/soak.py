"""A long `docproc-browser run` over mixed and hostile pages, while its renderers are killed at random.

It must give each page exactly one record, keep its memory flat and leave no process behind.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from statistics import median

import psutil

from benchmarks import crawls
from benchmarks.hostile import ENDLESS, FLOODS, MEMORY, UNCOUNTED

HOSTILE_EVERY = 50
ALLOWED_GROWTH = 1.25  # of memory, from the run's second quarter to its last
LIMITS = ["--javascript-timeout", "100", "--evaluation-timeout", "0.5", "--memory-limit", "16", "--max-page-size", "1"]

_HOSTILE = [page.markup for page in (ENDLESS | UNCOUNTED | MEMORY | FLOODS).values()]
_SAMPLE_SECONDS = 0.25


def mixed_pages(count: int) -> Iterator[tuple[str, str]]:
    """Every other page has a script."""
    hostile = cycle(random.Random(1).sample(_HOSTILE, len(_HOSTILE)))
    for number, (url, markup) in enumerate(crawls.pages(count, kilobytes=4, scripted_every=2)):
        yield url, next(hostile) if number % HOSTILE_EVERY == HOSTILE_EVERY - 1 else markup


class Watch:
    """Follows one run's own processes, and no others."""

    def __init__(self) -> None:
        self.seen: set[psutil.Process] = set()
        self.megabytes: list[float] = []
        self.kills = 0

    def follow(self, run: "subprocess.Popen[bytes]", seconds_a_kill: float) -> None:
        top, chance = psutil.Process(run.pid), random.Random(1)
        while run.poll() is None:
            with suppress(psutil.Error):
                children = top.children(recursive=True)
                self.seen.update(children)
                renderers = [each for each in children if "renderer.main" in " ".join(each.cmdline())]
                if renderers and chance.random() < _SAMPLE_SECONDS / seconds_a_kill:
                    chance.choice(renderers).kill()
                    self.kills += 1
                self.megabytes.append(sum(each.memory_info().rss for each in (top, *children)) / 2**20)
            time.sleep(_SAMPLE_SECONDS)

    def quarter(self, number: int) -> float:
        """The median, which the hostile pages' short peaks do not move."""
        size = len(self.megabytes)
        return median(self.megabytes[(number - 1) * size // 4 : number * size // 4] or self.megabytes)

    def leftovers(self) -> list[int]:
        _, alive = psutil.wait_procs(self.seen, timeout=2)
        return [each.pid for each in alive if each.status() != psutil.STATUS_ZOMBIE]


def is_sound(record: dict[str, object], causes: set[str]) -> bool:
    """Every record has its served text and links. Only a kill may cost an ordinary page what its script adds."""
    number, text = int(str(record["id"])), str(record.get("text"))
    if number % HOSTILE_EVERY == HOSTILE_EVERY - 1:
        return text.startswith("Served text") and bool(record["links"]) and bool(causes)
    is_whole = record["status"] == "rendered" and (number % 2 == 1 or text.endswith("written"))
    return bool(record.get("links")) and (is_whole or causes - {"interaction_stopped"} == {"renderer_crashed"})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options are passed to the run command.")
    parser.add_argument("--pages", type=int, default=50_000)
    parser.add_argument("--seconds-a-kill", type=float, default=2)
    arguments, options = parser.parse_known_args()
    watch, numbers, problems, unsound = Watch(), Counter[int](), Counter[str](), []
    with tempfile.TemporaryDirectory() as folder:
        pages, output = (
            crawls.write_jsonl(Path(folder, "pages.jsonl"), mixed_pages(arguments.pages)),
            Path(folder, "out"),
        )
        started = time.monotonic()
        with subprocess.Popen([*crawls.RUN, str(pages), "--output", str(output), *LIMITS, *options]) as run:
            watch.follow(run, arguments.seconds_a_kill)
        seconds = time.monotonic() - started
        for shard in output.glob("*.jsonl"):
            for record in map(json.loads, shard.read_bytes().splitlines()):
                causes = {problem["code"] for problem in record["diagnostics"]["problems"]}
                numbers[record["id"]] += 1
                problems.update(causes)
                if not is_sound(record, causes):
                    unsound.append(record["id"])

    early, late, leftovers = watch.quarter(2), watch.quarter(4), watch.leftovers()
    print(f"{numbers.total()} records in {seconds:.0f} s, with {watch.kills} renderers killed")
    print("problems:", ", ".join(f"{code} {count}" for code, count in problems.most_common()))
    print(f"resident memory: {early:.0f} MB in the second quarter, {late:.0f} MB in the last")
    faults = {
        f"the run ended with status {run.returncode}": run.returncode != 0,
        "not every page has exactly one record": numbers != Counter(range(arguments.pages)),
        f"records with wrong content: {unsound[:10]}": bool(unsound),
        f"more crashes than the {watch.kills} kills": problems["renderer_crashed"] > watch.kills,
        "memory grew": late > early * ALLOWED_GROWTH,
        f"processes are left: {leftovers}": bool(leftovers),
    }
    if any(faults.values()):
        sys.exit("; ".join(fault for fault, happened in faults.items() if happened))


if __name__ == "__main__":
    main()
