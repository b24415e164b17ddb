"""The pages below pages/ as a site, for this engine and for Chromium alike.

Each pages/AREA/NAME.html (or .xhtml, .svg) is a test, and NAME.expected.json holds what Chromium made of it. Deeper
folders hold what those pages load. The same files are also served from a second origin.
"""

import io
import mimetypes
from pathlib import Path

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

FOLDER = Path(__file__).parent
PAGES = FOLDER / "pages"
ORIGINS = ("http://site.test", "http://other.test")


def all_pages():
    return sorted(path for path in PAGES.glob("*/*") if path.suffix in (".html", ".xhtml", ".svg"))


def url_of(page):
    return f"{ORIGINS[0]}/{page.relative_to(PAGES).as_posix()}"


def expectation_of(page):
    return page.with_suffix(".expected.json")


def response_for(path):
    """The headers and body for a URL's path, or None. A file NAME.headers beside NAME adds to its headers."""
    file = FOLDER / "harness.js" if path == "/harness.js" else PAGES / path.lstrip("/")
    if not file.is_file():
        return None
    headers = {"Content-Type": mimetypes.guess_type(file)[0] or "application/octet-stream"}
    extra = file.with_name(file.name + ".headers")
    if extra.exists():
        headers.update(line.split(": ", 1) for line in extra.read_text().splitlines())
    return headers, file.read_bytes()


def write_archive(target):
    files = [path for path in PAGES.rglob("*") if path.is_file() and not path.name.endswith(".expected.json")]
    paths = ["/harness.js", *(f"/{file.relative_to(PAGES).as_posix()}" for file in files)]
    responses = {path: response_for(path) for path in paths}
    for path in paths:
        if path.endswith(".queries"):  # an archive needs each query that NAME is asked for with
            name = path.removesuffix(".queries")
            responses |= {name + query: responses[name] for query in responses[path][1].decode().split()}
    write_responses(target, {origin + path: found for origin in ORIGINS for path, found in responses.items()})


def write_responses(target, responses):
    with target.open("wb") as out:
        writer = WARCWriter(out, gzip=False)
        for url, (headers, body) in responses.items():
            head = StatusAndHeaders("200 OK", list(headers.items()), protocol="HTTP/1.1")
            record = writer.create_warc_record(url, "response", io.BytesIO(body), len(body), http_headers=head)
            writer.write_record(record)


def assert_matches_survey(result, expected):
    assert "".join(result.text.split()) == "".join(expected["text"].split()), f"{result.text}\n{result.diagnostics}"
    anchors = {link.url.partition("#")[0] for link in result.links if link.kind == "anchor"}
    assert anchors == set(expected["links"]), f"{sorted(anchors)} != {expected['links']}"
