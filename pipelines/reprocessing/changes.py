"""What became of each record: counted for the summary, and listed a line a record."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from docproc_browser.pipelines.terminal import printable
from docproc_browser.record.dicts import OUTPUTS
from docproc_browser.schemas import Document, Status

NOT_WRITTEN = ("conflict", "rejected")
_WORK = {"skipped": "skipped", "reextracted": "extracted again from snapshots", "rendered": "rendered"}
_OUTCOMES = {
    "new": "new",
    "changed": "changed",
    "same": "processed, with the same result",
    "kept": "kept, because the new result was worse",
    "conflict": "not written, because of a conflict",
    "rejected": "rejected by the index",
}
_EXAMPLES = {"changed": "Changed", "kept": "Kept"}
_SHOWN = 5
_WIDTH = 300
_COMPARED = [name for name in OUTPUTS if name not in ("source", "schema_version", "diagnostics", "fingerprint")]


@dataclass
class Change:
    document: Document  # the record that stands
    work: str = "skipped"
    outcome: str = ""  # none where a result was merely carried over
    reason: str = ""
    stored_stands: bool = False  # the destination has this very result
    written: bool = False
    id: str | None = None
    differences: dict[str, Any] = field(default_factory=dict)

    def compare(self, earlier: Document | None) -> None:
        before, after = earlier or Document(), self.document
        fields = [name for name in _COMPARED if getattr(before, name) != getattr(after, name)]
        self.outcome = "new" if earlier is None else "changed" if fields else "same"
        links_before, links_after = ({link.url for link in each.links} for each in (before, after))
        self.differences = {
            "fields": fields,
            "status_before": Status.Name(before.status).lower() if earlier else None,
            "status_after": Status.Name(after.status).lower(),
            "text_before": len(before.text),
            "text_after": len(after.text),
            "links_added": len(links_after - links_before),
            "links_removed": len(links_before - links_after),
        }

    def refuse(self, outcome: str, reason: str) -> None:
        self.outcome, self.reason, self.written = outcome, reason, False

    def counts(self) -> dict[str, int]:
        counts = {f"work_{self.work}": 1, f"outcome_{self.outcome}": 1, "written": int(self.written)}
        if self.outcome == "changed":
            counts |= {f"changed_{name}": 1 for name in self.differences["fields"]}
        return counts

    def entry(self) -> dict[str, Any]:
        entry = {"url": self.document.url, "id": self.id, "outcome": self.outcome, "reason": self.reason}
        return entry | self.differences

    def line(self) -> bytes:
        """Nothing for a record that is as it was."""
        return b"" if self.outcome in ("", "same") else json.dumps(self.entry()).encode() + b"\n"


def count_lines(counts: Counter[str]) -> Iterator[str]:
    yield from (f"{counts[f'work_{name}']:>9,}  {told}" for name, told in _WORK.items())
    outcomes = {name: told for name, told in _OUTCOMES.items() if counts[f"outcome_{name}"]}
    if outcomes:
        yield "Results:"
    for name, told in outcomes.items():
        fields = [f"{each} {counts[f'changed_{each}']:,}" for each in _COMPARED if counts[f"changed_{each}"]]
        yield f"{counts[f'outcome_{name}']:>9,}  {told}" + (f": {', '.join(fields)}" if name == "changed" else "")


def example_lines(lines: Iterable[bytes], counts: Counter[str]) -> Iterator[str]:
    examples: dict[str, list[str]] = {name: [] for name in _EXAMPLES}
    wanted = sum(min(counts[f"outcome_{name}"], _SHOWN) for name in _EXAMPLES)
    for entry in map(json.loads, lines):
        if sum(map(len, examples.values())) == wanted:
            break
        if entry["outcome"] in examples and len(examples[entry["outcome"]]) < _SHOWN:
            examples[entry["outcome"]].append(describe(entry))
    for name, shown in examples.items():
        if total := counts[f"outcome_{name}"]:
            yield (
                _EXAMPLES[name] + (f" (the first {_SHOWN} of {total:,}; --changes lists all)" * (total > _SHOWN)) + ":"
            )
            yield from (f"  {line}" for line in shown)


def describe(entry: dict[str, Any]) -> str:
    name = entry["url"][:_WIDTH] + (f" (ID {entry['id']})" if entry["outcome"] in NOT_WRITTEN else "")
    return printable(f"{name}: {entry['reason'][:_WIDTH] or _differences(entry)}")


def _differences(entry: dict[str, Any]) -> str:
    told = {
        "status": "{status_before} to {status_after}",
        "text": "text from {text_before:,} to {text_after:,} characters",
        "links": "links +{links_added:,} -{links_removed:,}",
    }
    return ", ".join(told.get(name, name).format_map(entry) for name in entry["fields"])
