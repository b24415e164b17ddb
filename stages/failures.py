"""A dead-letter route."""

from collections.abc import Iterable, Mapping
from typing import Any

import apache_beam as beam

from docproc_browser.config.names import unknown
from docproc_browser.errors import UserError
from docproc_browser.record.dicts import our_keys
from docproc_browser.schemas import Document, Status

FAILURES = ("unreadable", "failed")


class SplitFailures(beam.PTransform):
    """Gives {"good": records, "failed": records whose status is one of `statuses`}."""

    def __init__(self, statuses: Iterable[str] = FAILURES) -> None:
        super().__init__()
        self._statuses = frozenset([statuses] if isinstance(statuses, str) else statuses)
        known = [name.lower() for name in Status.keys()]  # noqa: SIM118 (not a dict)
        for name in self._statuses.difference(known):
            raise UserError(unknown("status", name, known))

    def expand(self, records: beam.PCollection[Any]) -> Any:  # Beam warns about a hint for several outputs
        # Two filters, because the Dask runner sends every element to every tagged output.
        statuses = self._statuses
        return {
            "good": records | "Good" >> beam.Filter(lambda record: status_of(record) not in statuses),
            "failed": records | "Failed" >> beam.Filter(lambda record: status_of(record) in statuses),
        }


def status_of(record: Any) -> str | None:
    if isinstance(record, Document):
        return Status.Name(record.status).lower()
    fields = record if isinstance(record, Mapping) else record._asdict()
    return fields.get(our_keys(fields).get("status"))
