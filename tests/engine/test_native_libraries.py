"""The engine relies on C functions that dukpy and selectolax export without promising to."""

import pytest

from docproc_browser.engine import quickjs_api
from docproc_browser.engine.html_parser import HtmlParser
from docproc_browser.errors import IncompatibleBuildError


def test_values_have_the_layout_that_the_binding_assumes():
    lib = quickjs_api.lib
    runtime = lib.JS_NewRuntime()
    context = lib.JS_NewContext(runtime)
    whole, fraction = lib.JS_NewNumber(context, 7), lib.JS_NewNumber(context, 0.5)
    lib.JS_FreeContext(context)
    lib.JS_FreeRuntime(runtime)
    assert (whole.tag, whole.bits & 0xFFFFFFFF, fraction.tag) == (quickjs_api.TAG_INT, 7, quickjs_api.TAG_FLOAT)


def test_the_parser_shows_its_open_elements():
    parser = HtmlParser(b"<div><p><script></script>")
    _, script, _, ended, quirks = parser.advance(0, "")
    open_elements = parser._open_elements.length
    parser.close()
    assert (bool(script), ended, quirks, open_elements) == (True, False, True, 4)


def test_a_build_without_a_function_is_refused_by_name():
    with pytest.raises(IncompatibleBuildError, match="does not export JS_Unheard"):
        quickjs_api.open_engine("void JS_Unheard(void);")
