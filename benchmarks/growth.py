"""How the CPU of one page grows when it is ten times the size: `python -m benchmarks.growth [--size N]`."""

import argparse

from benchmarks.cpu import cpu_seconds
from docproc_browser import Browser, Document, Status

TOUCH = "<script>document.body.append('!')</script>"


def script(code: str, size: int, body: str = "") -> str:
    return f"<body><div id=box>{body}</div><script>const box = document.body.firstChild, n = {size}; {code}</script>"


def repeated(size: int, template: str) -> str:
    return "".join(template.format(number) for number in range(size))


ROW = "<p class=row id=r{0}>Row <b>{0}</b></p>"
PAGES = {
    "nodes": lambda size: repeated(size, ROW) + TOUCH,
    "links": lambda size: repeated(size, "<a href=/item/{0}>Item {0}</a> ") + TOUCH,
    "scripts that write": lambda size: repeated(size // 10, "<p><script>document.write('<b>{0}</b>')</script></p>"),
    "appending": lambda size: script(
        "for (let i = 0; i < n; i++) box.appendChild(document.createElement('p')).textContent = i", size
    ),
    "appending while counting": lambda size: script(
        "while (box.children.length < n) box.appendChild(document.createElement('p')).textContent = 'x'", size
    ),
    "look-ups by id": lambda size: script(
        "for (let i = 0; i < n; i++) document.getElementById('r' + i).title = i", size, repeated(size, ROW)
    ),
    "a query in each row": lambda size: script(
        "for (const row of box.querySelectorAll('.row')) row.querySelector('b').append('!')", size, repeated(size, ROW)
    ),
    "changing a live list's items": lambda size: script(
        "const rows = box.getElementsByClassName('row');"
        "for (let i = 0; i < rows.length; i++) { rows[i].title = i; rows[i].append('!') }",
        size,
        repeated(size, ROW),
    ),
    "changing document.links": lambda size: script(
        "for (let i = 0; i < document.links.length; i++) document.links[i].target = '_blank'",
        size,
        repeated(size, "<a href=/item/{0}>Item {0}</a> "),
    ),
    "filling a menu": lambda size: script(
        "const { options } = box.firstChild; while (options.length < n) options[options.length] = new Option('x')",
        size,
        "<select></select>",
    ),
    "filling a table": lambda size: script(
        "const table = box.firstChild; while (table.rows.length < n) table.insertRow().insertCell().append('x')",
        size,
        "<table></table>",
    ),
    "labelling a form's fields": lambda size: script(
        "const { elements } = box.firstChild; for (let i = 0; i < elements.length; i++) elements[i].after('x')",
        size,
        f"<form>{repeated(size, '<input name=f{0}>')}</form>",
    ),
    "a query by id for each row": lambda size: script(
        "for (let i = 0; i < n; i++) document.querySelectorAll(`#r${i} b`)[0].append('!')", size, repeated(size, ROW)
    ),
    "a query by attribute for each": lambda size: script(
        "for (let i = 0; i < n; i++) document.querySelector(`a[href='#${i}']`).append('!')",
        size,
        repeated(size, "<a href=#{0}>Item</a> "),
    ),
    "removing": lambda size: script(
        "while (box.childNodes.length > 1) box.removeChild(box.childNodes[0])", size, repeated(size, ROW)
    ),
}


def cost(browser: Browser, markup: str) -> float:
    costs = []
    for attempt in range(4):
        document = Document(url=f"http://site{attempt}.test/", content=markup)
        before = cpu_seconds()
        result = browser.process(document)
        costs.append(cpu_seconds() - before)
        if result.status != Status.RENDERED:
            raise SystemExit(f"not rendered: {result.diagnostics}")
    return min(costs) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=1000)
    size = parser.parse_args().size
    with Browser(extractors=["text", "links"]) as browser:
        for name, make in PAGES.items():
            small, large = cost(browser, make(size)), cost(browser, make(10 * size))
            print(f"{name:30} {small:7.1f} ms {large:8.1f} ms {large / small:6.1f}x")


if __name__ == "__main__":
    main()
