"""Logs errors in full, without credentials. It imports little, because `--help` loads it."""

import logging
import re
from traceback import format_exception

_CREDENTIALS = re.compile(r"://[^/\s]*@")

log = logging.getLogger(__name__)


def log_in_full(error: BaseException, title: str) -> None:
    """At the level that --verbose shows."""
    if log.isEnabledFor(logging.INFO):
        log.info("%s", hide_credentials(f"{title}, in full:\n{''.join(format_exception(error)).rstrip()}"))


def hide_credentials(text: str) -> str:
    """Those of any URL that the text repeats."""
    return _CREDENTIALS.sub("://", text)
