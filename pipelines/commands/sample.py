"""Write a small sample crawl of http://shop.example/ as a WARC file."""

import argparse
from importlib.resources import files
from io import BytesIO
from uuid import NAMESPACE_URL, uuid5

from docproc_browser.errors import UserError

SITE = "http://shop.example/"
_DATE = "2024-03-01T12:00:00Z"
_TYPES = {"html": "text/html; charset=utf-8", "js": "text/javascript", "json": "application/json"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the file to write, such as crawl.warc.gz")


def main(args: argparse.Namespace, extra: list[str]) -> int:
    from docproc_browser.pipelines import storage

    crawl = _crawl(compressed=args.file.endswith(".gz"))
    filesystem, path = storage.locate(args.file)
    if not filesystem.exists(path):
        with storage.create(args.file) as stream:
            stream.write(crawl)
    elif filesystem.size(path) != len(crawl) or storage.read_bytes(args.file) != crawl:
        raise UserError(f"{args.file} exists and is not the sample; choose another name")
    print(f"{args.file} holds a sample crawl of {SITE}")
    return 0


def _crawl(compressed: bool) -> bytes:
    from warcio.statusandheaders import StatusAndHeaders
    from warcio.warcwriter import WARCWriter

    crawl = BytesIO()
    writer = WARCWriter(crawl, gzip=compressed)
    site = files("docproc_browser.pipelines") / "sample"
    for name, body in sorted((file.name.removesuffix("index.html"), file.read_bytes()) for file in site.iterdir()):
        url = SITE + name
        headers = StatusAndHeaders("200 OK", [("Content-Type", _TYPES[name.rpartition(".")[2] or "html"])], "HTTP/1.1")
        fields = {"WARC-Date": _DATE, "WARC-Record-ID": f"<{uuid5(NAMESPACE_URL, url).urn}>"}
        writer.write_record(
            writer.create_warc_record(url, "response", BytesIO(body), len(body), "", fields, http_headers=headers)
        )
    return crawl.getvalue()
