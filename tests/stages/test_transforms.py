import copy
import threading
from datetime import date
from typing import NamedTuple

import apache_beam as beam
import psutil
import pytest

from docproc_browser import Document, Status
from docproc_browser.errors import UserError
from docproc_browser.filters import Filter, Scope
from docproc_browser.stages import (
    Checksum,
    DropRepeatedLinks,
    Enrich,
    Extract,
    ExtractCookies,
    ExtractFields,
    ExtractFlash,
    ExtractHtml,
    ExtractLinks,
    ExtractMetadata,
    ExtractScriptValues,
    ExtractText,
    Finish,
    Render,
    SplitFailures,
)
from tests.stages.support import PLAIN, SCRIPTED, count_words, counters, pipeline, run, through

URL = "http://a.example/"
RECORD = {"id": 2**70, "day": date(2024, 3, 1), "url": URL, "content": SCRIPTED}
KINDS = {
    "document": Document(url=URL, content=SCRIPTED),
    "dict": RECORD,
    "row": beam.Row(id=7, url=URL, content=SCRIPTED),
}


class Page(NamedTuple):
    link: str
    html: bytes
    title: int


def field(record, name):
    return record[name] if isinstance(record, dict) else getattr(record, name)


def by_hand():
    return Render() | ExtractText() | ExtractLinks() | ExtractFlash() | ExtractCookies() | ExtractMetadata()


@pytest.mark.parametrize("kind", KINDS)
def test_enrich_and_a_chain_made_by_hand_agree_and_keep_the_kind(kind):
    [whole] = through(Enrich(), [KINDS[kind]])
    [parts] = through(by_hand() | Checksum() | Finish(), [KINDS[kind]])
    for record in whole, parts:
        assert type(record) is type(KINDS[kind])
        assert field(record, "text") == "Served\nWritten"
        assert [field(link, "url") for link in field(record, "links")] == [URL + "late"]
        assert kind == "document" or field(record, "id") == field(KINDS[kind], "id")
    assert field(whole, "checksum") == field(parts, "checksum") != ""


@pytest.mark.parametrize("mode", ["in_memory", "multi_threading", "multi_processing"])
def test_every_running_mode_of_the_direct_runner(mode):
    records = [RECORD | {"url": f"{URL}{number}"} for number in range(6)]
    output = through(Enrich(), records, f"--direct_running_mode={mode}", "--direct_num_workers=2")
    assert sorted(record["url"] for record in output) == [record["url"] for record in records]
    assert {(record["status"], record["text"], record["day"]) for record in output} == {
        ("rendered", "Served\nWritten", RECORD["day"])
    }


def test_rows_get_a_schema_that_survives_a_shuffle():
    def build(p):
        pages = p | beam.Create([Page(URL, PLAIN.encode(), 5)]).with_output_types(Page)
        enriched = pages | Enrich(url_field="link", content_field="html")
        fields = dict(beam.typehints.schemas.named_fields_from_element_type(enriched.element_type))
        assert (fields["html"], fields["docproc_title"]) == (bytes, str | None)
        shuffled = enriched | beam.Map(lambda row: (0, row)).with_output_types(tuple[int, enriched.element_type])
        rows = shuffled | beam.GroupByKey() | beam.FlatMapTuple(lambda _, rows: rows)
        return rows | beam.Map(lambda row: (row.title, row.docproc_title, row.links[0].url, row.flash))

    assert run(build)[0] == [(5, "Plain", URL + "next", None)]


def test_a_narrow_dict_hint_is_widened():
    def build(p):
        return p | beam.Create([{"url": URL, "content": PLAIN}]) | Enrich() | beam.Reshuffle()

    assert run(build)[0][0]["links"][0]["text"] == "Next"


@pytest.mark.parametrize("kind", ["document", "dict"])
def test_the_input_is_not_changed(kind):
    before = copy.deepcopy(KINDS[kind])

    def build(p):
        records = p | beam.Create([before])
        _ = records | Enrich()
        return records

    assert run(build)[0] == [before]


def test_metrics_count_statuses_gains_and_stops():
    records = [RECORD, {"content": "no url"}, RECORD | {"url": "http://b.example/"}]
    _, result = run(lambda p: p | beam.Create(records) | Enrich(filters=[Scope(exclude=["b.example"])]))
    expected = {"documents": 3, "status_rendered": 1, "status_unreadable": 1, "stopped_by_scope": 1, "links_gained": 1}
    assert expected.items() <= counters(result).items()


def test_no_renderer_or_thread_is_left_behind():
    before = set(psutil.Process().children(recursive=True))
    assert len(through(Render(in_flight=2) | ExtractText() | Finish(), [RECORD] * 3)) == 3
    assert set(psutil.Process().children(recursive=True)) <= before
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("docproc-browser")]


class Meeting(Filter):
    """Lets records go on only four at a time."""

    def polled(self, document):
        with LOCK:
            barrier = self.__dict__.setdefault("barrier", threading.Barrier(4, timeout=20))
        barrier.wait()
        return document


LOCK = threading.Lock()


def test_documents_in_flight_overlap_and_keep_their_timestamps():
    def build(p):
        stamped = beam.Map(lambda n: beam.window.TimestampedValue({"url": URL, "content": PLAIN, "n": n}, n))
        enriched = p | beam.Create(range(8)) | stamped | Enrich(filters=[Meeting()], in_flight=4)
        return enriched | beam.Map(lambda record, at=beam.DoFn.TimestampParam: (record["n"], int(at), record["status"]))

    assert sorted(run(build)[0]) == [(n, n, "rendered") for n in range(8)]


def test_users_extractors_fields_and_scripts():
    chain = (
        Render(scripts={"sum": "1 + 2"})
        | ExtractText()
        | Extract(count_words, name="count")
        | ExtractFields(first="p")
        | ExtractScriptValues()
        | Finish()
    )
    [record] = through(chain, [RECORD])
    assert (record["fields"]["count"], record["fields"]["sum"]) == (2, 3)
    assert "Served" in record["fields"]["first"]
    assert "snapshot" not in record


def test_a_stored_snapshot_is_extracted_without_rendering():
    [stored] = through(Render(), [RECORD])
    stored["content"] = "<p>Served</p><script>throw 1</script>"
    assert through(ExtractText(), [stored])[0]["text"] == "Served\nWritten"


@pytest.mark.parametrize(
    ("chain", "message"),
    [
        (lambda: Enrich(extractors=["checksum", "text"]), "checksum must come after text"),
        (lambda: Enrich(extractors=["txet"]), "'text'"),
        (lambda: Enrich(netwrok=True), "'network'"),
        (lambda: Render() | ExtractText() | Checksum() | beam.Map(copy.copy) | ExtractLinks(), "must come after links"),
        (lambda: Render() | Extract(count_words), "count_words needs text"),
        (lambda: ExtractText() | Render(), "Render must come before"),
        (lambda: Render() | Finish() | ExtractText(), "before Finish"),
        (lambda: Enrich() | ExtractHtml(), "Enrich's chain"),
        (lambda: Render() | ExtractScriptValues(total="1"), r"Render\(scripts"),
        (lambda: Extract("interaction"), "done by Render"),
        (lambda: SplitFailures(["fallbak"]), "'fallback'"),
    ],
)
def test_a_wrong_chain_is_refused_when_the_pipeline_is_built(chain, message):
    with pytest.raises(UserError, match=message):
        _ = pipeline() | beam.Create([RECORD]) | chain()


@pytest.mark.parametrize(
    ("transform", "record", "message"),
    [(ExtractText, RECORD, "needs Render before it"), (Enrich, "http://a.example/", "not a str")],
)
def test_records_that_a_step_cannot_take_fail_the_job(transform, record, message):
    with pytest.raises(Exception, match=message):
        through(transform(), [record])


@pytest.mark.parametrize(
    "records",
    [
        [Document(url=URL, content=PLAIN), Document(url=URL)],
        [{"url": URL, "content": PLAIN, "status": "failed"}, {"url": URL, "status": "rendered"}],
        [beam.Row(url=URL, content=PLAIN), beam.Row(url="", content="")],
    ],
)
def test_failed_records_take_the_dead_letter_route(records):
    def build(p):
        routes = p | beam.Create(records) | Enrich() | SplitFailures()
        named = [routes[name] | name >> beam.Map(lambda r, name: (name, field(r, "text")), name) for name in routes]
        return named | beam.Flatten()

    assert sorted(run(build)[0]) == [("failed", ""), ("good", "Hello\nNext")]


def test_each_link_stays_in_one_record_of_the_whole_run():
    pages = [("b", "1 2 3"), ("a", "1"), ("c", "3 4"), ("c", "3 4"), ("d", "")]
    records = [
        Document(url=URL + name, status=Status.RENDERED, links=[{"url": link} for link in links.split()])
        for name, links in pages
    ]
    output = through(DropRepeatedLinks(), records, "--direct_running_mode=multi_threading", "--direct_num_workers=2")
    kept = sorted((record.url[-1], " ".join(link.url for link in record.links)) for record in output)
    assert kept == [("a", "1"), ("b", "2 3"), ("c", ""), ("c", "4"), ("d", "")]
