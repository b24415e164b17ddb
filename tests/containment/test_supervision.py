"""Renderers that die, hang, wear out or cannot start."""

import os
import signal
import sys

import psutil
import pytest

from docproc_browser import Browser
from docproc_browser.errors import NoEngineError
from docproc_browser.supervisor import pool
from tests.containment.support import (
    HEALTHY,
    STUCK_IN_A_BUILT_IN,
    capped_browser,
    has_ended,
    has_served_content,
    problems,
    scripted,
    wait_until,
)

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
PATIENT = {"timeout": 600_000}


def renderers(browser):
    return browser.open().supervisor.pool.process_ids()


def test_a_renderer_killed_in_a_page_gives_the_page_as_it_stood_before_that_task():
    with capped_browser(javascript=PATIENT) as browser:
        browser.begin(
            scripted("document.write('Before'); setTimeout(() => { document.body.remove(); for (;;); })")
        ).kill()
        record = browser.receive()
        assert (record["status"], record["text"]) == ("partial", "Served text link\nBefore")
        assert "signal 9" in problems(record)["renderer_crashed"]
        assert browser.process(HEALTHY)["text"] == "Written"


@linux_only
@pytest.mark.parametrize("padding", [0, 1 << 20])
def test_a_renderer_that_dies_between_pages_costs_nothing(padding):
    with capped_browser() as browser:
        browser.process(HEALTHY)
        renderer = browser.renderer()
        renderer.kill()
        wait_until(lambda: has_ended(renderer))
        assert browser.process(HEALTHY | {"content": HEALTHY["content"] + " " * padding})["status"] == "rendered"


@pytest.mark.parametrize("padding", [0, 1 << 20])
def test_a_frozen_renderer_is_killed_at_the_deadline(padding):
    with Browser(browser={"terminate_timeout": 3}) as browser:
        browser.process(HEALTHY)
        (pid,) = renderers(browser)
        os.kill(pid, signal.SIGSTOP)
        record = browser.process(scripted("1" + " " * padding))
        assert (record["status"], has_served_content(record)) == ("rendered", True)  # by another one
        assert not psutil.pid_exists(pid)


@linux_only
def test_a_renderer_outlives_the_thread_that_started_it_but_not_the_process():
    with capped_browser(javascript=PATIENT) as browser:
        browser.process(HEALTHY)
        first = browser.renderer()
        assert browser.begin(scripted(STUCK_IN_A_BUILT_IN)) == first
        browser.child.kill()
        try:
            wait_until(lambda: has_ended(first))
        finally:
            if not has_ended(first):
                first.kill()


def test_the_limit_on_built_ins_holds_though_the_host_ignores_signals():
    prelude = "import signal as s; s.signal(s.SIGPROF, s.SIG_IGN); s.pthread_sigmask(s.SIG_BLOCK, [s.SIGPROF])"
    with capped_browser(prelude, javascript={"timeout": 50}) as browser:
        assert list(problems(browser.process(scripted(STUCK_IN_A_BUILT_IN)))) == ["cpu_backstop", "interaction_stopped"]


def test_renderers_are_recycled(monkeypatch):
    monkeypatch.setattr(pool, "JOBS_PER_RENDERER", 2)
    with Browser() as browser:
        browser.process(HEALTHY)
        (first,) = renderers(browser)
        assert [browser.process(HEALTHY)["text"] for _ in range(2)] == ["Written"] * 2
        (second,) = renderers(browser)
    assert first != second
    assert not psutil.pid_exists(first)
    assert not psutil.pid_exists(second)


@linux_only
def test_a_renderer_that_has_grown_is_not_kept():
    with Browser() as browser:
        record = browser.process(scripted("kept = new Uint8Array(3e8).fill(1)"))
        assert (record["status"], renderers(browser)) == ("rendered", [])


def test_a_renderer_that_cannot_start_ends_the_job_with_the_cause(tmp_path, monkeypatch):
    (tmp_path / "cffi.py").write_text("raise ImportError('this cffi is broken')")
    with Browser() as browser:
        browser.open()
        monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
        with pytest.raises(NoEngineError, match="cannot start: ImportError: this cffi is broken"):
            browser.process(HEALTHY)


def test_a_missing_interpreter_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    with Browser() as browser, pytest.raises(NoEngineError, match=r"cannot start: .*No such file.*python"):
        browser.process(HEALTHY)
