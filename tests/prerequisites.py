import os

import pytest


def lacking(reason):
    """Skips the test, except in CI, which must run them all."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
