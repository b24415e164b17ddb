"""Diagnostics name the APIs of Chromium's that a page failed on, and nothing of the page's own."""

import json
from urllib.parse import quote

import pytest

from docproc_browser import Browser, Document
from docproc_browser.renderer.engine.missing_apis import LIST
from tests.web.record_missing_apis import missing_among


@pytest.fixture(scope="module")
def browser():
    with Browser(extractors=["text"]) as opened:
        yield opened


def diagnostics_of(browser, markup):
    document = Document(url="https://site.test/", content_bytes=markup.encode(), content_type="text/html;charset=utf-8")
    return browser.process(document).diagnostics


def test_the_list_names_nothing_that_is_defined():
    listed = json.loads(LIST.read_text())
    defined = set(listed["names"]) - set(missing_among(**listed))
    assert not defined, "run `python -m tests.web.record_missing_apis`"


@pytest.mark.parametrize("template", ["<p>\n<script>{}</script>", "<script type=module>{}</script>", None])
@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("new RTCPeerConnection()", "RTCPeerConnection"),
        ("var é = '😀'; new window.RTCPeerConnection()", "RTCPeerConnection"),
        ("let a = 1;\n\nlet b = 2; self.showOpenFilePicker(a,\n b)", "showOpenFilePicker"),
        ("window.WebAssembly.compile()", "WebAssembly"),
        ("var a = 1; a = [a, navigator.usb.getDevices()]", "Navigator.usb"),
        ("navigator.usb.onconnect = null", "Navigator.usb"),
        ("navigator.requestMIDIAccess().then(() => {})", "Navigator.requestMIDIAccess"),
        ("document.browsingTopics()", "Document.browsingTopics"),
        ("const v = document.createElement('video');\nv\n  .setMediaKeys(null)", "HTMLMediaElement.setMediaKeys"),
        ("document.createElement('video').setMediaKeys(null)", "HTMLMediaElement.setMediaKeys"),
        ("Atomics.waitAsync()", "Atomics.waitAsync"),
        ("class Meter extends window.Sensor {}", "Sensor"),
        ("var a = {}; a instanceof window.Sensor", "Sensor"),
        ("const { requestDevice } = navigator.usb", "Navigator.usb"),
        ("(async () => { await 1; Temporal.Now })()", "Temporal"),
        ("try { Temporal.Now } catch (error) { console.error('Could not render', error) }", "Temporal"),
    ],
)
def test_a_failure_names_its_api(browser, template, code, name):
    markup = template.format(code) if template else f'<script src="data:text/javascript,{quote(code)}"></script>'
    assert list(diagnostics_of(browser, markup).missing_apis) == [name]


@pytest.mark.parametrize(
    "code",
    [
        "jQuery('p')",
        "window.ga('send')",
        "window.dataLayer.push(1)",
        "document.body.attachEvent('onload', null)",
        "var shop = {}; shop.remote.connect()",
        "var shop = {}; shop.start(window.WebAssembly)",
        "var shop = {}; if (navigator.usb) 1; shop.cart.total",
        "throw new Error('WebAssembly is not defined')",
    ],
)
def test_a_fault_of_the_page_names_none(browser, code):
    diagnostics = diagnostics_of(browser, f"<script>{code}</script>")
    assert diagnostics.script_errors
    assert not diagnostics.missing_apis


def test_testing_for_an_api_is_no_failure(browser):
    assert not diagnostics_of(browser, "<script>try { WebAssembly } catch {} navigator.usb?.x</script>").missing_apis
