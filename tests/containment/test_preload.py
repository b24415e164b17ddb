"""With the network on, downloads start before the engine asks for them."""

import threading
from contextlib import suppress

import pytest

from docproc_browser import Browser
from docproc_browser.page.page import View
from docproc_browser.page.tree import Tree
from docproc_browser.renderer.preload import in_document, in_module
from tests.resources.support import Server

SITE = "http://site.test"
SCRIPT = {"Content-Type": "text/javascript"}


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<SCRIPT data-src=no SRC = 'a?b&amp;c'></SCRIPT>", ["/a?b&c script no-cors include"]),
        ("<base href=/in/><script type=module src=a></script>", ["/in/a script cors same-origin"]),
        ("<script crossorigin=use-credentials src=module></script>", ["/module script cors include"]),
        ('<link href="a" rel="StyleSheet">', ["/a style no-cors include"]),
        ("<link rel=modulepreload href=a>", ["/a script cors same-origin"]),
        ("<script type=module>import './a'</script>", ["/a script cors same-origin"]),
        ("<script nomodule src=a></script><script type=text/plain src=b></script>", []),
        ("<link rel=icon href=a><link rel='alternate stylesheet' href=b><link rel=stylesheet>", []),
        ("""<b onclick="x = '<link rel=stylesheet href=a>'"><noscript><link rel=stylesheet href=b></noscript>""", []),
        ("<!-- <script src=a></script> --><script>'<link rel=stylesheet href=b>'</script>", []),
    ],
)
def test_what_markup_preloads(markup, expected):
    requests = in_document(View.of(Tree(markup), f"{SITE}/", "utf-8"), frames=False)
    assert [
        f"{each.url[len(SITE) :]} {each.destination} {each.mode} {each.credentials}" for each in requests
    ] == expected


def test_only_static_imports_of_addresses_are_preloaded():
    source = """import a, {b as $} from "./a"; import"/b";export*from'../c';export {d}
    from "./d"; import e from "bare"; import("./later"); export default "./text"; export const f = "./text" """
    assert [each.url[len(SITE) :] for each in in_module(source, f"{SITE}/in/", SITE, "")] == [
        "/in/a",
        "/b",
        "/c",
        "/in/d",
    ]


def test_a_modules_imports_and_the_style_sheets_download_together_and_once():
    together = threading.Barrier(3, timeout=10)

    def when_all_have_come(headers, body):
        def answer(_):
            with suppress(threading.BrokenBarrierError):
                together.wait()
            return 200, headers, body

        return answer

    main = b"import a from './a.js'; import b from './b.js'; document.body.append(a, b, getComputedStyle(document.body).top)"
    routes = {
        "/main.js": (200, SCRIPT, main),
        "/a.js": when_all_have_come(SCRIPT, b"export default 'a'"),
        "/b.js": when_all_have_come(SCRIPT, b"export default 'b'"),
        "/style.css": when_all_have_come({"Content-Type": "text/css"}, b"body { top: 1px }"),
    }
    markup = "<link rel=stylesheet href=style.css><script type=module src=main.js></script><body>"
    with (
        Server(routes, "127.0.0.1", None) as server,
        Browser(network=True, resources={"allow_hosts": ["127.0.0.1"]}) as browser,
    ):
        record = browser.process({"url": f"{server.url}/", "content": markup})
        server.shutdown()
    assert (record["text"], together.broken, sorted(server.paths)) == ("ab1px", False, sorted(routes))
