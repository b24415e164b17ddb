"""Writes what the installed release stores, into a folder beside this file that is named after it."""

import json
from contextlib import redirect_stdout
from pathlib import Path

import fsspec

from docproc_browser import Browser, __version__
from docproc_browser.archives.building import build_index
from docproc_browser.pipelines.cli import main
from docproc_browser.pipelines.formats import hits
from docproc_browser.record.dicts import DEFAULT_NAMES, from_dict

# Records and indexes name their files in full, so these lie in memory, where no path is one machine's.
CRAWL, MORE = "memory://released/crawl.warc.gz", "memory://released/more.jsonl"
CHAIN = ["--extractors", "text,interaction,links,cookies,metadata,html,checksum,snapshot"]
PAGES = {
    "logo": "<p>Harbour</p><a href=/><!-- logo --><img src=l.png></a>",
    "fonts": "<font>" * 6000 + "Old page",
    "advert": "<p id=p>Loading</p><script>p.textContent = 'Catalogue'; setTimeout(() => { for (;;); }, 10)</script>",
    "lacking": "<ul id=products></ul><button id=basket></button><script src=/shop.js></script><script src=/gone.js></script>",
}
SETTINGS = [
    "--allow-popups",
    "--blacklist",
    r"ads\.example",
    "--cache-size",
    "64",
    "--filters",
    "no_repeat,statistics",
]


def command(*arguments):
    assert main(list(arguments)) == 0


def make(folder):
    memory = fsspec.filesystem("memory")
    command("sample", CRAWL)
    records = [{"url": f"http://shop.example/{name}", "content": page, "shelf": 7} for name, page in PAGES.items()]
    memory.pipe(MORE, "".join(json.dumps(record) + "\n" for record in records).encode())
    (folder / "crawl.warc.gz").write_bytes(memory.cat(CRAWL))

    for kind in ("jsonl", "parquet", "protobuf"):
        output = f"memory://released/{kind}"
        command("run", CRAWL, MORE, "-o", output, "--format", kind, "--shards", "1", "--workers", "1", *CHAIN)
        for part in memory.glob(f"{output}/part-*"):
            memory.get_file(part, str(folder / kind / Path(part).name))

    with (folder / "index-dump.json").open("w") as dump:
        lines = [line for part in sorted(folder.glob("jsonl/*")) for line in part.read_bytes().splitlines()]
        for document in map(from_dict, map(json.loads, lines)):
            source = hits.source_of(document, DEFAULT_NAMES) | {hits.FIELD: hits.outputs_of(document)}
            print(json.dumps({"_id": document.url, "_source": source}), file=dump)

    with Browser(archives=[CRAWL], extractors=CHAIN[1]) as browser:
        (folder / "with-archive.json").write_text(json.dumps(browser.process(records[-1])) + "\n")

    index = build_index([CRAWL], "memory://released/indexes")
    memory.get_file(index, str(folder / "replay.sqlite"))
    with (folder / "config.xml").open("w") as config, redirect_stdout(config):
        command("config", *SETTINGS, *CHAIN)


if __name__ == "__main__":
    target = Path(__file__).parent / __version__
    target.mkdir(exist_ok=True)
    make(target)
