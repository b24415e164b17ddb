"""Whatever reads a page does so in a renderer, so its crash costs one record at most."""

import subprocess
import sys
from base64 import b64encode

import pytest

from docproc_browser import Browser
from docproc_browser.stages import Enrich
from tests.archives.support import response, write
from tests.containment.support import HEALTHY, ROOT, problems
from tests.extractors.odd_markup import FILES
from tests.faults import breaking, in_renderers
from tests.pipelines.conftest import cli, run  # noqa: F401 (fixtures)
from tests.pipelines.support import write_lines
from tests.stages.support import through

SITE = "http://site.test"
SERVED = "<p>Served <a href=served>link</a>"
XHTML = {"content": "<html xmlns='http://www.w3.org/1999/xhtml'>poison</html>", "content_type": "application/xhtml+xml"}
MOVIE = {"url": f"{SITE}/poison.swf", "content_base64": b64encode(FILES["/m.swf"][1]).decode()}


def scripted(code):
    return {"content": f"{SERVED}<script>document.write(' written')</script><script>{code}</script>"}


# The function that crashes, the record, and its status and text afterwards.
CRASHES = {
    "decoding": ("page.page:decode", {"content_base64": b64encode(b"<p>poison").decode()}, "unreadable", ""),
    "HTML": ("page.tree:parse_html", {"content": "<p>poison"}, "unreadable", ""),
    "XML": ("page.xml:parse_xml", XHTML, "unreadable", ""),
    "the snapshot": ("page.tree:parse_html", scripted("document.write('poi' + 'son')"), "fallback", "Served link"),
    "innerHTML": (
        "renderer.services.tree:_parse_fragment",
        scripted("document.body.innerHTML = '<b>poi' + 'son'"),
        "partial",
        "Served link written",
    ),
    "JavaScript": ("native.quickjs.binding:Context.compile", scripted("'poison'"), "partial", "Served link written"),
    "CSS in scripts": (
        "renderer.services.sheets:Sheet",
        scripted("document.write('<style>poison {}</style>'); getComputedStyle(document.body).color"),
        "partial",
        "Served link written",
    ),
    "CSS in links": ("extractors.references:css_references", {"content": "Text<p style=(poison)>"}, "rendered", "Text"),
    "Flash": ("flash.movie:read_movie", MOVIE, "rendered", ""),
    "a handler": (
        "renderer.services.tree:_parse_fragment",
        scripted("document.body.onclick = () => document.body.innerHTML = '<b>poi' + 'son'"),
        "rendered",
        "Served link written",
    ),
}


@pytest.mark.parametrize("way", ["run", "Enrich"])
@pytest.mark.parametrize("name", CRASHES)
def test_a_crash_costs_one_record(name, way, run, monkeypatch, tmp_path):  # noqa: F811
    function, page, status, text = CRASHES[name]
    in_renderers(monkeypatch.setattr, breaking(function, "poison", crashes=True))
    pages = [HEALTHY, {"url": f"{SITE}/bad"} | page, HEALTHY]
    records = run(write_lines(tmp_path / "in.jsonl", pages)) if way == "run" else through(Enrich(), pages)
    healthy, (bad,) = ([each for each in records if (each["url"] == HEALTHY["url"]) == kind] for kind in (True, False))
    assert [(each["status"], each["text"], problems(each)) for each in healthy] == [("rendered", "Written", {})] * 2
    assert (bad["status"], bad["text"]) == (status, text)
    assert "Segmentation fault" in problems(bad)["renderer_crashed"]


def test_a_kill_from_outside_costs_a_page_without_scripts_nothing(monkeypatch, tmp_path):
    in_renderers(monkeypatch.setattr, breaking("page.tree:parse_html", "link", crashes=True))
    with Browser() as browser:
        browser.process(HEALTHY)
        monkeypatch.undo()
        record = browser.process({"url": SITE, "content": SERVED})
        assert (record["text"], problems(record), browser.statistics()["restarts"]) == ("Served link", {}, 1)


_PARSERS_IN_THE_WORKER = """
import sys
from docproc_browser.pipelines.cli import main
status = main(["run", sys.argv[1], "--output", sys.argv[2], "--workers=1", "--quiet"])
maps = open("/proc/self/maps").read()
print(status, [name for name in ("selectolax", "lxml", "quickjs", "dukpy") if name in maps],
      [name for name in sys.modules if name.startswith(("docproc_browser.flash", "docproc_browser.page", "tinycss2"))])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
def test_the_worker_loads_no_parser_for_the_default_chain(tmp_path):
    page = "<link rel=stylesheet href=s.css><embed src=m.swf><script>document.write('a')</script>"
    records = [response(SITE + path, body, {"Content-Type": kind}) for path, (kind, body) in FILES.items()]
    archive = write(tmp_path, [response(f"{SITE}/", page), *records])
    command = [sys.executable, "-c", _PARSERS_IN_THE_WORKER, archive, tmp_path / "out"]
    assert subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout == "0 [] []\n"
    assert '"movies"' in "".join(path.read_text() for path in (tmp_path / "out").glob("*.jsonl"))


def test_a_page_stands_as_served_if_renderers_die_while_the_engine_starts(monkeypatch):
    in_renderers(monkeypatch.setattr, breaking("renderer.engine.starter:choose_starter", crashes=True))
    with Browser() as browser:
        record = browser.process({"url": "http://shop.example/", "content": "<p>Served<script>1</script>"})
    assert (record["status"], record["text"]) == ("fallback", "Served")
    assert [problem["code"] for problem in record["diagnostics"]["problems"]] == ["renderer_crashed"]
