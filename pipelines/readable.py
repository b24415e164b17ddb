"""One record, laid out for a person."""

import json
from collections.abc import Iterator
from typing import Any

from docproc_browser.pipelines.terminal import plural, printable
from docproc_browser.record.dicts import OUTPUTS
from docproc_browser.record.plain import to_plain
from docproc_browser.schemas import Document, Link, Status


def describe(document: Document) -> Iterator[str]:
    diagnostics = document.diagnostics
    gained = f"{plural(max(diagnostics.text_gained, 0), 'character')} and {plural(diagnostics.links_gained, 'link')}"
    facts = {
        "URL": document.url,
        "Status": Status.Name(document.status).lower(),
        "Title": document.title,
        "Scripts": f"added {gained}",
        "Time": f"{diagnostics.elapsed_ms:.0f} ms",
    }
    yield from (printable(f"{name + ':':<9}{value}") for name, value in facts.items() if value)
    sections = {
        "Problems": [f"{problem.code}: {problem.message}" for problem in diagnostics.problems],
        "Script errors": [f"{error.source}:{error.line}: {error.message}" for error in diagnostics.script_errors],
        "Missing dependencies": [f"{each.url} ({each.reason})" for each in diagnostics.missing_dependencies],
        "Missing APIs": list(diagnostics.missing_apis),
        "Text": document.text.splitlines(),
        "Links": list(map(_link, document.links)),
        "Cookies": [f"{each.name}={each.value}  ({each.domain}{each.path})" for each in document.cookies],
        "Metadata": _entries(document, "metadata"),
        "Flash": _entries(document, "flash"),
        "Fields": [f"{name}: {value}" for name, value in sorted(document.fields.items())],
        "Main content": document.main_content.splitlines(),
        "Rendered HTML": document.rendered_html.splitlines(),
    }
    for title, lines in sections.items():
        if lines:
            yield f"\n{title}"
            yield from (f"  {printable(line)}" for line in lines)


def _link(link: Link) -> str:
    parts = [link.method, link.url, link.text and f'"{link.text}"', link.cause and f"({link.cause})"]
    return f"{link.origin:<12}{link.kind:<12}{' '.join(filter(None, parts))}"


def _entries(document: Document, name: str) -> list[str]:
    values: dict[str, Any] = to_plain(OUTPUTS[name], getattr(document, name))
    return [f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in values.items() if value]
