"""Keeps each link in one record of the whole run."""

from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import Any

import apache_beam as beam

from docproc_browser.filters.links import keep_links
from docproc_browser.record.dicts import FieldNames
from docproc_browser.schemas import Document, Link
from docproc_browser.stages.elements import like, output_type, to_document


class DropRepeatedLinks(beam.PTransform):
    """Keeps each link only in the record with the first URL, then fetch time, of those that hold it.

    The records are shuffled once, so drop fields that you no longer need first.
    """

    def __init__(self, *, url_field: str = "url", content_field: str = "content") -> None:
        super().__init__()
        self._names = FieldNames(url_field, content_field)

    def expand(self, records: beam.PCollection[Any]) -> beam.PCollection[Any]:
        names = self._names
        owned = (
            records
            | "Links" >> beam.FlatMap(_claims, names)
            | "ByLink" >> beam.GroupByKey()
            | "FirstOwner" >> beam.MapTuple(_first_owner)
        )
        keyed = records | "ByRecord" >> beam.Map(_keyed, names)
        trim = beam.FlatMap(_trim, names).with_output_types(output_type(records.element_type, names))
        return {"records": keyed, "links": owned} | beam.CoGroupByKey() | "Trim" >> trim


def _link_key(link: Link) -> str:
    return f"{link.method} {link.url}"


def _record_key(document: Document) -> str:
    """Records share one only if they hold the same links."""
    links = blake2b("\n".join(map(_link_key, document.links)).encode(), digest_size=12).hexdigest()
    return f"{document.url} {document.fetch_time} {links}"


def _claims(record: Any, names: FieldNames) -> Iterator[tuple[str, str]]:
    document = to_document(record, names)
    owner = _record_key(document)
    return ((_link_key(link), owner) for link in document.links)


def _first_owner(link: str, owners: Iterable[str]) -> tuple[str, str]:
    return min(owners), link


def _keyed(record: Any, names: FieldNames) -> tuple[str, Any]:
    return _record_key(to_document(record, names)), record


def _trim(group: tuple[str, dict[str, Iterable[Any]]], names: FieldNames) -> Iterator[Any]:
    links = set(group[1]["links"])
    pairs = [(to_document(record, names), record) for record in group[1]["records"]]
    for document, record in sorted(pairs, key=lambda pair: (pair[0].user_fields, str(pair[0].source))):
        keep_links(document, lambda link: _link_key(link) in links)
        links.clear()
        yield like(record, document, names)
