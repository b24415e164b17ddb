"""The engine relies on C functions that the QuickJS packages and selectolax export without promising to."""

import subprocess
import sys

import pytest

from docproc_browser.errors import IncompatibleBuildError
from docproc_browser.native.quickjs import api as quickjs_api
from docproc_browser.native.quickjs import builds as quickjs_builds
from docproc_browser.native.quickjs.builds import Build, find_build
from docproc_browser.renderer.parsing.html_parser import HtmlParser

API, INTERNALS, BYTECODE = (
    f"import docproc_browser.native.quickjs.{name} as module; module" for name in ("api", "internals", "bytecode_names")
)


def refusal(package, change):
    """The last line that a process prints which starts the engine after this change to the binding."""
    code = f"""from docproc_browser.native.quickjs import builds
builds.wanted = {package!r}
def change_traits(**changes):
    builds._TRAITS.update({{version: traits._replace(**changes) for version, traits in builds._TRAITS.items()}})
{change}
from docproc_browser.native.quickjs.checks import check_engine
check_engine()"""
    return "".join(
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr.splitlines()[-1:]
    )


@pytest.mark.parametrize(
    ("package", "change", "cause"),
    [
        ("quickjs-ng", "change_traits(argument_count_offset=56)", "its stack frames"),
        ("dukpy", "change_traits(argument_count_offset=58)", "its stack frames"),
        ("quickjs-ng", "change_traits(checksum_bytes=0)", "the names in its bytecode"),
        ("dukpy", "change_traits(checksum_bytes=4)", "the names in its bytecode"),
        ("quickjs-ng", "change_traits(omits_dom_exception=False)", "the globals of its realms"),
        ("quickjs-ng", "change_traits(seeds_hashes_by_realm=False)", "the hashes of its realms"),
        ("quickjs-ng", f"{API}.TAG_ROPE = -7", "the layout of values"),
        ("quickjs-ng", f"{API}.TAG_OBJECT = -2", "the layout of values"),
        ("quickjs-ng", f"{API}.UINT8_ARRAY = 1", "the layout of values"),
        ("quickjs-ng", f"{INTERNALS}.STEPS_PER_POLL = 5000", "its count of steps"),
        ("quickjs-ng", f"{BYTECODE}._SYMBOL_ENTRY = b'\\1'", "the symbols in its bytecode"),
    ],
)
def test_a_build_that_differs_from_the_binding_is_refused(package, change, cause):
    line = refusal(package, change)
    assert f"IncompatibleBuildError: {package} (QuickJS-ng" in line
    assert line.endswith(f"it differs in {cause}")


def test_the_default_is_the_package_with_the_newer_engine(monkeypatch):
    versions = {package: find_build(package).version for package in ("quickjs-ng", "dukpy")}
    assert (versions, find_build("newest").package) == ({"quickjs-ng": (0, 18, 0), "dukpy": (0, 11, 0)}, "quickjs-ng")
    newer = Build("dukpy", "", (0, 19, 0))
    monkeypatch.setattr(
        quickjs_builds, "find_build", lambda package: newer if package == "dukpy" else find_build(package)
    )
    assert (find_build("newest"), newer.traits.collects_cycles) == (newer, True)


@pytest.mark.parametrize("package", ["quickjs-ng", "dukpy"])
@pytest.mark.parametrize(
    ("script", "description"),
    [
        ("new ArrayBuffer(1 << 30)", None),
        ("for (let chain; ; ) chain = [chain]", None),
        ("throw new TypeError('wrong')", "wrong"),
        ("(function again() { again() })()", "Maximum call stack size exceeded"),
        ("throw { get message() { throw 1 } }", "its message cannot be read"),
    ],
)
def test_a_lack_of_memory_is_told_from_other_errors(package, script, description):
    code = f"""from docproc_browser.native.quickjs import builds
builds.wanted = {package!r}
from docproc_browser.native.quickjs.checks import Context, Runtime, ThrownError, _Embedder, _evaluate
context = Context(Runtime(_Embedder(), 1 << 20))
try:
    _evaluate(context, {script!r})
except ThrownError:
    print(context.describe_exception())"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == str(description)


def test_the_parser_shows_its_open_elements():
    parser = HtmlParser(b"<div><p><script></script>")
    _, script, _, ended, quirks = parser.advance(0, "")
    open_elements = len(parser._stream.open_elements())
    parser.close()
    assert (bool(script), ended, quirks, open_elements) == (True, False, True, 4)


def test_a_build_without_a_function_is_refused_by_name():
    with pytest.raises(IncompatibleBuildError, match="does not export JS_Unheard"):
        quickjs_api.open_engine("void JS_Unheard(void);")
