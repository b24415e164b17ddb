"""CPU of a page without scripts at growing sizes, beside that of parsing it alone."""

import argparse
from collections.abc import Callable
from functools import partial

from selectolax.lexbor import LexborHTMLParser

from benchmarks.cpu import cpu_seconds
from docproc_browser.browser.browser import Browser
from docproc_browser.schemas import Document

SENTENCE = "The <em>oak</em> for this table grew for ninety years on a slope above the river. "


def page(number: int, links: int) -> Document:
    items = (f"<p>{SENTENCE * 2}<a href='../items/{number}-{item}.html'>Item {item}</a>" for item in range(links))
    body = f"<!doctype html><meta charset=utf-8><title>Page {number}</title>{''.join(items)}"
    return Document(url=f"http://shop.example/list/{number}", content_type="text/html", content_bytes=body.encode())


def milliseconds(work: Callable[[Document], object], pages: list[Document]) -> float:
    started = cpu_seconds()
    for document in pages:
        work(document)
    return (cpu_seconds() - started) * 1000 / len(pages)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--links", type=int, nargs="+", default=[50, 500, 5000], help="links in a page")
    parser.add_argument("--pages", type=int, default=50)
    args = parser.parse_args()
    print("links      KB   parse ms   text,links ms   default chain ms")
    with Browser(extractors="text,links") as short, Browser() as default:
        for browser in (short, default):
            browser.process(page(-1, 1))
        for links in args.links:
            pages = [page(number, links) for number in range(args.pages)]
            parse, brief, whole = map(
                partial(milliseconds, pages=pages),
                (lambda document: LexborHTMLParser(document.content_bytes), short.process, default.process),
            )
            print(f"{links:5} {len(pages[0].content_bytes) >> 10:7} {parse:10.2f} {brief:15.2f} {whole:18.2f}")


if __name__ == "__main__":
    main()
