"""Cuts an index into slices that workers read on their own."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from docproc_browser.errors import UserError
from docproc_browser.pipelines.formats.hits import record_of
from docproc_browser.pipelines.formats.splits import Cut
from docproc_browser.pipelines.opensearch.address import Address
from docproc_browser.pipelines.opensearch.client import Client, Hit, Key
from docproc_browser.pipelines.opensearch.mapping import check_whole_source
from docproc_browser.record.dicts import FieldNames, from_dict
from docproc_browser.schemas import Document

T = TypeVar("T")

BATCH = 64  # documents that are fetched, processed and written together
_MAX_SLICES = 1024  # the default of index.max_slices_per_scroll


@dataclass(frozen=True)
class Slice:
    """Its `count` is an estimate, and a later reading sees later edits."""

    address: Address
    names: FieldNames
    search: dict[str, Any]
    count: int

    def listed(self) -> list[Key]:
        # The scroll gives only keys and ends at once. It could expire while slow pages render, and grow stale.
        with Client(self.address) as client:
            return client.keys(self.search)

    def documents(self) -> Iterator[Document]:
        with Client(self.address) as client:
            for keys in batches(self.listed()):
                for hit in filter(None, client.get(keys)):
                    yield located(from_dict(record_of(hit, self.names), self.names), hit)


class Selection(NamedTuple):
    """The documents of an index that match a query."""

    address: Address
    query: dict[str, Any]
    total: int
    version: float  # changes with any of them

    def slices(self, names: FieldNames, cut: Cut) -> list[Slice]:
        parts = min(-(-self.total // cut.records_a_split(self.total)), _MAX_SLICES)
        slices = [{"slice": {"id": number, "max": parts}} if parts > 1 else {} for number in range(parts)]
        return [
            Slice(self.address, names, {"query": self.query, **part}, len(range(number, self.total, parts)))
            for number, part in enumerate(slices)
        ]


def select(address: Address, query: str | None = None) -> Selection:
    """`query` is in the query string syntax, or JSON in the query DSL."""
    clause = _clause(query)
    search = {"query": clause, "size": 0, "track_total_hits": True, "aggs": {"edits": {"sum": {"field": "_seq_no"}}}}
    with Client(address, patient=False) as client:
        check_whole_source(client, partial_will_do=True)
        client.refresh()
        found = client.call(client.api.search, index=address.index, body=search, allow_partial_search_results=False)
    return Selection(address, clause, found["hits"]["total"]["value"], found["aggregations"]["edits"]["value"])


def located(document: Document, hit: Hit) -> Document:
    if not document.HasField("source"):
        document.source.file = f"{hit['_index']}/_doc/{hit['_id']}"
    return document


def batches(items: Iterable[T]) -> Iterator[list[T]]:
    items = iter(items)
    while batch := list(islice(items, BATCH)):
        yield batch


def _clause(query: str | None) -> dict[str, Any]:
    if not query:
        return {"match_all": {}}
    if not query.lstrip().startswith("{"):
        return {"query_string": {"query": query}}
    try:
        clause: dict[str, Any] = json.loads(query)
    except ValueError as error:
        raise UserError(f"the query starts as JSON, but is not: {error}") from None
    return dict(clause.get("query", clause))
