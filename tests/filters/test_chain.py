import logging
from dataclasses import replace

import pytest

from docproc_browser import Browser, Document
from docproc_browser.errors import UserError
from docproc_browser.filters import Filter, stopped_by
from docproc_browser.filters.base import HOOKS
from docproc_browser.resources.messages import Response
from tests.browser.support import Tag, install, missing, page, problems, write_archive

SCRIPT = "http://shop.example/app.js"
PAGE = page(f"<title>Shop</title><p id=p>Served</p><script src={SCRIPT}></script>")
ON_RECORDS = [hook for hook in HOOKS if not hook.endswith("_fetch")]


def made_of(**hooks):
    return type("Mine", (Filter,), {name: staticmethod(hook) for name, hook in hooks.items()})()


@pytest.fixture
def process(tmp_path):
    scripts = {SCRIPT: "p.textContent = 'App'", "http://shop.example/other.js": "p.textContent = 'Other'"}
    archive = write_archive(tmp_path / "a.warc", scripts)

    def process(*filters, record=PAGE):
        with Browser(filters=filters, archives=[archive], extractors="text,links") as browser:
            return browser.process(record)

    return process


def test_hooks_come_in_order_with_the_first_filter_outermost(process):
    calls = []

    def recorder(name):
        return made_of(**{hook: lambda first, *_, hook=hook: calls.append(name + hook) or first for hook in HOOKS})

    process(recorder("1 "), recorder("2 "))
    order = ["polled", "fetched", "before_parse", "before_fetch", "after_fetch", "after_parse", "parsed"]
    order += ["before_extractor", "after_extractor"] * 2 + ["extracted"]
    assert calls == [f"{name} {hook}" for hook in order for name in ("21" if "after" in hook else "12")]


def test_a_filter_may_change_the_record_or_return_another(process):
    def polled(document):
        document.fields["seen"] = "true"
        return document

    result = process(
        made_of(polled=polled, fetched=lambda old: Document(url=old.url, content="<p>New", fields=old.fields))
    )
    assert (result["text"], result["fields"]) == ("New", {"seen": True})


@pytest.mark.parametrize("hook", [hook for hook in ON_RECORDS if hook != "before_extractor"])
def test_none_stops_the_record_and_is_counted_by_name(hook):
    browser = Browser(filters=[made_of(**{hook: lambda *_: None}), Tag()])
    results = [browser.process(Document(**page())) for _ in range(2)]
    assert [(stopped_by(result), "tag" in result.title) for result in results] == [("Mine", False)] * 2
    assert browser.statistics()["stops"] == {"Mine": 2}


def test_an_extractor_may_be_skipped(process):
    result = process(made_of(before_extractor=lambda document, name: None if name == "links" else document))
    assert (result["status"], result["text"], result["links"]) == ("rendered", "App", [])


@pytest.mark.parametrize("hook", HOOKS)
def test_a_filter_that_raises_fails_the_record_and_is_named(process, hook):
    result = process(made_of(**{hook: lambda *_: 1 / 0}))
    assert result["status"] == "failed"
    assert problems(result) == {"filter_failed": f"Mine failed in {hook}: ZeroDivisionError: division by zero"}


def test_a_wrong_return_value_is_a_failure(process):
    assert "it returned a bool" in problems(process(made_of(polled=lambda _: True)))["filter_failed"]


@pytest.mark.parametrize(
    ("hooks", "text", "absent"),
    [
        ({"before_fetch": lambda request, _: replace(request, url="http://shop.example/other.js")}, "Other", {}),
        ({"before_fetch": lambda request, _: Response(request.url, body=b"p.append(1)")}, "Served1", {}),
        ({"after_fetch": lambda response, *_: replace(response, body=response.body + b" + 2")}, "App2", {}),
        ({"before_fetch": lambda *_: None}, "Served", {SCRIPT: "filtered"}),
        ({"after_fetch": lambda *_: None}, "Served", {SCRIPT: "filtered"}),
    ],
)
def test_a_fetch_may_be_rewritten_answered_or_refused(process, hooks, text, absent):
    result = process(made_of(**hooks))
    assert (result["text"], missing(result)) == (text, absent)


def test_order_comes_from_weights_or_a_sort_key(caplog):
    filters = [(Tag, {"value": "b", "weight": 900}), Tag("c"), (Tag("a"), {"weight": 1}), "no_repeat"]
    with caplog.at_level(logging.INFO, "docproc_browser"):
        assert Browser(filters=filters).process(page())["title"] == "Shop a c b"
    assert "Tag (1), Tag (500), no_repeat (800), Tag (900)" in caplog.text
    by_value = Browser(filters=filters[:3], filter_order=lambda each: each.filter.value)
    assert by_value.process(page())["title"] == "Shop a b c"


def test_entry_points_run_when_named_or_when_all_are_asked_for(tmp_path, monkeypatch):
    install(tmp_path, monkeypatch, "docproc_browser.filters", tag="tests.browser.support:Tag")

    def title(**options):
        return Browser(**options).process(page())["title"]

    assert title() == "Shop"
    assert title(filters="tag") == title(installed_filters=True) == "Shop tag"
    assert title(filters=[{"type": "tag", "value": "once"}], installed_filters=True) == "Shop once"


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("norepeat", "nearest valid one is 'no_repeat'"),
        (made_of(extract=print), "unknown hook 'extract'; the nearest valid one is 'extracted'"),
        ((Tag(), {"value": 1}), "already made"),
        (("scope", {"include": "("}), "scope cannot be made: .*missing \\)"),
        ("request_headers", "missing a required argument"),
        (lambda document: document, "missing a required argument"),
    ],
)
def test_a_bad_filter_is_refused_when_the_chain_is_built(given, message):
    with pytest.raises(UserError, match=message):
        Browser(filters=[given])
