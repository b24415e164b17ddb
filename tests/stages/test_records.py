import json
from datetime import UTC, date, datetime
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docproc_browser.record.dicts import OUTPUTS, FieldNames, from_dict, to_dict, to_json
from docproc_browser.schemas import Document, Link, Status

PAGE = {"url": "http://a.example/", "content": "<p>x"}


def processed(record, *names):
    document = from_dict(record, *names)
    document.status, document.title = Status.RENDERED, "Ours"
    document.links.add(url="http://a.example/next")
    return document


def test_a_processed_record_always_has_status_title_text_and_links():
    record = to_dict(Document(url="http://a.example/", status=Status.NOT_A_PAGE))
    assert [record[key] for key in ("status", "title", "text", "links")] == ["not_a_page", "", "", []]


def test_links_have_every_field_of_the_schema():
    assert list(to_dict(processed(PAGE))["links"][0]) == [field.name for field in Link.DESCRIPTOR.fields]


def test_every_output_survives_json():
    document = processed(PAGE)
    document.fields["total"] = '{"a": [1, 123456789012345678901234567890]}'
    document.metadata.json_ld.append('{"@type": "Shop"}')
    document.metadata.open_graph["title"] = "T"
    document.snapshot.movies.add(content=b"\xff\x00")
    document.cookies.add(name="a", secure=True)
    document.source.offset = 0
    document.flash.version = 9
    record = json.loads(to_json(document))
    assert record["fields"] == {"total": {"a": [1, 123456789012345678901234567890]}}
    assert from_dict(record) == document


@pytest.mark.parametrize(
    "headers",
    [
        {"A": "1", "B": ["2", 3]},
        [["A", "1"], ["B", "2"], ["B", "3"]],
        [{"name": "A", "value": "1"}, {"name": "B", "value": "2"}, {"key": "B", "value": "3"}],
        ["A: 1", "B:2", "B: 3"],
        "HTTP/1.1 200 OK\r\nA: 1\r\nB: 2\r\nB: 3\r\n",
        '{"A": "1", "B": ["2", "3"], "C": null}',
    ],
)
def test_headers_are_read_in_any_shape_and_come_out_in_it(headers):
    document = from_dict(PAGE | {"headers": headers})
    assert [(header.name, header.value) for header in document.headers] == [("A", "1"), ("B", "2"), ("B", "3")]
    assert to_dict(document)["headers"] == headers


@pytest.mark.parametrize(
    "spelling",
    [
        "2024-03-01T12:00:00Z",
        "2024-03-01t12:00:00z",
        "2024-03-01 12:00:00",
        "2024-03-01 12:00:00 UTC",
        "2024-03-01 13:00:00 +0100",
        "2024-03-01T07:00:00.000-05:00",
        "2024/3/1 12:00",
        "Fri, 01 Mar 2024 12:00:00 GMT",
        "20240301120000",
        20240301120000,
        1709294400,
        "1709294400",
        1709294400000,
        1709294400000000000,
        datetime(2024, 3, 1, 12, tzinfo=UTC),
    ],
)
def test_times_are_read_in_any_spelling(spelling):
    assert from_dict(PAGE | {"fetch_time": spelling}).fetch_time == "2024-03-01T12:00:00Z"


@pytest.mark.parametrize(
    ("field", "value"), [("fetch_time", "01/03/2024"), ("fetch_time", True), ("headers", 7), ("http_status", "fine")]
)
def test_a_detail_that_cannot_be_read_is_reported_and_kept(field, value):
    document = from_dict(PAGE | {field: value})
    [problem] = document.diagnostics.problems
    assert (document.status, problem.code) == (Status.STATUS_UNSPECIFIED, "bad_field")
    assert field in problem.message
    assert to_dict(document)[field] == value


@pytest.mark.parametrize(
    "record", [{}, {"url": None}, {"url": 3}, PAGE | {"content": {"a": 1}}, {"url": "x", "content_base64": "<p>"}]
)
def test_a_record_without_a_usable_url_or_body_is_unreadable(record):
    document = from_dict(record)
    assert document.status == Status.UNREADABLE
    assert record.items() <= to_dict(document).items()


def test_nulls_and_other_letter_case_are_accepted():
    record = {"URL": " http://a.example/ ", "Content-Type": "text/html", "content": None, "content_base64": "PHA-\n"}
    document = from_dict(record | {"headers": None, "fetch_time": ""})
    assert (document.url, document.content_type, document.content_bytes) == ("http://a.example/", "text/html", b"<p>")
    assert not document.diagnostics.problems


def test_nan_is_a_missing_value():
    document = from_dict(PAGE | dict.fromkeys(["headers", "fetch_time", "http_status"], float("nan")))
    assert not document.diagnostics.problems


def test_a_field_that_holds_itself_is_reported_and_kept():
    loop = []
    loop += [loop, loop]
    record = PAGE | {"loop": loop}
    output = to_dict(processed(record), original=record)
    assert output["loop"] is loop
    assert output["diagnostics"]["problems"][0]["message"] == "field 'loop': it is nested more than 200 deep"


@pytest.mark.parametrize("text", ["not JSON", "[" * 900 + "]" * 900, "[" * 100_000], ids=["text", "deep", "deeper"])
def test_a_string_that_should_hold_json_and_does_not_comes_out_as_text(text):
    document = Document(url="http://a.example/", user_fields=text, fields={"mine": text})
    record = json.loads(to_json(document))
    assert record["user_fields"] == record["fields"]["mine"] == text


def test_half_a_surrogate_pair_costs_nothing():
    record = PAGE | {"content": "a\ud800b", "note\udc00": "\ud800"}
    assert from_dict(record).content == "a\ufffdb"
    assert record.items() <= json.loads(to_json(processed(record))).items()


def test_users_fields_with_our_names_stay_theirs_through_a_second_run():
    theirs = {"title": "Mine", "status": "failed", "source": "crawler", "schema_version": 1, "docproc_title": 5}
    first = to_dict(processed(PAGE | theirs))
    assert theirs.items() <= first.items()
    assert (first["docproc_docproc_title"], first["docproc_status"]) == ("Ours", "rendered")

    again = from_dict(first | {"metadata": "added later"})
    assert (again.title, again.status) == ("Ours", Status.RENDERED)
    assert json.loads(again.user_fields) == theirs | {"metadata": "added later"}


def test_field_names_are_options():
    names = FieldNames("link", "html")
    record = {"link": "http://a.example/", "html": "<p>x", "url": "theirs"}
    document = processed(record, names)
    assert (document.url, document.content) == ("http://a.example/", "<p>x")
    assert record.items() <= to_dict(document, names).items()


def test_with_the_original_values_that_json_lacks_and_all_order_are_kept():
    record = {"day": date(2024, 3, 1), "content": b"<p>", "n": Decimal("1.10"), "url": "http://a/", 7: {(1, 2): {3}}}
    assert list(to_dict(processed(record), original=record).items())[:5] == list(record.items())


def test_changes_by_filters_come_out():
    record = PAGE | {"headers": {"A": "1"}, "drop": 1, "change": 2, "day": date(2024, 3, 1)}
    document = from_dict(record)
    document.headers[0].value = "2"
    document.user_fields = json.dumps({"headers": {"A": "1"}, "change": 3, "day": "2024-03-01", "new": 4})
    changed = {"headers": [{"name": "A", "value": "2"}], "change": 3, "day": date(2024, 3, 1), "new": 4}
    assert to_dict(document, original=record) == PAGE | changed


values = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**80), 2**80) | st.floats(allow_nan=False) | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=6,
)
inputs = ["headers", "fetch_time", "http_status", "content_type", "content_base64", "user_fields", "docproc_keys"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.dictionaries(st.sampled_from([*OUTPUTS, *inputs]) | st.text(max_size=4), values, max_size=6))
def test_any_fields_come_out_unchanged(theirs):
    record = theirs | PAGE
    output = json.loads(to_json(processed(record)))
    assert {key: output[key] for key in record} == record
    own = [key for key in theirs if key not in inputs and key not in PAGE]
    assert [key for key in output if key in own] == own
