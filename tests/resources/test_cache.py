import time

import pytest

from docproc_browser.network.cache import Cache
from docproc_browser.resources.messages import FetchError, Response

BIG = Response("http://a.test/", body=bytes(100_000))


def test_least_recently_used_goes_first():
    cache = Cache(250_000)
    cache.put("a", BIG)
    cache.put("b", BIG)
    cache.get("a")
    cache.put("c", BIG)
    cache.put("too large", Response("", body=bytes(250_000)))
    assert [cache.get(key) for key in ("a", "b", "c", "too large")] == [BIG, None, BIG, None]


def test_entries_and_failures_expire(monkeypatch):
    cache = Cache(250_000)
    cache.put("found", BIG, 100)
    cache.put("failed", "timeout", 10)
    with pytest.raises(FetchError, match="timeout"):
        cache.get("failed")
    now = time.monotonic()
    monkeypatch.setattr(time, "monotonic", lambda: now + 50)
    assert (cache.get("found"), cache.get("failed")) == (BIG, None)
    monkeypatch.setattr(time, "monotonic", lambda: now + 101)
    assert cache.get("found") is None
