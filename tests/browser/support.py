"""Records, archives and users' code for the tests of the browser, the filters and the service."""

from io import BytesIO

from warcio import StatusAndHeaders, WARCWriter

URL = "http://shop.example/page"


def page(markup="<title>Shop</title><p>Served <a href=/a>link</a>", url=URL, **more):
    return {"url": url, "content": markup, **more}


def scripted(source, **more):
    return page(f"<title>Shop</title><p id=p>Served</p><script>{source}</script>", **more)


def urls(record):
    return [link["url"] for link in record["links"]]


def problems(record):
    return {problem["code"]: problem["message"] for problem in record["diagnostics"].get("problems", [])}


def missing(record):
    return {each["url"]: each["reason"] for each in record["diagnostics"].get("missing_dependencies", [])}


def timeless(record):
    return record | {"diagnostics": record["diagnostics"] | {"elapsed_ms": 0}}


def write_archive(path, responses):
    """`responses` maps each URL to its body, or to its status line, headers and body."""
    with open(path, "wb") as file:
        writer = WARCWriter(file, gzip=False)
        for url, response in responses.items():
            kind = "text/javascript" if url.endswith(".js") else "text/html"
            status, headers, body = (
                ("200 OK", [("Content-Type", kind)], response) if isinstance(response, str) else response
            )
            head = StatusAndHeaders(status, headers, protocol="HTTP/1.1")
            date = {"WARC-Date": "2020-01-02T03:04:05Z"}
            record = writer.create_warc_record(
                url, "response", BytesIO(body.encode()), len(body.encode()), http_headers=head, warc_headers_dict=date
            )
            writer.write_record(record)
    return str(path)


def install(folder, monkeypatch, group, **entries):
    """Puts a package's entry points where importlib finds them."""
    info = folder / "plugin-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: plugin\nVersion: 1.0\n")
    lines = [f"{name} = {path}" for name, path in entries.items()]
    (info / "entry_points.txt").write_text("\n".join([f"[{group}]", *lines]))
    monkeypatch.syspath_prepend(folder)


def count_words(document, settings, times: int = 1):
    document.fields["words"] = str(len(document.text.split()) * times)


class Tag:
    def __init__(self, value="tag"):
        self.value = value

    def extracted(self, document):
        document.title += f" {self.value}"
        return document
