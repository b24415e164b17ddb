"""What the client and an engine say on the /render WebSocket. A message is one line of JSON, then a binary payload.

engine: hello                      its build, its settings' profile, its archives' digests and its size limit
client: job                        a Document to render
engine: request ...                a dependency, which the client looks for first
client: response or error
engine: result, busy or stopping   after which the client may send the next job
"""

import json
from dataclasses import fields
from typing import Any, NamedTuple, TypeVar

from docproc_browser.resources.messages import Request, Response

RENDER_PATH = "/render"
# All that an engine is shown of a record. A result holds none of them.
JOB_FIELDS = ("url", "content", "content_bytes", "content_type", "headers", "fetch_time", "http_status")

Hop = TypeVar("Hop", Request, Response)


class Message(NamedTuple):
    kind: str
    head: dict[str, Any]
    payload: bytes


def pack(kind: str, payload: bytes = b"", /, **head: Any) -> bytes:
    return b"%b\n%b" % (json.dumps([kind, head]).encode(), payload)


def unpack(data: bytes) -> Message:
    line, _, payload = data.partition(b"\n")
    match json.loads(line):
        case [str(kind), dict(head)]:
            return Message(kind, head, payload)
    raise ValueError("not a message of this protocol")


def pack_hop(kind: str, hop: Request | Response, seconds: float = 0) -> bytes:
    """A request comes with the `seconds` that its document has left."""
    return pack(kind, hop.body, hop=_head(hop), seconds=seconds)


def unpack_hop(hop_class: type[Hop], message: Message) -> Hop:
    head = message.head["hop"]
    head["headers"] = tuple(map(tuple, head["headers"]))
    if head.get("preflight"):
        head["preflight"] = unpack_hop(Request, Message("request", {"hop": head["preflight"]}, b""))
    return hop_class(body=message.payload, **head)


def _head(hop: Request | Response) -> dict[str, Any]:
    values = {each.name: getattr(hop, each.name) for each in fields(hop) if each.name != "body"}
    return {name: _head(value) if isinstance(value, Request) else value for name, value in values.items()}
