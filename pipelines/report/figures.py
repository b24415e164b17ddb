"""What the report shows, gathered in one pass and in memory that does not grow with the records."""

from bisect import bisect_right, insort
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from heapq import nlargest
from math import ceil, isfinite, log
from typing import NamedTuple

from ada_url import URL

from docproc_browser.pipelines.report.examples import Example, example_of
from docproc_browser.schemas import Document, Status

TRACKED = 10_000  # names in one ranking
SHOWN = 10
EXAMPLES = 5
TIME_BOUNDS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)  # ms
_WIDTH = 300
_TIME_STEP = 1.02  # percentiles are right to within this factor
_LEAST_TIME = 0.01
_PAGES = (Status.RENDERED, Status.PARTIAL, Status.FALLBACK)


@dataclass(slots=True)
class Tally:
    example: str  # the first page
    pages: int = 0
    gaining: int = 0
    text: int = 0
    text_gained: int = 0
    links_gained: int = 0


@dataclass
class Ranking:
    """Past TRACKED names the lighter half is forgotten, so the figures of a name that comes back are too low."""

    weight: Callable[[Tally], tuple[int, ...]] = lambda tally: (tally.pages,)
    tallies: dict[tuple[str, ...], Tally] = field(default_factory=dict)
    exact: bool = True

    def count(self, name: tuple[str, ...], page: str) -> Tally:
        if name not in self.tallies:
            if len(self.tallies) >= TRACKED:
                self.tallies, self.exact = dict(self.top(TRACKED // 2)), False
            self.tallies[name] = Tally(page)
        self.tallies[name].pages += 1
        return self.tallies[name]

    def top(self, count: int = SHOWN) -> list[tuple[tuple[str, ...], Tally]]:
        return nlargest(count, sorted(self.tallies.items()), key=lambda entry: self.weight(entry[1]))


class SlowPage(NamedTuple):
    ms: float
    url: str
    status: str
    problem: str


class Figures:
    def __init__(self) -> None:
        self.statuses: Counter[str] = Counter()
        self.processed = 0
        self.total = Tally("")
        self.sites = Ranking(lambda tally: (tally.text_gained, tally.links_gained, tally.pages))
        self.missing, self.errors, self.problems, self.apis = Ranking(), Ranking(), Ranking(), Ranking()
        self.times = [0] * (len(TIME_BOUNDS) + 1)
        self.slowest: list[SlowPage] = []
        self._steps: Counter[int] = Counter()
        self._examples: dict[str, Example] = {}

    def add(self, document: Document) -> None:
        status = Status.Name(document.status).lower() if document.status in Status.values()[1:] else "unprocessed"
        self.statuses[status] += 1
        self.processed += bool(document.schema_version)
        diagnostics, url = document.diagnostics, (document.url or document.source.file)[:_WIDTH]
        for ranking, names in (
            (self.missing, {(each.url[:_WIDTH], each.reason[:_WIDTH]) for each in diagnostics.missing_dependencies}),
            (self.errors, {(error.message[:_WIDTH],) for error in diagnostics.script_errors}),
            (self.problems, {(problem.code[:_WIDTH],) for problem in diagnostics.problems}),
            (self.apis, {(name[:_WIDTH],) for name in diagnostics.missing_apis}),
        ):
            for name in sorted(names):
                ranking.count(name, url)
        if document.status in _PAGES:
            site = _site(document.url)
            self._add_gain(document, site)
            self._add_time(document, url, status)
            self._offer_example(document, site)

    @property
    def examples(self) -> list[Example]:
        return sorted(self._examples.values(), key=lambda example: -example.gained)

    def percentile(self, share: float) -> float:
        left = share * self._steps.total()
        for step in sorted(self._steps):
            left -= self._steps[step]
            if left <= 0:
                return min(_TIME_STEP**step, self.slowest[0].ms)
        return 0

    def _add_gain(self, document: Document, site: str) -> None:
        text, links = max(document.diagnostics.text_gained, 0), document.diagnostics.links_gained
        self.total.pages += 1
        for tally in (self.total, self.sites.count((site,), "")):
            tally.gaining += bool(text or links)
            tally.text += max(len(document.text), text)
            tally.text_gained += text
            tally.links_gained += links

    def _add_time(self, document: Document, url: str, status: str) -> None:
        ms, problems = document.diagnostics.elapsed_ms, document.diagnostics.problems
        if not isfinite(ms):
            return
        self.times[bisect_right(TIME_BOUNDS, ms)] += 1
        self._steps[ceil(log(max(ms, _LEAST_TIME), _TIME_STEP))] += 1
        page = SlowPage(ms, url, status, problems[0].code[:_WIDTH] if problems else "")
        insort(self.slowest, page, key=lambda page: -page.ms)
        del self.slowest[SHOWN:]

    def _offer_example(self, document: Document, site: str) -> None:
        """Keeps the pages that gained most, and of each site no more than its share, so that the examples differ."""
        gained = document.diagnostics.text_gained
        if gained <= 0 or not document.HasField("body") or document.url in self._examples:
            return
        sites = Counter(example.site for example in self._examples.values()) + Counter([site])
        if len(self._examples) >= EXAMPLES:
            crowded = {name for name in sites if sites[name] == max(sites.values())}
            rivals = [(each.gained, url) for url, each in self._examples.items() if each.site in crowded]
            least, url = min(rivals)
            if site in crowded and least >= gained:
                return
            del self._examples[url]
        self._examples[document.url] = example_of(document, site)


def _site(url: str) -> str:
    try:
        return URL(url).hostname[:_WIDTH] or "(local files)"
    except ValueError:
        return "(no address)"
