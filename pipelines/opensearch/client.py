"""Calls to a cluster, with patience for a busy one and one-line messages for the rest."""

import json
import os
import random
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from time import sleep
from typing import Any, NamedTuple, Self, TypeVar

import orjson

from docproc_browser.errors import UserError
from docproc_browser.pipelines.opensearch.address import Address

try:
    from opensearchpy import OpenSearch, exceptions, helpers
except ImportError as missing:
    raise UserError("an index needs opensearch-py: pip install 'docproc-browser[opensearch]'") from missing

T = TypeVar("T")
Hit = dict[str, Any]

BUSY = (429, 502, 503, 504)
PAUSES = (0.2, 0.5, 1, 2, 4, 8, 16, 30, 60)  # seconds before each further attempt
BULK_BYTES = 8 << 20
_TIMEOUT = 120
_KEYS_A_PAGE = 1000


class Key(NamedTuple):
    index_name: str
    id: str
    routing: str | None = None

    def parameters(self) -> dict[str, Any]:
        return {"_index": self.index_name, "_id": self.id} | ({"routing": self.routing} if self.routing else {})


class Answer(NamedTuple):
    """To one bulk action."""

    status: int
    reason: str = ""


class Client:
    """Only a `patient` one waits for a server that it cannot reach, so that a mistyped address is told at once."""

    def __init__(self, address: Address, *, patient: bool = True) -> None:
        self.address = address
        self._patient = patient
        user = os.environ.get("OPENSEARCH_USERNAME")
        self.api = OpenSearch(
            [{"host": address.host, "port": address.port, "url_prefix": address.prefix}],
            http_auth=address.credentials or ((user, os.environ.get("OPENSEARCH_PASSWORD", "")) if user else None),
            use_ssl=address.scheme == "https",
            ca_certs=os.environ.get("OPENSEARCH_CA_CERTS"),
            timeout=_TIMEOUT,
            max_retries=0,  # the library's own come without a pause
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.api.close()

    def call(self, function: Callable[..., T], expected: Container[int] = (), **arguments: Any) -> T:
        """Raises UserError, or the library's own error for an `expected` status."""
        pauses = _pauses()
        while True:
            try:
                return function(**arguments)
            except exceptions.TransportError as error:
                if error.status_code in expected:
                    raise
                unreachable = isinstance(error, exceptions.ConnectionError)
                passing = error.status_code in BUSY or (unreachable and self._patient)
                if not (passing and next(pauses, False)):
                    raise UserError(f"{self.address}: {_cause(error)}") from None
            except exceptions.SerializationError:
                raise UserError(f"{self.address}: the server does not answer as OpenSearch does") from None
            except helpers.ScanError as error:  # some shards did not answer
                if not next(pauses, False):
                    raise UserError(f"{self.address}: {error.args[-1]}") from None

    def refresh(self) -> None:
        """Lets searches see all that was written. A user who may not do so waits for the server's own refresh."""
        self.call(self.api.indices.refresh, index=self.address.index, ignore=403)

    def keys(self, search: Mapping[str, Any]) -> list[Key]:
        def scroll() -> list[Key]:
            hits = helpers.scan(self.api, {**search, "_source": False}, index=self.address.index, size=_KEYS_A_PAGE)
            return sorted((Key(hit["_index"], hit["_id"], hit.get("_routing")) for hit in hits), key=lambda k: k[:2])

        return self.call(scroll)

    def get(self, keys: Sequence[Key]) -> list[Hit | None]:
        """Each document as it is now, refreshed or not."""
        pauses = _pauses()
        while True:
            hits = self.call(self.api.mget, body=_json({"docs": [key.parameters() for key in keys]}))["docs"]
            fault = next((hit["error"] for hit in hits if "error" in hit), None)
            if fault is None:
                return [hit if hit["found"] else None for hit in hits]
            # Such errors come without a status.
            passing = any(word in fault["type"] for word in ("rejected", "circuit_breaking", "shard", "node"))
            if not (passing and next(pauses, False)):
                raise UserError(f"{self.address}: {_reason(fault)}")

    def bulk(self, actions: Sequence[tuple[Mapping[str, Any], Mapping[str, Any]]]) -> list[Answer]:
        """An answer for each action and body. Those that the server is too busy for are sent again."""
        lines = [b"%s\n%s\n" % (_json(action), _json(body)) for action, body in actions]
        answers: dict[int, Answer] = {}
        pending, pauses = list(range(len(lines))), _pauses()
        while pending:
            answers.update(zip(pending, self._send([lines[number] for number in pending]), strict=True))
            pending = [number for number in pending if answers[number].status in BUSY]
            if pending and not next(pauses, False):
                break
        return list(answers.values())

    def _send(self, lines: list[bytes]) -> list[Answer]:
        if len(lines) == 1 or sum(map(len, lines)) <= BULK_BYTES:
            try:
                items = self.call(self.api.bulk, (400, 413), body=b"".join(lines))["items"]
                return [self._answer(*item.values()) for item in items]
            except exceptions.TransportError as error:
                # One action that is too large, or that does not parse, fails the whole request. Halving finds it.
                if len(lines) == 1:
                    return [Answer(int(error.status_code), _cause(error))]
        return self._send(lines[: len(lines) // 2]) + self._send(lines[len(lines) // 2 :])

    def _answer(self, item: Mapping[str, Any]) -> Answer:
        fault = item.get("error")
        if fault and fault["type"] in ("cluster_block_exception", "security_exception"):  # no item would get through
            raise UserError(f"{self.address}: {_reason(fault)}")
        return Answer(item["status"], _reason(fault) if fault else "")


def _pauses() -> Iterator[bool]:
    """Sleeps at each step; unevenly, so that workers do not all come back at once."""
    for pause in PAUSES:
        sleep(pause * random.uniform(0.5, 1))
        yield True


def _json(value: Any) -> bytes:
    try:
        return orjson.dumps(value)  # which writes NaN as null, as the server needs
    except TypeError:  # a big integer, or a lone surrogate
        return json.dumps(value).encode()


def _cause(error: exceptions.TransportError) -> str:
    if isinstance(error, exceptions.SSLError):
        return f"{error.error}; set OPENSEARCH_CA_CERTS for a private authority, or use opensearch+http:// without TLS"
    if isinstance(error, exceptions.ConnectionError):
        return str(error.error)
    if isinstance(error, exceptions.AuthenticationException):
        return "the server wants other credentials; set OPENSEARCH_USERNAME and OPENSEARCH_PASSWORD"
    fault = error.info.get("error") if isinstance(error.info, dict) else None
    return _reason(fault) if isinstance(fault, dict) else f"the server answered {error.status_code}"


def _reason(fault: Mapping[str, Any]) -> str:
    cause = fault.get("caused_by", {}).get("reason")
    return f"{fault.get('type')}: {fault.get('reason')}" + (f" ({cause})" if cause else "")
