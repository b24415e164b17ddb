"""The two preprocessors, from the setting to the record."""

import pytest

from docproc_browser import Browser
from tests.archives.support import response, write
from tests.engine.support import page

SAY = "<body><script>function say(text) { top.document.body.append(text) }</script>"
RENAME = """
function rename(page, sourceCode, sourceName, htmlElement) {
  const place = [page.nodeName, sourceName.split("/").pop(), htmlElement?.localName ?? "none"];
  return sourceCode.replace("BEFORE", place.join(" "));
}
rename(page, sourceCode, sourceName, htmlElement);
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("preprocessors")


@pytest.fixture(scope="module")
def archive(folder):
    script = {"Content-Type": "text/javascript"}
    records = [
        response("http://site.test/say.js", "say('BEFORE')", script),
        response("http://site.test/frame.html", "<script>document.write(mark)</script>", {"Content-Type": "text/html"}),
    ]
    return str(write(folder, records))


def saved(folder, name, text):
    (folder / name).write_text(text)
    return str(folder / name)


@pytest.fixture(scope="module")
def renaming(folder, archive):
    with Browser(archives=[archive], javascript_script_preprocessor=saved(folder, "rename.js", RENAME)) as browser:
        yield browser


@pytest.mark.parametrize(
    ("markup", "place"),
    [
        ("<script>say('BEFORE')</script>", "page.html script"),
        ("<script src=say.js></script>", "say.js script"),
        ("<script type=module>say('BEFORE')</script>", "page.html script"),
        ("<script type=module src=say.js></script>", "say.js script"),
        ("<script type=module>import './say.js'</script>", "say.js none"),
        ("<script>import('./say.js')</script>", "say.js none"),
        ("<img src=a.png onload=\"say('BEFORE')\">", "page.html img"),
        ('<script>setTimeout("say(\'BEF" + "ORE\')")</script>', "page.html none"),
        ('<script>location = "javascript:say(\'BEF" + "ORE\')"</script>', "page.html none"),
        ('<script>document.write("<script>say(\'BEF" + "ORE\')<\\/script>")</script>', "page.html script"),
    ],
)
def test_the_script_preprocessor_sees_every_kind_of_script(renaming, markup, place):
    assert renaming.process(page(SAY + markup)).text == f"#document {place}"


def test_the_script_preprocessor_sees_handlers_that_interaction_runs(renaming):
    document = renaming.process(page("<b onclick=\"window.open('?BEFORE'.replace('#', ''))\">Go</b>"))
    assert [link.url for link in document.links] == ["http://site.test/page.html?document%20page.html%20b"]


def test_a_script_preprocessor_that_gives_no_source_is_named(folder):
    with Browser(javascript_script_preprocessor=saved(folder, "silent.js", "function f() {}")) as browser:
        document = browser.process(page("Served<script>document.write('!')</script>"))
    assert document.text == "Served"
    assert "script preprocessor" in document.diagnostics.script_errors[0].message


def test_the_page_preprocessor_runs_in_every_frame_before_parsing(folder, archive):
    setup = saved(folder, "mark.js", "var mark = location.href.split('/').pop() + ':' + (document.body === null)")
    markup = """<script>document.write(mark)</script><iframe src=frame.html></iframe>
        <iframe srcdoc="<script>document.write(mark)</script>"></iframe><iframe id=blank></iframe>
        <script>document.write(blank.contentWindow.mark)</script>"""
    with Browser(archives=[archive], javascript_page_preprocessor=setup) as browser:
        text = browser.process(page(markup)).text
    assert text.split() == ["page.html:true", "frame.html:true", "about:srcdoc:true", "about:blank:true"]


def test_the_page_preprocessor_sets_what_pages_detect(folder):
    setup = "navigator.userAgent = 'Robot'; screen.width = 640; navigator.plugins = [{ name: 'Viewer' }];"
    markup = "<script>document.write([navigator.userAgent, screen.width, navigator.plugins[0].name])</script>"
    with Browser(javascript_page_preprocessor=saved(folder, "robot.js", setup)) as browser:
        assert browser.process(page(markup)).text == "Robot,640,Viewer"


def test_the_shipped_page_preprocessor_emulates_media_plugins():
    markup = """<script>
        for (const type of ["application/pdf", "video/quicktime", "application/x-mplayer2"])
          document.write(`<p>${navigator.mimeTypes[type].enabledPlugin.name}`);
        document.write(`<p>${navigator.plugins["Adobe Acrobat"].filename}`);
        </script>"""
    shipped = "package:docproc_browser/web/preprocessors/media-plugins.js"
    with Browser(javascript_page_preprocessor=shipped) as browser:
        reader, quicktime, player, file = browser.process(page(markup)).text.splitlines()
    assert (reader, file) == ("Adobe Acrobat", "nppdf32.dll")
    assert quicktime.startswith("QuickTime")
    assert player.startswith("Windows Media Player")
