"""The service's log, as text or as JSON Lines."""

import json
import logging
from datetime import UTC, datetime

from docproc_browser.config.names import unknown

LEVELS = ("debug", "info", "warning", "error", "critical")


def start_logging(level: str, *, as_json: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Json() if as_json else logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(handlers=[handler], force=True)
    set_level(level)


def set_level(level: str) -> None:
    """Ours only: other libraries' debug logs hold headers, and so credentials."""
    if level.lower() not in LEVELS:
        raise ValueError(unknown("level", level, LEVELS))
    logging.getLogger("docproc_browser").setLevel(level.upper())


class _Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        entry = {"time": time, "level": record.levelname, "logger": record.name, "message": record.getMessage()}
        if record.exc_info:
            entry["exception"] = self.formatException(record.exc_info)
        return json.dumps(entry)
