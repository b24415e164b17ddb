"""Pages for Internet Explorer. Chromium cannot answer for these, so the values follow Microsoft's documentation."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docproc_browser import Browser, Document
from docproc_browser.renderer.engine.conditional_compilation import compile_conditionally
from docproc_browser.renderer.parsing.conditional_comments import resolve_conditional_comments
from tests.web.site import ORIGINS, write_archive

MARKUP = """<!doctype html><body>
<form name="f"><input name="q" value="v"><select name="s"><option>a<option>b</select></form>
<table id="grid"><tr><td id="cell" recordId="7">x</td></tr></table><p id="label"><b>bold</b></p>
<iframe name="inner"></iframe>
<script for="cell" event="onclick()">window.clicked = event.srcElement.id + this.id</script>
<script for="window" event="onload">window.loaded = document.readyState</script>
<script>
function xml(text) { var d = new ActiveXObject("Msxml2.DOMDocument.3.0"); d.async = false; d.loadXML(text); return d; }
</script>"""
STYLESHEET = (
    "<xsl:stylesheet version='1.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform'><xsl:output method='text'/>"
    "<xsl:template match='i'>[<xsl:value-of select='.'/>]</xsl:template></xsl:stylesheet>"
)


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    path = tmp_path_factory.mktemp("site") / "site.warc"
    write_archive(path)
    return str(path)


@pytest.fixture(scope="module")
def explorer(archive):
    with Browser(archives=[archive], extractors=["text", "links"], type="InternetExplorer") as opened:
        yield opened


def process(browser, markup):
    result = browser.process(Document(url=f"{ORIGINS[0]}/old-pages/page.html", content=markup))
    assert not result.diagnostics.script_errors
    return result


def evaluate(browser, statements):
    script = f"""setTimeout(async function () {{
        document.body.textContent = JSON.stringify(await (function () {{ {statements} }})());
    }}, 100)"""
    return json.loads(process(browser, f"{MARKUP}<script>{script}</script>").text)


@pytest.mark.parametrize(
    ("statements", "expected"),
    [
        ("return [!!document.all, document.documentMode, /MSIE 8/.test(navigator.userAgent)]", [True, 8, True]),
        ("return [document.all('q').value, document.all.tags('TD').length, label.all[0].tagName]", ["v", 1, "B"]),
        ("return [document.forms(0).elements('s').options(1).text, grid.rows(0).cells.item('cell').id]", ["b", "cell"]),
        (
            "return [document.frames('inner') === inner, document.frames.length, document.parentWindow === window]",
            [True, 1, True],
        ),
        (
            "return [cell.recordId, cell.currentStyle.display, document.getElementById('q').value]",
            ["7", "table-cell", "v"],
        ),
        ("return document.createElement('<input type=radio name=r>').outerHTML", '<input type="radio" name="r">'),
        (
            "label.firstChild.removeNode(); label.swapNode(grid); return f.nextElementSibling.outerHTML",
            '<p id="label">bold</p>',
        ),
        ("cell.click(); return [clicked, loaded]", ["cellcell", "complete"]),
        (
            """var log = [];
            function note() { log.push([this === window, window.event.srcElement.id, event.extra]); return false; }
            grid.attachEvent("onclick", note);
            var members = document.createEventObject(); members.extra = 1;
            log.push(cell.fireEvent("onclick", members));
            grid.detachEvent("onclick", note);
            log.push(cell.fireEvent("onclick"));
            return log""",
            [[True, "cell", 1], False, True],
        ),
        ("document.createStyleSheet().addRule('p', 'display: none'); return label.currentStyle.display", "none"),
        (
            """var sheet = document.createStyleSheet(); sheet.addImport("absent.css");
            return new Promise((done) => sheet.owningElement.onload = () => done(sheet.imports.length))""",
            1,
        ),
        ("execScript('var made = 1'); return window.made", 1),
        (
            "var e = new Enumerator(f.elements), n = []; for (; !e.atEnd(); e.moveNext()) n.push(e.item().name); return n",
            ["q", "s"],
        ),
        (
            "var v = 3, d = document.createElement('div'), all = d.getElementsByTagName('i');"
            "while (d.innerHTML = '<!--[if gt IE ' + (++v) + ']><i></i><![endif]-->', all[0]); return v",
            8,
        ),
        ("return [/*@cc_on!@*/false, eval('/*@cc_on @_jscript_version @*/')]", [True, 5.8]),
        (
            """var d = xml("<r> <i n='1'> a </i> <i>b</i> </r>");
            return [d.documentElement.firstChild.text, d.selectNodes("//i").length, d.selectSingleNode("r/i[@n]").xml]""",
            ["a", 2, '<i n="1"> a </i>'],
        ),
        ("return [xml('<r>').parseError.errorCode !== 0, xml('<r>').documentElement]", [True, None]),
        (f"""return xml("<r><i>a</i><i>b</i></r>").transformNode(xml("{STYLESHEET}"))""", "[a][b]"),
        (
            "var d = xml(''); return [d.load('files/list.xml'), d.documentElement.text, d.load('files/absent.xml')]",
            [True, "one", False],
        ),
        (
            """var d = new ActiveXObject("Microsoft.XMLDOM"); d.load("files/list.xml");
            return new Promise((done) => d.onreadystatechange = () => d.readyState == 4 && done(d.text))""",
            "one",
        ),
        (
            """return [new ActiveXObject("Microsoft.XMLHTTP"), new XMLHttpRequest()].map(function (request) {
                request.open("GET", "files/list.xml", false); request.send();
                return request.responseXML.selectSingleNode("//item").text; })""",
            ["one", "one"],
        ),
        (
            """var script = document.createElement("script"); script.src = "/harness.js"; document.body.appendChild(script);
            return new Promise((done) => script.onreadystatechange = () => done(script.readyState))""",
            "loaded",
        ),
        ("return new ActiveXObject('ShockwaveFlash.ShockwaveFlash.7').GetVariable('$version')", "WIN 32,0,0,0"),
        ("try { new ActiveXObject('Scripting.FileSystemObject') } catch (error) { return error.number }", -2146827859),
    ],
)
def test_a_script_sees_explorer(explorer, statements, expected):
    assert evaluate(explorer, statements) == expected


def test_the_default_type_has_none_of_it(archive):
    names = "[window.ActiveXObject, window.attachEvent, document.documentMode, cell.recordId, cell.currentStyle, window.clicked]"
    with Browser(archives=[archive], extractors=["text"]) as browser:
        assert evaluate(browser, f"cell.click(); return [{names}, /*@cc_on!@*/false]") == [[None] * 6, False]


@pytest.mark.parametrize("script", ["", "<script>0</script>"])
def test_a_page_takes_its_explorer_branch(explorer, script):
    result = process(explorer, f"<!--[if IE]><a href=ie.html>Ours</a><![endif]--><![if !IE]>Others<![endif]>{script}")

    assert (result.text, [link.url for link in result.links]) == ("Ours", [f"{ORIGINS[0]}/old-pages/ie.html"])


def test_written_conditions_and_dialogs(explorer):
    result = process(
        explorer, "<script>document.write('<!--[if IE 8]>Written<![endif]-->'); showModalDialog('/ask')</script>"
    )

    assert (result.text, [link.url for link in result.links]) == ("Written", [f"{ORIGINS[0]}/ask"])


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<!--[if IE]>a<![endif]-->", "a"),
        ("<!--[if lt IE 8]>a\n<![endif]-->b", "\nb"),
        ("<!--[IF gte ie 5.5000]>a<![ENDIF]-->", "a"),
        ("<!--[if (IE 6)|(IE 8)]>a<![endif]--><!--[if (gt IE 5)&!(IE 8)]>b<![endif]-->", "a"),
        ("<!--[if gte mso 9]>a<![endif]--><![if !vml]>b<![endif]>", "b"),
        ("<!--[if !IE]><!-->a<!--<![endif]--><!--[if gt IE 7]><!-->b<!--<![endif]-->", "b"),
        ("<!--[if !IE]>-->a<!--<![endif]--><!--[if !IE]> -->b<!-- <![endif]-->c", "c"),
        ("<!--[if IE]>a<![if IE 6]>b<![endif]><!-- note -->c<![endif]-->", "a<!-- note -->c"),
        ("<script>'<!--[if IE]>a<![endif]-->'</script>", None),
        ("<!--[if IE 6]>never closed", None),
    ],
)
def test_conditional_comments(markup, expected):
    assert resolve_conditional_comments(markup.encode()).decode() == (markup if expected is None else expected)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("x = /*@cc_on!@*/false", "x=!false"),
        ("/*@cc_on @*/ /*@if (@_jscript_version >= 5) a() @else b() @end @*/ c()", "a()c()"),
        ("/*@cc_on @if (@_win16 || @_jscript_version < 5.7) a @elif (@_win32) b @else c @end @*/", "b"),
        ("/*@cc_on /*@if (@_jscript) a @else @*/ b /*@end @*/", "a"),
        ("/*@cc_on @if (@_mac) @if (@_win32) a @else b @end @end @*/ c", "c"),
        ("x = /**@preserve@cc_on !@*/0", "x=/**@preserve@cc_on!@*/0"),
        ("/*@cc_on a @*/ /** @if (b) c @*/", "a/**@if(b)c@*/"),
        ("/*@cc_on a @*/ /*@license b */", "a/*@licenseb*/"),
    ],
)
def test_conditional_compilation(source, expected):
    assert compile_conditionally(source).replace(" ", "") == expected


PIECES = [
    "<!--[if IE]>",
    "<![if !IE]>",
    "<![endif]-->",
    "/*@cc_on",
    "@if (@_mac)",
    "@else",
    "@end",
    "@*/",
    "(",
    "a",
    "\n",
]


@settings(max_examples=200, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_lines_keep_their_numbers(text):
    assert resolve_conditional_comments(text.encode()).count(b"\n") == text.count("\n")
    assert compile_conditionally(text).count("\n") == text.count("\n")
