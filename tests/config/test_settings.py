import argparse
import pickle
import subprocess
import sys
from dataclasses import replace

import fsspec
import pytest

from docproc_browser.config import files
from docproc_browser.config.component import Component
from docproc_browser.config.flags import add_settings_flags, settings_from_args
from docproc_browser.config.options import make_settings
from docproc_browser.config.schema import options_of
from docproc_browser.config.sections.resources import ResourceSettings
from docproc_browser.config.sections.scripts import BrowserSettings, JavaScriptSettings
from docproc_browser.config.settings import Settings
from docproc_browser.errors import UserError


def from_flags(*arguments):
    parser = argparse.ArgumentParser()
    add_settings_flags(parser, without=())
    parser.format_help()
    return settings_from_args(parser.parse_args(arguments))


def test_every_way_of_giving_settings_agrees():
    expected = Settings(
        browser=BrowserSettings(allow_popups=True),
        javascript=JavaScriptSettings(timeout=100),
        resources=ResourceSettings(blacklist=("a{1,2}", "b")),
        extractors=(Component("text"), Component("links")),
    )
    flat = {"allow_popups": True, "javascript_timeout": 100, "blacklist": ["a{1,2}", "b"], "extractors": "text, links"}
    nested = {
        "browser": {"allow_popups": "yes"},
        "javascript": JavaScriptSettings(timeout=100),
        "resources.blacklist": ("a{1,2}", "b"),
        "extractors": [{"type": "text"}, ("links", {})],
    }
    flags = "--allow-popups --javascript-timeout 100 --blacklist a{1,2} --blacklist b --extractors text,links"
    assert make_settings(**flat) == make_settings(nested) == from_flags(*flags.split()) == expected
    assert hash(make_settings(**flat)) == hash(expected)


def test_no_flag_gives_the_defaults():
    assert from_flags() == Settings()


def test_flags_override_the_file_and_leave_the_rest(tmp_path):
    config = tmp_path / "config.xml"
    config.write_text('<config><browser allowPopups="true" evaluationTimeout="7"/></config>')
    settings = from_flags("--config", str(config), "--no-allow-popups")
    assert (settings.browser.allow_popups, settings.browser.evaluation_timeout) == (False, 7)


def test_a_name_that_is_both_a_section_and_a_flag():
    assert not make_settings(flash=False).flash.enabled
    assert not make_settings(flash={"enabled": False}).flash.enabled


def test_engines_may_be_joined_by_commas():
    assert from_flags("--engines", "a:1, b:2", "--engines", "c:3").client.engines == ("a:1", "b:2", "c:3")


def test_no_two_settings_share_a_flag_or_a_place_in_the_file():
    options = options_of(Settings)
    assert len({option.flag for option in options}) == len({option.xml_path for option in options}) == len(options)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"allow_popup": True}, "unknown setting 'allow_popup'; the nearest valid one is 'allow_popups'"),
        ({"javascript": {"timout": 1}}, "nearest valid one is 'javascript.timeout'"),
        ({"javascript": 5}, "javascript is a section"),
        ({"javascript_timeout": 0}, "the least is 1"),
        ({"javascript_timeout": 1.5}, "expected a whole number"),
        ({"javascript_timeout": True}, "expected a whole number"),
        ({"javascript_timeout": None}, "expected a whole number"),
        ({"evaluation_timeout": "nan"}, "expected a number"),
        ({"allow_popups": "maybe"}, "expected true or false"),
        ({"port": 65535}, "the most is 65534"),
        ({"browser_type": "Mozila"}, "nearest valid one is 'Mozilla'"),
        ({"blacklist": "("}, r"bad value '\(': missing \)"),
        ({"blacklist": [""]}, "it is empty"),
        ({"engines": "somewhere"}, "the port is missing"),
        ({"extractors": [5]}, "names no extractor or filter"),
    ],
)
def test_mistakes_are_named(options, message):
    with pytest.raises(UserError, match=message):
        make_settings(**options)


def test_the_dataclasses_are_checked_too():
    with pytest.raises(UserError, match=r"javascript\.timeout: bad value -1"):
        Settings(javascript=JavaScriptSettings(timeout=-1))
    with pytest.raises(UserError, match="browser must be a BrowserSettings"):
        Settings(browser={"allow_popups": True})
    assert Settings(resources=ResourceSettings(blacklist="ads")).resources.blacklist == ("ads",)


def test_secrets_stay_out_of_messages_and_reprs():
    with pytest.raises(UserError) as refusal:
        make_settings(proxy="ftp://me:hunter2@proxy.example")
    assert "hunter2" not in str(refusal.value)
    assert "hunter2" not in repr(make_settings(proxy="http://me:hunter2@proxy.example", token="hunter2"))


def test_named_files_travel_inside_the_settings(tmp_path):
    page = tmp_path / "page.js"
    page.write_text("// é", encoding="utf-8-sig")
    pickled = pickle.dumps(make_settings(page_preprocessor=page))
    page.unlink()
    settings = replace(pickle.loads(pickled), browser=BrowserSettings(allow_popups=True))
    assert settings.files[settings.javascript.page_preprocessor] == "// é"


def test_files_by_url_and_from_packages():
    with fsspec.open("memory://hooks/page.js", "w") as remote:
        remote.write("// remote")
    resource = "package:docproc_browser/version.py"
    settings = make_settings(page_preprocessor="memory://hooks/page.js", script_preprocessor=resource)
    assert settings.files["memory://hooks/page.js"] == "// remote"
    assert "VERSION" in settings.files[resource]


@pytest.mark.parametrize(
    ("content", "message"), [(None, "No such file"), (b"// \xe9", "byte 3 is not UTF-8"), (b" " * 11, "larger than")]
)
def test_a_file_that_cannot_travel_is_refused_at_once(tmp_path, monkeypatch, content, message):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 10)
    if content:
        (tmp_path / "page.js").write_bytes(content)
    with pytest.raises(UserError, match=message):
        make_settings(page_preprocessor=tmp_path / "page.js")


def test_flags_import_nothing_heavy():
    code = (
        "import sys, docproc_browser.pipelines.commands.config, docproc_browser.pipelines.commands.serve;"
        "print(*{name.partition('.')[0] for name in sys.modules})"
    )
    loaded = set(
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    )
    assert not loaded & {"lxml", "aiohttp", "apache_beam", "fsspec", "selectolax", "cffi", "orjson", "asyncio"}
