"""The service's counts, for Status.statistics() and for Prometheus."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping
from threading import Lock
from time import monotonic
from typing import Any

from docproc_browser.errors import UserError
from docproc_browser.schemas import Status

try:
    from prometheus_client import CONTENT_TYPE_LATEST, Histogram, generate_latest
    from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
except ImportError as missing:
    raise UserError("the service needs prometheus-client: pip install 'docproc-browser[service]'") from missing

CONTENT_TYPE = CONTENT_TYPE_LATEST
PREFIX = "docproc_browser_"
_RECENT = 1000
_COUNTERS = ("refused", "restarts", "cache_hits", "cache_misses")
_LABELS = {"documents": "status", "stops": "filter"}
_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)


class Metrics:
    def __init__(self, all_statistics: Callable[[], Mapping[str, Any]]) -> None:
        self._all_statistics = all_statistics
        self._started = monotonic()
        self._documents = Counter(dict.fromkeys(map(str.lower, Status.keys()[1:]), 0))
        self._recent: deque[float] = deque(maxlen=_RECENT)
        self._latency = Histogram(f"{PREFIX}latency_seconds", "Time for a document", buckets=_SECONDS, registry=None)
        self._lock = Lock()

    def count(self, status: Status, seconds: float) -> None:
        self._latency.observe(seconds)
        with self._lock:
            self._documents[Status.Name(status).lower()] += 1
            self._recent.append(seconds)

    def statistics(self) -> dict[str, Any]:
        with self._lock:
            documents, recent = dict(self._documents), sorted(self._recent) or [0.0]
        shares = {"median": 0.5, "p95": 0.95, "max": 1}
        latency = {name: round(recent[round(share * (len(recent) - 1))] * 1000, 2) for name, share in shares.items()}
        return {"documents": documents, "latency_ms": latency, "uptime_seconds": round(monotonic() - self._started, 1)}

    def exposition(self) -> bytes:
        """All that `collect` gives, in Prometheus's text format."""
        return generate_latest(self)

    def collect(self) -> Iterator[Metric]:
        yield from self._latency.collect()
        for name, value in self._all_statistics().items():
            about = name.replace("_", " ").capitalize()
            if name in _LABELS:
                family = CounterMetricFamily(PREFIX + name, f"{about} by {_LABELS[name]}", labels=[_LABELS[name]])
                for label, count in value.items():
                    family.add_metric([label], count)
                yield family
            elif not isinstance(value, dict):
                yield (CounterMetricFamily if name in _COUNTERS else GaugeMetricFamily)(PREFIX + name, about, value)
