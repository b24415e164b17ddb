"""What a run did, added up shard by shard."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from docproc_browser.pipelines.terminal import plural, printable
from docproc_browser.record.dicts import OUTPUTS, user_fields
from docproc_browser.schemas import Document, Status
from docproc_browser.stages.metrics import counts_of

_KEPT = 200  # entries of each ranking, so that a summary stays small however long the run
_SHOWN = 5
_WIDTH = 200
_RANKINGS = {
    "problems": "Problems",
    "missing": "Commonest missing dependencies",
    "errors": "Commonest script errors",
    "apis": "Commonest missing APIs",
}


@dataclass
class Summary:
    counts: Counter[str] = field(default_factory=Counter)
    rankings: dict[str, Counter[str]] = field(default_factory=lambda: {name: Counter() for name in _RANKINGS})
    failures: list[str] = field(default_factory=list)  # the first few, each with its place

    def add(self, document: Document) -> None:
        self.counts.update(counts_of(document))
        self.counts.update(f"renamed_{name}" for name in user_fields(document).keys() & OUTPUTS.keys())
        diagnostics = document.diagnostics
        for name, entries in (
            ("problems", [problem.code for problem in diagnostics.problems]),
            ("missing", [f"{each.url} ({each.reason})" for each in diagnostics.missing_dependencies]),
            ("errors", [error.message for error in diagnostics.script_errors]),
            ("apis", list(diagnostics.missing_apis)),
        ):
            if entries:
                self.rankings[name].update({entry[:_WIDTH] for entry in entries})
        if document.status in (Status.UNREADABLE, Status.FAILED) and len(self.failures) < _SHOWN:
            self.failures.append(_failure(document))

    def merge(self, other: "Summary") -> None:
        self.counts.update(other.counts)
        self.rankings = {name: _top(ranking + other.rankings[name]) for name, ranking in self.rankings.items()}
        self.failures = (self.failures + other.failures)[:_SHOWN]

    def to_json(self) -> bytes:
        rankings = {name: _top(ranking) for name, ranking in self.rankings.items()}
        return json.dumps({"counts": self.counts, "rankings": rankings, "failures": self.failures}).encode()

    @classmethod
    def from_json(cls, data: bytes) -> "Summary":
        stored = json.loads(data)
        rankings = {name: Counter(ranking) for name, ranking in stored["rankings"].items()}
        return cls(Counter(stored["counts"]), rankings, stored["failures"])

    def named(self, prefix: str) -> dict[str, int]:
        """The counts whose names start with `prefix`, without it, largest first."""
        counts = _top(Counter({name: count for name, count in self.counts.items() if name.startswith(prefix)}))
        return {name.removeprefix(prefix): count for name, count in counts.items()}

    def lines(self) -> Iterator[str]:
        counts = self.counts
        yield from _table(self.named("status_"))
        yield (
            f"Scripts added {plural(counts['text_gained'], 'character')} of text"
            f" and {plural(counts['links_gained'], 'link')} to {plural(counts['documents_gaining'], 'record')}."
        )
        sections = {"Stopped by filters": self.named("stopped_by_")}
        for name, title in _RANKINGS.items():
            sections[title] = dict(_top(self.rankings[name]).most_common(None if name == "problems" else _SHOWN))
        for title, entries in sections.items():
            if entries:
                yield f"{title}:"
                yield from _table(entries)
        if self.failures:
            total = counts["status_unreadable"] + counts["status_failed"]
            yield "Unreadable or failed" + (f" (the first {_SHOWN} of {total:,}):" if total > _SHOWN else ":")
            yield from (f"  {printable(failure)}" for failure in self.failures)
        for name in self.named("renamed_"):
            yield f"Your field {name!r} is unchanged; in JSON, ours of that name is 'docproc_{name}'."


def _top(ranking: Counter[str]) -> Counter[str]:
    return Counter(dict(sorted(ranking.items(), key=lambda entry: (-entry[1], entry[0]))[:_KEPT]))


def _table(entries: dict[str, int]) -> Iterator[str]:
    return (f"{count:>9,}  {printable(name)}" for name, count in entries.items())


def _failure(document: Document) -> str:
    source = document.source
    cause = "; ".join(problem.message for problem in document.diagnostics.problems)
    if source.file and source.file in cause:
        return cause
    position = f", line {source.line}" if source.HasField("line") else f", offset {source.offset}" * bool(source.offset)
    return f"{source.file or document.url[:_WIDTH]}{position}: {cause}"
