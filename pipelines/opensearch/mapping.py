"""Our part of an index's mapping. It is fixed, so no page can add a field to it."""

from typing import Any

from docproc_browser.errors import UserError
from docproc_browser.pipelines.formats.hits import FIELD
from docproc_browser.pipelines.opensearch.client import Client
from docproc_browser.record.dicts import FieldNames, input_name
from docproc_browser.schemas import Fingerprint

_TEXT = {"type": "text"}
_WORD = {"type": "keyword", "ignore_above": 2048}  # the server rejects a document for a term of over 32 KB
_COUNT = {"type": "long"}
_UNREAD = {"type": "object", "enabled": False}


def _object(**properties: Any) -> dict[str, Any]:
    return {"properties": properties}


# What is not named here is stored, but not searchable until the user maps it.
_RESULT: dict[str, Any] = {"dynamic": "false"} | _object(
    status=_WORD,
    title=_TEXT,
    text=_TEXT,
    main_content=_TEXT,
    checksum=_WORD,
    links=_object(url=_WORD, text=_TEXT),
    metadata=_object(description=_TEXT, language=_WORD, canonical=_WORD, robots=_WORD, json_ld=_UNREAD),
    diagnostics=_object(
        problems=_object(code=_WORD), text_gained=_COUNT, links_gained=_COUNT, elapsed_ms={"type": "float"}
    ),
    fingerprint=_object(**dict.fromkeys(Fingerprint.DESCRIPTOR.fields_by_name, _WORD)),
    snapshot=_UNREAD,
)
# For documents that we add. Left to itself, the server would index markup and base64, and map every header's name.
INPUTS: dict[str, Any] = {
    "url": _WORD,
    "content": {"type": "text", "index": False},
    "content_bytes": {"type": "text", "index": False},
    "content_type": _WORD,
    "headers": _UNREAD,
    "fetch_time": {"type": "date", "ignore_malformed": True},
    "http_status": {"type": "integer", "ignore_malformed": True},
}


def check_whole_source(client: Client, *, partial_will_do: bool = False) -> dict[str, Any]:
    """Gives the mapping of each index that the address stands for."""
    found = client.call(client.api.indices.get_mapping, index=client.address.index)
    if not found:
        raise UserError(f"{client.address}: no index matches")
    mappings = {name: about["mappings"] for name, about in found.items()}
    for name, mapping in mappings.items():
        source = mapping.get("_source", {})
        if not source.get("enabled", True):
            raise UserError(f"the index {name} does not store its documents' _source")
        if (source.get("includes") or source.get("excludes")) and not partial_will_do:
            raise UserError(f"the index {name} leaves fields out of _source, and any update would lose them")
    return mappings


def additions(client: Client, adding: FieldNames | None) -> dict[str, dict[str, Any]]:
    """The properties that each index lacks, with those of the input fields if we are `adding` documents."""
    inputs = {input_name(name, adding): kind for name, kind in INPUTS.items()} if adding else {}
    wanted = {}
    for name, mapping in check_whole_source(client).items():
        present = mapping.get("properties", {})
        lacking = {key: kind for key, kind in inputs.items() if key not in present and "." not in key}
        if FIELD not in present:
            lacking[FIELD] = _RESULT
        elif present[FIELD].get("type", "object") != "object":
            raise UserError(f"the index {name} maps {FIELD}, which holds our results, as {present[FIELD]['type']}")
        elif str(present[FIELD].get("dynamic")).lower() != "false":  # mapped by the user, or on loading a dump
            theirs = present[FIELD].get("properties", {})
            ours = {key: kind for key, kind in _RESULT["properties"].items() if key not in theirs}
            lacking[FIELD] = {"dynamic": "false", "properties": ours}
        if lacking:
            wanted[name] = lacking
    return wanted
