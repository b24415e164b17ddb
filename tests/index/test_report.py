import shutil
import tracemalloc

import pytest
from playwright.sync_api import sync_playwright

from docproc_browser.pipelines.report import figures as figures_module
from docproc_browser.pipelines.report.figures import Figures
from docproc_browser.schemas import Document
from tests.index.support import NEEDS_SCRIPT, page
from tests.pipelines.support import write_lines
from tests.prerequisites import lacking

MARKUP = '</style></title><script>document.title="ran"</script><img src=x onerror="document.title=1">&amp;'


@pytest.fixture(scope="module")
def chromium():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        lacking("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def report(cli, chromium, tmp_path):
    """Opens the report of an output, which must ask for nothing else and log no error."""
    tab, noise = chromium.new_page(), []
    tab.on("request", lambda request: noise.append(request.url))
    tab.on("console", lambda message: noise.append(message.text))

    def call(output="out"):
        assert cli("report", output).code == 0
        tab.goto(url := (tmp_path / "report.html").as_uri())
        assert noise == [url]
        return tab

    yield call
    tab.close()


def rows(tab, section):
    return [[cell for cell in row.split("\t") if cell] for row in tab.locator(f"#{section} tbody tr").all_inner_texts()]


def stored(url, **fields):
    record = {"schema_version": 1, "status": "rendered"} | fields
    return {"url": url, "content": "<p>Served"} | record | {"docproc_keys": list(record)}


def test_the_report_of_a_run(run, report, tmp_path):
    swapped = "<p id=a>Loading</p><p>Footer</p><script>a.textContent = 'Sencha is in stock today'; missing()</script>"
    run(
        write_lines(
            tmp_path / "in.jsonl",
            [page(1), page(2), NEEDS_SCRIPT, page(3, url="http://b.example/", content=swapped), {}],
        )
    )
    tab = report()
    assert [[row[0], *row[2:]] for row in rows(tab, "statuses")] == [
        ["rendered", "3", "60%"],
        ["partial", "1", "20%"],
        ["unreadable", "1", "20%"],
    ]
    assert rows(tab, "sites") == [
        ["a.example", "3", "2", "0", "62.5%", "30"],
        ["b.example", "1", "1", "0", "54.8%", "17"],
    ]
    first, second = (bar.bounding_box()["width"] for bar in tab.locator("#sites .bar").all())
    assert second / first == pytest.approx(17 / 30, abs=0.01)
    assert rows(tab, "missing")[0][:2] == ["http://a.example/app.js\nfirst on http://a.example/needs\n", "not_found"]
    assert rows(tab, "errors")[0][0].startswith("ReferenceError: missing is not defined")
    example = tab.locator("article").first
    assert example.locator("del, ins").all_inner_texts() == ["Loading", "Sencha is in stock today"]


def test_times(report, tmp_path):
    times = [1.5] * 6 + [7] * 3 + [40]
    records = [stored(f"http://a.example/{n}", diagnostics={"elapsed_ms": ms}) for n, ms in enumerate(times)]
    tab = report(write_lines(tmp_path / "out.jsonl", records))
    columns = [" ".join(text.split()) for text in tab.locator(".histogram li").all_inner_texts()]
    assert columns == ["6 1–2 ms", "0 2–5 ms", "3 5–10 ms", "0 10–20 ms", "1 20–50 ms"]
    tall, _, half, *_ = (column.bounding_box()["height"] for column in tab.locator(".column").all())
    assert half / tall == pytest.approx(0.5, abs=0.01)
    assert "up to 1.5 ms, 90% up to 7.1 ms and 99% up to 40 ms" in tab.inner_text("#times")
    assert rows(tab, "slowest")[0] == ["http://a.example/9", "rendered", "40 ms"]


@pytest.mark.parametrize("width", [1200, 400])
def test_page_text_stays_text_and_fits(width, report, tmp_path):
    diagnostics = {
        "text_gained": 5,
        "script_errors": [{"message": MARKUP}, {"message": "\0\x1b\u202e" + "w" * 5000}],
        "missing_dependencies": [{"url": MARKUP, "reason": "<b>"}],
        "missing_apis": [MARKUP],
        "problems": [{"code": MARKUP}],
    }
    record = stored(f"http://a.example/{MARKUP}", text=f"{MARKUP}\n{'茶' * 5000}", diagnostics=diagnostics)
    tab = report(write_lines(tmp_path / "<i>&.jsonl", [record]))
    tab.set_viewport_size({"width": width, "height": 800})
    assert tab.title() == "Rendering report: <i>&.jsonl"
    assert tab.locator("script, img, b, i, a").count() == 0
    for section in ("slowest", "missing", "errors", "apis", "problems", "examples"):
        assert MARKUP in tab.inner_text(f"#{section}")
    assert "茶茶" in tab.inner_text("#examples")
    assert tab.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("flags", [["--format", "parquet"], ["--format", "protobuf", "--drop-content"]])
def test_every_output_format(flags, run, sample, report):
    run(sample, *flags)
    tab = report()
    assert rows(tab, "statuses")[0][2] == "3"
    assert ("--drop-content" if "--drop-content" in flags else "Malty Assam") in tab.inner_text("#examples")


def test_mistakes(cli, run, sample):
    assert "holds no processed record" in cli("report", sample).err
    run(sample)
    assert "must end in .html" in cli("report", "out", "-o", "out/part-00000.jsonl").err


def gaining(url, gained, **diagnostics):
    return Document(url=url, content="<p>a", status="RENDERED", diagnostics={"text_gained": gained} | diagnostics)


def test_one_site_does_not_crowd_out_the_examples():
    figures = Figures()
    for number in range(20):
        figures.add(gaining(f"http://big.example/{number}", 100 + number))
        figures.add(gaining(f"http://small{number % 2}.example/", 1))
    assert [example.gained for example in figures.examples] == [119, 118, 117, 1, 1]


def test_memory_does_not_grow_and_the_commonest_survive(monkeypatch):
    monkeypatch.setattr(figures_module, "TRACKED", 100)

    def peak(count):
        figures = Figures()
        tracemalloc.start()
        for number in range(count):
            errors = [{"message": "common"}, {"message": f"rare {number}"}]
            figures.add(gaining(f"http://{number}.example/", number % 7, script_errors=errors, elapsed_ms=number % 99))
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        [(name, tally)] = figures.errors.top(1)
        assert (name, tally.pages, figures.errors.exact) == (("common",), count, False)
        return most

    peak(200)  # pays for the imports
    assert peak(5000) < 1.5 * peak(500)
