"""What goes to a renderer of a record, and what is believed of its result. A page may have taken the renderer over."""

import json
from collections.abc import MutableMapping

from google.protobuf.message import DecodeError

from docproc_browser.config.settings import Settings
from docproc_browser.protocol.channel import ChannelError
from docproc_browser.protocol.job import FIELD_SCRIPTS, INTERACTION, MAX_ERRORS, MAX_OBSERVATIONS, STOPS, Job
from docproc_browser.record.outcome import EXTRACTION_PROBLEMS, READ, RENDER_ERROR, RESULT_FIELDS, keep_result
from docproc_browser.schemas import Document, Status

_PROBLEMS = {
    *(*STOPS, FIELD_SCRIPTS, INTERACTION, *EXTRACTION_PROBLEMS, RENDER_ERROR, "limit_reached", "blanked", "wiped"),
    *("markup_limit", "malformed_xml", "too_large", "bad_url", "no_content", "damaged_record"),
    *("flash_damaged", "flash_limit"),
}
_STATUSES = READ | {Status.UNREADABLE}


def for_renderer(document: Document) -> bytes:
    """Without what no page may learn: the user's fields, the file's name and HttpOnly cookies."""
    sent = Document()
    sent.CopyFrom(document)
    for name in ("user_fields", "source", "cookies"):
        sent.ClearField(name)
    if sent.snapshot.cookies:
        sent.snapshot.ClearField("cookies")
    for header in sent.headers:
        if header.name.lower() == "set-cookie":
            header.value = ""
    return sent.SerializeToString()


def take_result(document: Document, data: bytes, job: Job, settings: Settings) -> None:
    """Raises ChannelError, with the document unchanged, for a result that no honest renderer gives."""
    try:
        result = Document.FromString(data)
    except DecodeError as error:
        raise ChannelError("a result that is no record") from error
    result.DiscardUnknownFields()
    keep_result(result, with_snapshot=job.returns_snapshot)
    snapshot, diagnostics = result.snapshot, result.diagnostics
    known_problems = _PROBLEMS.union(problem.code for problem in document.diagnostics.problems)
    faults = {
        "an unknown status": result.status not in _STATUSES,
        "an unknown problem": any(problem.code not in known_problems for problem in diagnostics.problems),
        "too many frames": len(snapshot.frames) > settings.browser.max_frames + 1,
        "too many observations": len(snapshot.observations) > MAX_OBSERVATIONS,
        "too many errors": len(diagnostics.script_errors) > MAX_ERRORS,
        "too many links": len(result.links) > max(settings.extraction.max_links, len(document.links)),
        "JSON-LD that is not JSON": not all(map(_is_json, result.metadata.json_ld)),
        "a field that nobody asked for": not _asked_for(document, job).issuperset(
            (*result.fields, *snapshot.script_values)
        ),
    }
    if fault := next(filter(faults.get, faults), None):
        raise ChannelError(f"a result with {fault}")
    for values in (snapshot.script_values, result.fields):
        _drop_what_is_not_json(values, document, result)
    for name in RESULT_FIELDS:
        document.ClearField(name)
    document.MergeFrom(result)


def _asked_for(document: Document, job: Job) -> set[str]:
    return {*document.fields, *dict(job.scripts), *(name for _, parameters in job.extractors for name in parameters)}


def _drop_what_is_not_json(values: MutableMapping[str, str], document: Document, result: Document) -> None:
    for name, value in sorted(values.items()):
        if value != document.fields.get(name) and not _is_json(value):
            values[name] = "null"
            result.diagnostics.problems.add(code=FIELD_SCRIPTS, message=f"the value of field {name} is not JSON")


def _is_json(text: str) -> bool:
    try:
        json.loads(text, parse_constant=int)  # which refuses NaN and Infinity
    except (ValueError, RecursionError):
        return False
    return True
