"""Turns a renderer's report into part of a record. A page may have taken the renderer over, so nothing is trusted."""

import json
from typing import Any

from docproc_browser.protocol.job import MAX_ERRORS, MAX_MESSAGE_CHARACTERS, MAX_OBSERVATIONS, MAX_URL_CHARACTERS, Job
from docproc_browser.schemas import Document

PROBLEMS = frozenset(
    {
        "script_timeout",
        "document_timeout",
        "memory_limit",
        "cpu_backstop",
        "limit_reached",
        "interaction_stopped",
        "field_script_failed",
    }
)
_MAX_MISSING_APIS = 1000


def read_report(report: Any, markup: bytes, job: Job, settings: dict[str, Any]) -> Document:
    """The snapshot and diagnostics. Protobuf checks the types; a fault is a TypeError, ValueError or LookupError."""
    result = Document()
    snapshot, diagnostics = result.snapshot, result.diagnostics
    if len(markup) > settings["snapshot_bytes"]:
        raise ValueError("too much markup")
    start = 0
    for url, base_url, encoding, size, served_size in _at_most(settings["max_frames"] + 1, report, "frames"):
        middle, end = start + size, start + size + served_size
        if not start <= middle <= end <= len(markup):
            raise ValueError("a frame outside the markup")
        html, served_html, start = markup[start:middle], markup[middle:end], end
        snapshot.frames.add(url=url, base_url=base_url, html=html, encoding=encoding, served_html=served_html)
    for url, kind, method, frame, cause, text in _at_most(MAX_OBSERVATIONS, report, "observations"):
        if len(url) > MAX_URL_CHARACTERS or len(text) > MAX_MESSAGE_CHARACTERS:
            raise ValueError("too long an observation")
        snapshot.observations.add(url=url, kind=kind, method=method, cause=cause, frame=frame, text=text)
    for code, message in _at_most(MAX_ERRORS, report, "problems"):
        if code not in PROBLEMS:
            raise ValueError("an unknown problem")
        diagnostics.problems.add(code=code, message=message[:MAX_MESSAGE_CHARACTERS])
    for message, source, line in _at_most(MAX_ERRORS, report, "errors"):
        if max(len(message), len(source)) > MAX_MESSAGE_CHARACTERS:
            raise ValueError("too long an error")
        # A page can write any number into a stack.
        diagnostics.script_errors.add(message=message, source=source, line=line if 0 <= line < 1 << 31 else 0)
    diagnostics.missing_apis.extend(_at_most(_MAX_MISSING_APIS, report, "missing_apis"))
    for name, value in report["values"].items():
        if name not in dict(job.scripts):
            raise ValueError("a field that nobody asked for")
        if _is_json(value):
            snapshot.script_values[name] = value
        else:
            diagnostics.problems.add(code="field_script_failed", message=f"the value of field {name} is not JSON")
    return result


def _at_most(count: int, report: Any, name: str) -> list[Any]:
    items = report[name]
    if not isinstance(items, list) or len(items) > count:
        raise ValueError(f"more than {count} {name}, or no list of them")
    return items


def _is_json(text: str) -> bool:
    try:
        json.loads(text, parse_constant=int)  # which refuses NaN and Infinity
    except (ValueError, RecursionError):
        return False
    return True
