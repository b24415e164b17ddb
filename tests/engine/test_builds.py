"""What the newer QuickJS gets right, and that the older one's faulty collector never runs."""

import pytest

from docproc_browser import Browser, Status
from tests.engine.support import page, problems

SUSPENDED = """async function load() {
  let done;
  const ready = new Promise((resolve) => { done = resolve });
  setTimeout(() => done('Loaded'), 100);
  document.body.append(await ready);
}
load();
setTimeout(() => { for (let i = 0; i < 400000; i++) { const cycle = { pad: [i] }; cycle.self = cycle } }, 10)"""


@pytest.mark.parametrize("warm_start", [True, False])
@pytest.mark.parametrize("engine", ["quickjs-ng", "dukpy"])
def test_a_suspended_function_outlives_much_garbage(engine, warm_start):
    with Browser({"javascript": {"engine": engine}, "browser": {"warm_start": warm_start}}) as browser:
        results = [browser.process(page(f"<body><script>{SUSPENDED}</script>")) for _ in range(2)]
    assert [(each.status, each.text) for each in results] == [(Status.RENDERED, "Loaded")] * 2


@pytest.mark.parametrize(
    ("engine", "text"), [("newest", "function"), ("quickjs-ng", "function"), ("dukpy", "undefined")]
)
def test_the_setting_chooses_the_engine(engine, text):
    with Browser(javascript={"engine": engine}) as browser:
        assert browser.process(page("<script>document.write(typeof DisposableStack)</script>")).text == text


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("function* sum() { for (const x of yield) return x } const it = sum(); it.next(); return it.next([7]).value", "7"),
        ("let log = ''; { using held = { [Symbol.dispose]() { log += 'out' } }; log += 'in' } return log", "inout"),
        (r"return [/[\p{L}--[a-z]]/v.test('a'), /(?i:a)b/.test('Ab'), /(?<y>a)|(?<y>b)/.exec('b').groups.y]", "false,true,b"),
        (r"return /^\p{RGI_Emoji}$/v.test('\u{1F44D}\u{1F3FD}')", "true"),
        ("return Uint8Array.fromBase64('aGk=').toHex()", "6869"),
        ("String.prototype.concat = null; return `a${1}`", "a1"),
        ("const p = document.createElement('p'); p.innerHTML = 'a'.repeat(9999) + '<b>'.repeat(400); return p.textContent.length", "9999"),
        ("return new (document.documentElement.appendChild(document.createElement('iframe')).contentWindow.DOMException)('', 'AbortError').code", "20"),
    ],
)  # fmt: skip
def test_the_language_of_today(browser, code, text):
    document = browser.process(page(f"<script>document.write((() => {{ {code} }})())</script>"))
    assert (document.text, problems(document), list(document.diagnostics.script_errors)) == (text, [], [])
