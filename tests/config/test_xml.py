import argparse

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docproc_browser.browser.chain import Chain
from docproc_browser.browser.config_writer import write_config
from docproc_browser.config.component import Component
from docproc_browser.config.options import make_settings
from docproc_browser.errors import UserError
from docproc_browser.pipelines.commands import config as config_command

FAST_ESP = """<?xml version="1.0"?>
<config>
  <server port="14000" maxThreads="3" maxQueueSize="9"/>
  <browser type="InternetExplorer" allowPopups="true" useSSL="true" evaluationTimeout="12" terminateTimeout="34">
    <cache size="25" ttl="60000"/>
    <blacklist>
      <regexp value="ads\\.example"/>
      <regexp value="é{1,2}"/>
    </blacklist>
    <flash enabled="false"/>
    <javascript timeout="750">
      <scriptPreprocessor>hooks/script.js</scriptPreprocessor>
      <pagePreProcessor src="hooks/page.js"/>
    </javascript>
  </browser>
  <pipeline>
    <extractor name="text"/>
    <extractor name="links"/>
  </pipeline>
  <filters>
    <filter name="scope" weight="5">
      <parameter name="include" value="a"/>
      <parameter name="include">b</parameter>
    </filter>
  </filters>
</config>
"""


@pytest.fixture
def read(tmp_path):
    (tmp_path / "hooks").mkdir()
    (tmp_path / "hooks/script.js").write_text("sourceCode")
    (tmp_path / "hooks/page.js").write_text("// page")

    def read(markup, encoding="utf-8"):
        (tmp_path / "config.xml").write_bytes(markup.encode(encoding))
        return make_settings(config=tmp_path / "config.xml")

    return read


def test_the_fast_esp_names(read, tmp_path):
    assert read(FAST_ESP) == make_settings(
        server={"port": 14000, "max_threads": 3, "max_queue_size": 9},
        browser={"type": "InternetExplorer", "allow_popups": True, "evaluation_timeout": 12, "terminate_timeout": 34},
        resources={"use_ssl": True, "cache_size": 25, "cache_ttl": 60000, "blacklist": [r"ads\.example", "é{1,2}"]},
        flash={"enabled": False},
        javascript_timeout=750,
        script_preprocessor=tmp_path / "hooks/script.js",
        page_preprocessor=tmp_path / "hooks/page.js",
        extractors="text,links",
        filters=[Component("scope", {"weight": "5", "include": ["a", "b"]})],
    )


@pytest.mark.parametrize(
    ("markup", "encoding"),
    [
        (FAST_ESP, "utf-8-sig"),
        (FAST_ESP, "utf-16"),
        (FAST_ESP.replace("\n", "\r\n"), "utf-8"),
        (FAST_ESP.replace('"1.0"', '"1.0" encoding="ISO-8859-1"'), "latin-1"),
        (FAST_ESP.replace('"true"', '" True "').replace("InternetExplorer", "internetexplorer"), "utf-8"),
        (FAST_ESP.replace("<config>", '<config xmlns="urn:x" xmlns:x="urn:y" x:schema="z"><!-- note -->'), "utf-8"),
        (
            FAST_ESP.replace('<cache size="25" ttl="60000"/>', '<cache><size> 25 </size><ttl value="6e4"/></cache>'),
            "utf-8",
        ),
    ],
)
def test_other_spellings_of_the_same_file(read, markup, encoding):
    assert read(markup, encoding) == read(FAST_ESP)


def test_a_file_may_hold_one_section_and_empty_preprocessors(read):
    markup = (
        '<browser allowPopups="true"><javascript><scriptPreprocessor/><pagePreProcessor src=""/></javascript></browser>'
    )
    assert read(markup) == make_settings(allow_popups=True)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("<brower/>", ":2: .*unknown name 'brower'; the nearest valid one is 'browser'"),
        ('<server\n maxthreads="1"\n port="1"\n/>', ":3: .*'maxthreads'; the nearest valid one is 'maxThreads'"),
        ('<browser>\n<cache size="big"/></browser>', ":3: size: bad value 'big': expected a whole number"),
        ('<browser type="Netscape"/>', ":2: type: unknown value 'Netscape'; the nearest"),
        ('<cache size="1"/>', ":2: .*'cache' belongs in config/browser"),
        ('<browser cache="1"/>', ":2: cache must be an element"),
        ('<browser><blacklist><regexp value="["/></blacklist></browser>', ":2: regexp: bad value"),
        ('<browser><blacklist><regexp valu="a"/></blacklist></browser>', "nearest valid one is 'value'"),
        ("<browser><blacklist><regexp/></blacklist></browser>", "it is empty"),
        ("<browser><blacklist>ads</blacklist></browser>", ":2: stray text 'ads'"),
        ('<server port="1">\n<port>2</port></server>', ":3: port is given twice"),
        ('<server><port value="1">2</port></server>', "takes one value"),
        ('<browser><javascript pagePreProcessor="gone.js"/></browser>', ":2: .*cannot read .*gone.js"),
        ("<pipeline/>", "<pipeline> is empty"),
        ("<pipeline><extractor/></pipeline>", "needs a name"),
        ('<pipeline><extractor name="text"><param/></extractor></pipeline>', "nearest valid one is 'parameter'"),
        ('<pipeline>\n<extractor name="link"/></pipeline>', ":3: unknown extractor 'link'; .* 'links'"),
        ('<filters>\n<filter name="no_repeat" capacty="1"/></filters>', ":3: .*nearest valid one is 'capacity'"),
        ('<filters><filter name="no_repeat" weight="low"/></filters>', ":2: .*bad value 'low' for weight"),
        ("<server>", ":3: not well-formed XML"),
    ],
)
def test_mistakes_are_refused_with_their_line(read, body, message):
    with pytest.raises(UserError, match=rf"config\.xml.*{message}"):
        Chain(read(f"<config>\n{body}\n</config>"))


def test_a_parameter_may_be_the_text_of_a_file(read):
    settings = read(
        '<pipeline><extractor name="script"><parameter name="a" src="hooks/script.js"/></extractor></pipeline>'
    )
    assert Chain(settings).scripts == (("a", "sourceCode"),)


def test_external_entities_are_not_read(read, tmp_path):
    (tmp_path / "other.txt").write_text("private")
    entity = f'<!DOCTYPE config [<!ENTITY other SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    with pytest.raises(UserError, match="not well-formed"):
        read(f"{entity}<config><server><host>&other;</host></server></config>")


def test_what_is_printed_reads_back_the_same(read):
    settings = read(FAST_ESP)
    assert read(write_config(Chain(settings))) == settings


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    agent=st.text(st.characters(codec="ascii", categories=["L", "P", "S", "Zs"], exclude_characters="@"), min_size=1),
    seconds=st.floats(0.01, 1e9),
    popups=st.booleans(),
)
def test_any_values_survive_the_file(tmp_path_factory, agent, seconds, popups):
    settings = make_settings(user_agent=agent, evaluation_timeout=seconds, allow_popups=popups, extractors="text")
    path = tmp_path_factory.getbasetemp() / "round-trip.xml"
    path.write_text(write_config(Chain(settings)))
    assert make_settings(config=path) == settings


def test_the_command_prints_the_effective_configuration_without_secrets(tmp_path, capsys):
    (tmp_path / "config.xml").write_text(
        '<filters><filter name="request_headers" headers="Authorization: hunter2" hosts="a.example"/></filters>'
    )
    parser = argparse.ArgumentParser()
    config_command.add_arguments(parser)
    flags = ["--config", str(tmp_path / "config.xml"), "--port", "7", "--token", "hunter2"]
    assert config_command.main(parser.parse_args([*flags, "--archive", "ftp://me:hunter2@a.example/x.warc"]), []) == 0
    printed = capsys.readouterr().out
    assert '<port value="7" />' in printed
    assert '<extractor name="checksum" />' in printed
    assert "hunter2" not in printed


def settings_of(tmp_path, markup, **options):
    (tmp_path / "engine.xml").write_text(f"<BrowserEngine>{markup}</BrowserEngine>")
    return make_settings(config=tmp_path / "engine.xml", **options)


@pytest.mark.parametrize("browser", ["><flash>false</flash>", '><flash value="off"/>', 'flash="false">'])
def test_a_switch_may_be_given_to_its_section(tmp_path, browser):
    assert not settings_of(tmp_path, f"<browser {browser}</browser>").flash.enabled


@pytest.mark.parametrize("extractor", ["<extractor> text </extractor>", '<extractor type="text"/>'])
def test_other_ways_to_name_an_extractor(tmp_path, extractor):
    assert str(Chain(settings_of(tmp_path, f"<pipeline>{extractor}</pipeline>"))).startswith("extractors: text;")


def test_a_longer_evaluation_is_not_cut_short_by_the_default_termination(tmp_path):
    markup = '<browser evaluationTimeout="60"/>'
    assert settings_of(tmp_path, markup).browser.terminate_timeout == 480
    assert settings_of(tmp_path, markup, terminate_timeout=40).browser.terminate_timeout == 40
