"""Each hostile page ends within its limit with its served content and a named cause, and harms no other record."""

import pytest

from benchmarks.hostile import ENDLESS, FLOODS, MEMORY, UNCOUNTED
from tests.containment.support import (
    HEALTHY,
    STUCK_IN_A_BUILT_IN,
    capped_browser,
    has_served_content,
    problems,
    scripted,
)

PATIENT = {"timeout": 30_000}


@pytest.fixture(scope="module")
def short_of_time():
    with capped_browser(javascript={"timeout": 50}) as browser:
        yield browser


@pytest.fixture(scope="module")
def short_of_memory():
    with capped_browser(javascript=PATIENT, browser={"memory_limit": 16}) as browser:
        yield browser


@pytest.fixture(scope="module")
def short_of_room():
    with capped_browser(javascript=PATIENT, browser={"max_frames": 10}, page={"max_size": 1}) as browser:
        yield browser


def check(browser, hostile, statuses):
    record = browser.process({"url": "http://site.test/", "content": hostile.markup})
    assert hostile.problem in problems(record)
    assert record["status"] in statuses
    assert has_served_content(record)
    after = browser.process(HEALTHY)
    assert (after["status"], after["text"]) == ("rendered", "Written")


@pytest.mark.parametrize("name", ENDLESS | UNCOUNTED)
def test_endless_work(short_of_time, name):
    check(short_of_time, (ENDLESS | UNCOUNTED)[name], ["fallback" if name == "loop" else "partial"])


@pytest.mark.parametrize("name", MEMORY)
def test_memory_bombs(short_of_memory, name):
    check(short_of_memory, MEMORY[name], ["partial"])


@pytest.mark.parametrize("name", FLOODS)
def test_floods_and_depths(short_of_room, name):
    check(short_of_room, FLOODS[name], ["fallback", "partial"])


def test_a_caught_memory_bomb_without_warm_starts():
    with capped_browser(browser={"memory_limit": 16, "warm_start": False}) as browser:
        check(browser, MEMORY["caught and let go"], ["partial"])


def test_garbage_is_no_bomb(short_of_memory):
    code = "for (let i = 0; i < 200; i++) { const cycle = [new Uint8Array(1e6)]; cycle.push(cycle) }"
    assert short_of_memory.process(scripted(code))["status"] == "rendered"


def test_a_flood_of_links_is_cut():
    with capped_browser(extraction={"max_links": 50}) as browser:
        record = browser.process(scripted("for (let i = 0; i < 500; i++) document.write(`<a href=/${i}>x</a>`)"))
    assert (len(record["links"]), list(problems(record)), has_served_content(record)) == (50, ["too_many_links"], True)


def test_a_deep_selector_is_an_error_of_the_page(short_of_room):
    record = short_of_room.process(scripted("document.querySelector(':not('.repeat(5000) + 'p' + ')'.repeat(5000))"))
    assert has_served_content(record)
    assert record["diagnostics"]["script_errors"][0]["message"].startswith("SyntaxError")


def test_a_forged_stack_is_only_an_error(short_of_room):
    record = short_of_room.process(scripted("throw { stack: ' http://site.test/:99999999999:1' }"))
    assert (record["status"], record["diagnostics"]["script_errors"][0]["line"]) == ("rendered", 0)


def test_many_short_tasks_meet_the_document_limit():
    with capped_browser(javascript=PATIENT, browser={"evaluation_timeout": 0.2}) as browser:
        record = browser.process(scripted("setInterval(() => { for (let i = 0; i < 1e6; i++); })"))
    assert (list(problems(record)), has_served_content(record)) == (["document_timeout", "interaction_stopped"], True)


def test_a_hang_after_the_snapshot_leaves_the_rendered_page():
    code = f'document.write(`<button onclick="{STUCK_IN_A_BUILT_IN}">Written</button>`)'
    with capped_browser(javascript={"timeout": 200}, extractors=["text", "links", "interaction"]) as browser:
        record = browser.process(scripted(code))
    assert (record["status"], list(problems(record))) == ("rendered", ["interaction_stopped", "cpu_backstop"])
    assert record["text"].endswith("Written")


def test_nothing_passes_to_the_next_document(short_of_room):
    code = """const open = indexedDB.open('kept'); let known = true; open.onupgradeneeded = () => known = false;
    const seen = [window.kept, [].kept, name, localStorage.kept, sessionStorage.kept, document.cookie, history.state,
      customElements.get('x-kept'), RegExp.$1, performance.getEntriesByName('kept')];
    open.onsuccess = () => document.body.append(JSON.stringify([...seen, known]));
    window.kept = Array.prototype.kept = name = localStorage.kept = sessionStorage.kept = document.cookie = 'kept=1';
    history.pushState('kept', ''); customElements.define('x-kept', class extends HTMLElement {});
    /(kept)/.test('kept'); performance.mark('kept'); setTimeout(() => document.write('kept'), 1e6)"""
    texts = {short_of_room.process(scripted(code))["text"] for _ in range(5)}
    assert len(texts) == 1
    assert texts.pop().endswith('[null,null,"",null,null,"",null,null,"",[],false]')
