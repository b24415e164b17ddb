"""The network through the whole browser."""

from docproc_browser import Browser


def test_a_url_is_fetched_rendered_recorded_and_repeated_offline(serve, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    other = serve({"/secret": (200, {}, b'{"secret": 1}')})
    markup = f'<script src="app.js"></script><script src="{other.url}/secret"></script><a href="next">Next</a>'
    server = serve(
        {
            "/": (302, {"Location": "/shop/", "Set-Cookie": "visit=1"}, b""),
            "/shop/": (200, {"Content-Type": "text/html"}, markup.encode()),
            "/shop/app.js": (200, {}, b"document.write('<p>' + document.cookie + '</p>')"),
        }
    )
    folder = str(tmp_path / "recorded")
    with Browser(network=True, resources={"allow_hosts": ["127.0.0.1"], "record": folder}) as browser:
        live = browser.process({"url": server.url})
    requests = len(server.seen)
    with Browser(archives=[folder]) as browser:
        again = browser.process({"url": server.url})

    assert live["text"].split() == ["visit=1", "Next"]
    assert f"{server.url}/shop/next" in [link["url"] for link in live["links"]]
    assert live["diagnostics"]["missing_dependencies"] == [{"url": f"{other.url}/secret", "reason": "wrong_type"}]
    for record in live, again:
        record["diagnostics"].pop("elapsed_ms", None)
        del record["fingerprint"]  # the settings differ
    assert again == live
    assert requests == len(server.seen) == 4  # with robots.txt: the prefetched script is not downloaded twice
