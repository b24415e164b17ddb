"""Brings an index's documents up to date, without touching the user's fields or anyone's concurrent edit."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any, NamedTuple

from docproc_browser.browser.fingerprint import content_digest
from docproc_browser.pipelines.formats import hits
from docproc_browser.pipelines.formats.splits import Split
from docproc_browser.pipelines.opensearch import mapping
from docproc_browser.pipelines.opensearch.address import Address
from docproc_browser.pipelines.opensearch.client import Client, Hit, Key
from docproc_browser.pipelines.opensearch.reading import Slice, batches, located
from docproc_browser.pipelines.reprocessing.changes import Change
from docproc_browser.pipelines.reprocessing.revision import Revise, with_result
from docproc_browser.record.dicts import DEFAULT_NAMES, FieldNames, from_dict, input_name, user_fields
from docproc_browser.schemas import Document

Map = Callable[..., Iterable[Any]]
Action = tuple[Mapping[str, Any], Mapping[str, Any]]

_ATTEMPTS = 3  # at a document that others keep editing
_MAX_ID_BYTES = 512
_EDITED = (404, 409)  # deleted or changed since it was read
# An update by `doc` would merge objects, and so leave parts of the earlier result inside the new one.
_REPLACE_FIELDS = "ctx._source.keySet().removeAll(params.drop); ctx._source.putAll(params.put)"


class _Entry(NamedTuple):
    key: Key
    given: Document | None  # None where the index's own document is the input


class _Step(NamedTuple):
    entry: _Entry
    change: Change
    action: Action | None = None


@dataclass(frozen=True)
class IndexWriter:
    address: Address
    names: FieldNames = DEFAULT_NAMES
    in_place: bool = False
    id_field: str | None = None
    overwrite: bool = False
    drop_content: bool = False
    dry_run: bool = False
    absent: bool = False  # as the index may be in a dry run

    def prepare(self) -> "IndexWriter":
        """Checks the index, creates it if need be, and maps our field. Gives the writer that workers get."""
        with Client(self.address, patient=False) as client:
            indices = client.api.indices
            if not client.call(indices.exists, index=self.address.index):
                if self.dry_run:
                    return replace(self, absent=True)
                client.call(indices.create, index=self.address.index)  # bare, so that the user's templates apply
            for name, properties in mapping.additions(client, None if self.in_place else self.names).items():
                if not self.dry_run:
                    client.call(indices.put_mapping, index=name, body={"properties": properties})
        return self

    def finish(self) -> None:
        if not self.dry_run:
            with Client(self.address) as client:
                client.refresh()

    def update(self, split: Split, revise: Revise, spread: Map = map) -> Iterator[Change]:
        """A change for each record. `spread` is a `map` that may use threads."""
        if self.in_place and isinstance(split, Slice):
            return self._revise((_Entry(key, None) for key in split.listed()), revise, spread)
        return self.add(split.documents(), revise, spread)

    def add(self, documents: Iterable[Document], revise: Revise, spread: Map = map) -> Iterator[Change]:
        return self._revise((_Entry(self._key(document), document) for document in documents), revise, spread)

    def _revise(self, entries: Iterable[_Entry], revise: Revise, spread: Map) -> Iterator[Change]:
        with Client(self.address) as client:
            for batch in batches(entries):
                for attempts_left in reversed(range(_ATTEMPTS)):
                    stored = [None] * len(batch) if self.absent else client.get([entry.key for entry in batch])
                    steps = spread(lambda pair: self._step(pair[0], pair[1], revise), zip(batch, stored, strict=True))
                    changes, batch = self._write(client, list(filter(None, steps)), attempts_left > 0)
                    yield from changes
                    if not batch:
                        break

    def _write(self, client: Client, steps: list[_Step], may_repeat: bool) -> tuple[list[Change], list[_Entry]]:
        """The changes that are settled, and the entries that someone edited meanwhile."""
        actions = [step.action for step in steps if step.action]
        answers = iter([] if self.dry_run else client.bulk(actions))
        changes, edited = [], []
        for entry, change, action in steps:
            change.id, change.written = entry.key.id, action is not None
            if action and not self.dry_run and (answer := next(answers)).status >= 300:
                if answer.status not in _EDITED:
                    change.refuse("rejected", answer.reason)
                elif may_repeat:
                    edited.append(entry)
                    continue
                else:
                    change.refuse("conflict", f"it was edited during each of {_ATTEMPTS} attempts")
            changes.append(change)
        return changes, edited

    def _step(self, entry: _Entry, hit: Hit | None, revise: Revise) -> _Step | None:
        key, given = entry
        if hit is None:
            if given is None:  # deleted since it was listed
                return None
            change = revise(given, None)
            source = self._source(given, change.document) | {hits.FIELD: hits.outputs_of(change.document)}
            return _Step(entry, change, ({"create": key.parameters()}, source))

        page = own = located(from_dict(hits.input_of(hit, self.names), self.names), hit)
        if given is not None and (given.HasField("body") or not own.HasField("body") or given.url != own.url):
            page = given
        if page is not own and not self.overwrite and _is_another_page(page, own):
            change = Change(page)
            change.refuse("conflict", "the index holds another page under this ID; --overwrite replaces it")
            return _Step(entry, change)
        stored = hits.stored_result(hit)
        if stored and page is own and stored.HasField("source"):
            page.source.CopyFrom(stored.source)
        change = revise(page, stored and with_result(page, stored))
        return _Step(entry, change, self._update(entry, hit, page, change, page is not own))

    def _update(self, entry: _Entry, hit: Hit, page: Document, change: Change, is_given: bool) -> Action | None:
        source = hit["_source"]
        put = self._source(page, change.document) if is_given and self.overwrite else {}
        inputs = {input_name(name, self.names) for name in mapping.INPUTS} if put else set()
        drop = sorted(inputs & source.keys() - put.keys())
        if not change.stored_stands:
            put[hits.FIELD] = hits.outputs_of(change.document)
        put = {name: value for name, value in put.items() if name not in source or source[name] != value}
        if not put and not drop:
            return None
        condition = {"_index": hit["_index"], "if_seq_no": hit["_seq_no"], "if_primary_term": hit["_primary_term"]}
        script = {"source": _REPLACE_FIELDS, "params": {"put": put, "drop": drop}}
        return {"update": entry.key.parameters() | condition}, {"script": script}

    def _source(self, given: Document, result: Document) -> dict[str, Any]:
        """The record as it came, with what filters did to the user's fields."""
        record = deepcopy(given)
        record.user_fields = result.user_fields
        source = hits.source_of(record, self.names)
        dropped = (self.names.content, input_name("content_bytes", self.names)) if self.drop_content else ()
        return {name: value for name, value in source.items() if name not in dropped}

    def _key(self, document: Document) -> Key:
        fields = user_fields(document) | {self.names.url: document.url}
        chosen = fields.get(self.id_field or "_id")
        # A digest of the whole record, so that no two different ones meet and the same one is never there twice.
        name = content_digest(document) + document.user_fields if chosen in (None, "") else str(chosen)
        encoded = name.encode(errors="surrogatepass")
        if chosen in (None, "") or len(encoded) > _MAX_ID_BYTES:
            name = sha256(encoded).hexdigest()[:32]
        routing = fields.get("_routing")
        return Key(self.address.index, name, None if routing is None else str(routing))


def _is_another_page(given: Document, own: Document) -> bool:
    return content_digest(given) != content_digest(own) if own.HasField("body") else given.url != own.url
