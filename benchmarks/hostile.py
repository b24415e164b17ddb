"""Pages that try to stall or exhaust the renderer, each with the problem that names the cause."""

from typing import NamedTuple

SERVED = '<!doctype html><title>Hostile</title><body><p>Served text <a href="/served">link</a></p>'


class Hostile(NamedTuple):
    markup: str
    problem: str


def _script(code: str, problem: str) -> Hostile:
    return Hostile(f"{SERVED}<script>{code}</script>", problem)


def _each(problem: str, scripts: dict[str, str]) -> dict[str, Hostile]:
    return {name: _script(code, problem) for name, code in scripts.items()}


_WORKER = "new Worker(URL.createObjectURL(new Blob([{!r}], {{ type: 'text/javascript' }})))"
_FRAME = "document.body.appendChild(document.createElement('iframe'))"
# The parser reopens all 3,000 elements in every paragraph.
_REOPENED = "`<p>${Array.from({ length: 3000 }, (_, i) => `<b id=${i}>`).join('')}</p>` + '<p>x</p>'.repeat(1e5)"

ENDLESS = _each(
    "script_timeout",
    {
        "loop": "document.body.textContent = 'Changed'; for (;;) {}",
        "loop in try": "for (;;) try { for (;;) {} } catch {} finally { continue }",
        "loop in an async function": "for (;;) (async () => { for (;;) {} })().catch(() => {})",
        "loop in a promise's executor": "for (;;) new Promise(() => { for (;;) {} })",
        "loop in a getter": "document.body.addEventListener('x', null, { get capture() { for (;;) {} } })",
        "loop in toString": "throw { toString() { for (;;) {} } }",
        "loop in a rejection's toString": "Promise.reject({ toString() { for (;;) {} } })",
        "loop in a listener": "onerror = () => { for (;;) {} }; missing()",
        "loop in a worker": _WORKER.format("for (;;) {}"),
        "loop in a frame": _FRAME + ".srcdoc = '<script>for (;;) {}<\\/script>'",
        "promise chain": "(function again() { Promise.resolve().then(again) })()",
        "await chain": "(async () => { for (;;) await 0 })()",
        "observer chain": "const text = new Text(); new MutationObserver(() => text.data = 'x')"
        ".observe(text, { characterData: true }); text.data = 'x'",
        "regular expression": "/^(a+)+$/.test('a'.repeat(60) + 'b')",
        "search of a sparse array": "Array.prototype.indexOf.call({ length: 2 ** 53 - 1 }, 1)",
        "cookies": "for (let i = 0; ; i++) document.cookie = `name${i}=1`",
        "loop in a custom element": "customElements.define('x-y', class extends HTMLElement { constructor() {"
        "super(); for (;;) {} } }); document.write('<x-y></x-y>')",
        "backtracking selector": "document.body.innerHTML = '<p><b>'.padEnd(3e3, '<b>');"
        "for (;;) document.querySelectorAll(':not(b:has(b b b b i) b b b)')",
    },
)

# No step counts this work.
UNCOUNTED = _each(
    "cpu_backstop",
    {
        "deep JSON written": "let list = []; for (let i = 0; i < 1e5; i++) list = [list]; for (;;) try {"
        "JSON.stringify(list) } catch {}",
        "search of a string": "'a'.repeat(4e6).indexOf('a'.repeat(2e6) + 'b')",
        "deep innerHTML": "document.body.innerHTML = '<div>'.repeat(2e6)",
    },
)

MEMORY = _each(
    "memory_limit",
    {
        "arrays": "const kept = []; for (;;) kept.push(new Uint8Array(1e6))",
        "strings": "const kept = []; for (;;) kept.push('x'.repeat(1e6) + kept.length)",
        "objects": "let last; for (;;) last = { last }",
        "caught and tried again": "const kept = []; for (;;) try { kept.push(new Uint8Array(1e6)) } catch {}",
        "caught and let go": "let kept = []; try { for (;;) kept.push(new Uint8Array(1e6)) } catch { kept = null }",
        "caught strings": "let kept = []; try { for (;;) kept.push('x'.repeat(1e6)) } catch { kept = null }",
        "one refused allocation": "try { new ArrayBuffer(1e9) } catch {}",
        "in a worker": _WORKER.format("const kept = []; for (;;) kept.push(new Uint8Array(1e6))"),
        "elements": "for (;;) document.body.append(document.createElement('p'))",
        "clones": "for (;;) document.body.append(document.body.cloneNode(true))",
        "innerHTML doubled": "for (;;) document.body.innerHTML += document.body.innerHTML",
        "innerHTML that the parser multiplies": f"document.body.innerHTML = {_REOPENED}",
        "document.write that the parser multiplies": f"document.write({_REOPENED})",
        "document.write": "const text = 'x'.repeat(4e6); document.write('<!--'); for (;;) document.write(text)",
        "documents for a frame": f"const frame = {_FRAME}, text = 'x'.repeat(4e6);"
        "for (;;) { frame.contentDocument.open(); frame.contentDocument.write(text) }",
        "timers that multiply": "(function again() { for (let i = 0; i < 100; i++) setTimeout(again) })()",
    },
)

FLOODS = _each(
    "limit_reached",
    {
        "message chain": "const { port1, port2 } = new MessageChannel();"
        "port1.onmessage = () => port2.postMessage(0); port2.postMessage(0)",
        "timer chains": "for (let i = 0; i < 100; i++) (function again() { setTimeout(again) })()",
        "recursion": "(function again() { again() })()",
        "recursion through events": "(onclick = () => dispatchEvent(new Event('click')))()",
        "deep JSON read": "JSON.parse('['.repeat(1e6))",
        "deep source": "eval('('.repeat(1e6))",
        "deep proxies": "let proxy = {}; for (let i = 0; i < 1e5; i++) proxy = new Proxy(proxy, {}); proxy.x",
        "document.write of itself": "function again() { document.write('<script>again()<\\/script>') } again()",
        "frames": f"for (let i = 0; i < 200; i++) {_FRAME}.contentWindow",
        "frames that load themselves": f"(function nest() {{ {_FRAME}"
        ".srcdoc = `<body><script>(${nest})()<\\/script>` })()",
        "frame that reloads": f"const frame = {_FRAME}; (frame.onload = () => frame.srcdoc = 'x')()",
        "workers": "for (let i = 0; i < 200; i++) " + _WORKER.format(""),
        "navigations": "for (let i = 0; i < 12000; i++) open('/' + i)",
        "beacons": "for (let i = 0; i < 12000; i++) navigator.sendBeacon('/' + i)",
        "requests": "for (let i = 0; i < 1100; i++) fetch('/' + i).catch(() => {})",
        "errors": "for (let i = 0; i < 5000; i++) setTimeout(() => { throw new Error(i) })",
        "snapshot": "const text = 'x'.repeat(1e6); for (let i = 0; i < 3; i++) document.body.append(text)",
    },
)
