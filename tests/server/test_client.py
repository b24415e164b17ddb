from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from docproc_browser import Browser
from docproc_browser.errors import NoEngineError
from docproc_browser.supervisor import supervisor
from tests.browser.support import Tag, count_words, missing, page, problems, scripted, timeless, write_archive
from tests.server.support import Hold, command, free_port, service, until

SITE = {
    "http://shop.example/app.js": "document.cookie = 'a=1'; fetch('/data').then(r => r.text()).then(t => p.append(t))",
    "http://shop.example/data": ("302 Found", [("Location", "/moved"), ("Set-Cookie", "b=2")], ""),
    "http://shop.example/moved": " and fetched \1",
    "http://shop.example/ads.js": "p.remove()",
}
PAGE = page("<p id=p>Served</p>" + "".join(f"<script src=/{name}.js></script>" for name in ("app", "ads", "gone")))
HELD = page("<p>Text<script src=/held></script>")


def rendered(running):
    return sum(running.statistics()["documents"].values())


def test_results_equal_the_in_process_ones_with_the_clients_archives_filters_and_extractors(tmp_path):
    options = {
        "archives": [write_archive(tmp_path / "a.warc", SITE)],
        "blacklist": "ads",
        "extractors": ["interaction", "text", "links", "cookies", count_words],
        "filters": [Tag()],
    }
    records = [
        PAGE | {"mine": 1},
        page(http_status="soon"),
        page(content_type="image/png"),
        {"url": "http://shop.example/moved"},
    ]
    with service() as running, Browser(engines=running.address, **options) as remote, Browser(**options) as local:
        results = [timeless(remote.process(record)) for record in records]
        assert results == [timeless(local.process(record)) for record in records]
        assert rendered(running) == len(records)
    assert results[0]["text"].startswith("Served and fetched")
    assert list(missing(results[0]).values()) == ["blacklisted", "not_found"]


def test_what_the_client_lacks_comes_from_the_engines_archives(tmp_path):
    archive = write_archive(tmp_path / "a.warc", SITE)
    with service(archives=[archive]) as running, Browser(engines=running.address, blacklist="ads") as browser:
        assert browser.process(PAGE)["text"].startswith("Served and fetched")


def test_work_is_spread():
    with service() as one, service() as other, Browser(engines=[one.address, other.address]) as browser:
        for _ in range(6):
            browser.process(page())
        assert (rendered(one), rendered(other)) == (3, 3)


def test_a_busy_engine_is_waited_for():
    hold = Hold()
    with (
        service(max_threads=1, max_queue_size=0) as running,
        Browser(engines=running.address, filters=[hold], engine_patience=0) as browser,
        ThreadPoolExecutor(2) as pool,
    ):
        first = pool.submit(browser.process, HELD)
        hold.arrived.acquire()
        second = pool.submit(browser.process, page())
        until(lambda: browser.statistics()["busy_answers"] >= 3)
        hold.release.set()
        assert (first.result()["text"], second.result()["text"]) == ("Text", "Served link")


def test_killing_one_of_two_engines_loses_no_record_and_killing_both_fails_the_job():
    killed = Event()

    class KillMidPage:
        def before_fetch(self, request, document):
            if not killed.is_set() and doomed.statistics()["active"]:
                doomed.process.kill()
                killed.set()
            return request

    records = [scripted(f"fetch('/x').catch(() => p.textContent = {number})") for number in range(10)]
    with (
        command() as doomed,
        command() as other,
        Browser(engines=[doomed.address, other.address], filters=[KillMidPage()], engine_patience=0.1) as browser,
    ):
        assert [browser.process(record)["text"] for record in records] == list("0123456789")
        assert browser.statistics()["failovers"] == 1
        other.process.kill()
        with pytest.raises(NoEngineError, match=f"no engine is left.*{other.address}"):
            browser.process(page())


def test_an_engine_that_restarts_or_drops_idle_connections_is_used_again():
    port = free_port()
    with Browser(engines=f"127.0.0.1:{port}") as browser:
        for _ in range(2):
            with service(port=port):
                assert browser.process(page())["status"] == "rendered"


def test_the_engines_rendering_settings_hold_and_are_in_the_fingerprint():
    record = scripted("p.textContent = navigator.appName")
    with service(browser_type="InternetExplorer") as running, service() as plain:
        with Browser(engines=running.address) as remote, Browser(browser_type="InternetExplorer") as local:
            assert timeless(remote.process(record)) == timeless(local.process(record))
        with pytest.raises(NoEngineError, match=r"differs .* in browser\.allow_popups"):
            Browser(engines=running.address, allow_popups=True).process(record)
        with (
            pytest.raises(NoEngineError, match=r"in browser\.type"),
            Browser(engines=[running.address, plain.address]) as both,
        ):
            [both.process(record) for _ in range(2)]


def test_what_is_too_large_for_the_engine_costs_only_itself(tmp_path):
    archive = write_archive(tmp_path / "a.warc", {"http://shop.example/big.js": " " * 2**20})
    with service(max_request_size=1) as running, Browser(engines=running.address, archives=[archive]) as browser:
        assert "--max-request-size" in problems(browser.process(page(" " * 2**20)))["too_large"]
        result = browser.process(page("<p>Text<script src=/big.js></script>"))
        assert (result["text"], missing(result)) == ("Text", {"http://shop.example/big.js": "too_large"})


def test_the_engines_build_is_in_the_fingerprint_and_all_must_share_it(monkeypatch):
    with service() as plain:
        monkeypatch.setattr(supervisor, "build_id", lambda: "9.9+other")
        with service() as newer:
            with Browser(engines=newer.address) as browser:
                assert browser.process(page())["fingerprint"]["engine"].startswith("9.9+other.")
            with (
                pytest.raises(NoEngineError, match=r"its build .*9\.9\+other"),
                Browser(engines=[plain.address, newer.address]) as both,
            ):
                [both.process(page()) for _ in range(2)]
