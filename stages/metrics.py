"""What is counted of each record, for Beam's metrics and the command line's summary alike."""

from collections.abc import Mapping

from apache_beam.metrics import Metrics

from docproc_browser.filters import stopped_by
from docproc_browser.schemas import Document, Status

NAMESPACE = "docproc_browser"


def counts_of(document: Document) -> dict[str, int]:
    diagnostics = document.diagnostics
    counts = {
        "documents": 1,
        f"status_{Status.Name(document.status).lower()}": 1,
        "links": len(document.links),
        "text_gained": max(diagnostics.text_gained, 0),
        "links_gained": diagnostics.links_gained,
        "documents_gaining": int(diagnostics.text_gained > 0 or diagnostics.links_gained > 0),
        "script_errors": len(diagnostics.script_errors),
        "missing_dependencies": len(diagnostics.missing_dependencies),
        "elapsed_ms": round(diagnostics.elapsed_ms),
    }
    if document.status == Status.FILTERED:
        counts[f"stopped_by_{stopped_by(document)}"] = 1
    return counts


def publish(counts: Mapping[str, int]) -> None:
    """Beam only sees metrics from the thread that called the DoFn."""
    for name, count in counts.items():
        if count:
            Metrics.counter(NAMESPACE, name).inc(count)
