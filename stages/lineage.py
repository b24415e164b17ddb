"""Looks back along a pipeline, as it is built, for our own earlier steps."""

from collections.abc import Iterator, Sequence
from typing import Any

import apache_beam as beam


class Source(beam.DoFn):
    """A reader that has a replay index of what it reads."""

    def index_with(self, archives: Sequence[str]) -> str:
        """The URL of an index that holds these files too."""
        raise NotImplementedError


def upstream(records: Any) -> Iterator[beam.DoFn]:
    """The DoFns that `records` went through, nearest first. Where collections meet, it follows the first."""
    while producer := getattr(records, "producer", None):
        if isinstance(producer.transform, beam.ParDo):
            yield producer.transform.dofn
        records = next(iter(producer.inputs), None)
