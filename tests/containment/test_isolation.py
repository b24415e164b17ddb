"""Ordinary JavaScript reaches neither another origin's frame nor the platform's way out."""

import json
from pathlib import Path

import pytest

from docproc_browser import Browser, Document, Status
from tests.archives.support import response, write

SPY = Path(__file__).with_name("spy.js").read_text()
FOREIGN = b"""<p>Secret</p><iframe></iframe><iframe name="inner" srcdoc="Secret"></iframe><script>
Object.prototype.owner = "foreign";
onmessage = (event) => {
  if (event.data === "throw") queueMicrotask(() => missing());
  if (event.data === "reject") Promise.reject(new Error("rejected"));
  if (event.data === "look") parent.length + parent[0];
  const data = { list: [1], map: new Map([[1, {}]]), error: new Error(), bytes: new Uint8Array(1), blob: new Blob(["x"]) };
  (event.ports[0] ?? event.source).postMessage(data, event.ports[0] ? [] : "*");
};
</script>"""
AT_EVERY_DEPTH = """let left = 300;
(function dive() {{ try {{ dive() }} catch {{}} if (left-- > 0) try {{ {} }} catch (error) {{ keep(error) }} }})()"""
ATTEMPTS = {
    "nothing": "",
    "properties": """for (const name of ["document", "location", "constructor", "__proto__", "frames", 0, 1, "inner"])
        try { keep(other[name]); keep(other[name].document) } catch (error) { keep(error) }
        keep(frame.contentDocument); keep(Object.getPrototypeOf(other)); keep(open("", "inner"))""",
    "messages": "other.postMessage({ list: [1], set: new Set([{}]), bytes: new Uint8Array(1) }, '*')",
    "ports": "const { port1, port2 } = new MessageChannel(); port1.onmessage = keep; other.postMessage(0, '*', [port2])",
    "its errors": "other.postMessage('throw', '*'); other.postMessage('reject', '*')",
    "its calls": "other.postMessage('look', '*')",
    "a message that it cannot read": """for (let depth = 500; depth < 8000; depth += 250) {
        let list = []; for (let i = 0; i < depth; i++) list = [list];
        try { other.postMessage(list, '*') } catch {} }""",
    "overflow while counting its frames": "other.length;" + AT_EVERY_DEPTH.format("other.length"),
    "overflow while making its blank frame": "other.length;" + AT_EVERY_DEPTH.format("other[0]"),
    "navigation": "other.location = 'javascript:parent.postMessage(document.body.textContent, `*`)'",
    "stack traces": """Error.prepareStackTrace = (error, sites) => sites.forEach((site) => keep(site.getFunction()));
        const look = function () { keep(new Error().stack); keep(look.caller); keep(look.caller?.arguments) };
        setTimeout(look); queueMicrotask(look); frame.onclick = look; frame.click()""",
    "waiting tasks": """scrollTo(0, 10); frame.scrollTop = 1; frame.animate({ opacity: 0 }, 1e6); requestAnimationFrame(keep);
        const request = new XMLHttpRequest(); request.open("GET", "/"); request.send(); keep(request);
        keep(new WebSocket("ws://site.test/")); keep(indexedDB.open("a")); keep(fetch("/").catch(keep));
        keep(new Worker(URL.createObjectURL(new Blob(["postMessage(1)"])))); localStorage.a = 1;
        findLeaks = ((early, late) => () => early + late())(findLeaks(), findLeaks)""",
}


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    records = [response("http://other.test/", FOREIGN, {"Content-Type": "text/html"})]
    archive = write(tmp_path_factory.mktemp("isolation"), records)
    extractors = ["text", ("script", {"leaks": "findLeaks()"})]
    with Browser(archives=[archive], extractors=extractors) as opened:
        yield opened


def leaks(browser, code):
    markup = f"""<p>Own</p><script>{SPY}</script><script>
    for (const type of ["message", "error", "unhandledrejection"])
      addEventListener(type, (event) => {{ keep(event); if (event.data == "Secret") document.body.append(event.data) }});
    const frame = document.body.appendChild(document.createElement("iframe"));
    frame.src = "http://other.test/";
    frame.onload = () => {{ const other = frame.contentWindow; {code}; document.body.append("Tried") }};
    </script>"""
    result = browser.process(Document(url="http://site.test/", content=markup))
    assert (result.status != Status.FALLBACK, result.text.split()) == (True, ["Own", "Tried"]), result.diagnostics
    return json.loads(result.fields["leaks"])


@pytest.mark.parametrize("name", ATTEMPTS)
def test_a_page_that_watches_everything_gets_nothing(browser, name):
    assert leaks(browser, ATTEMPTS[name]) == ""


def test_the_search_finds_what_is_there(browser):
    assert leaks(browser, "[].concat({ [Symbol()]: { owner: `foreign` } })") == " foreign object"
