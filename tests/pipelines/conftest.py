from typing import NamedTuple

import pytest

from docproc_browser.pipelines.cli import main
from tests.pipelines.support import read_output


class Ended(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command in this process, in the test's folder."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        capsys.readouterr()
        one_worker = ["--workers", "1"] if arguments[:1] == ("run",) and "--workers" not in arguments else []
        return Ended(main([*map(str, arguments), *one_worker]), *capsys.readouterr())

    return call


@pytest.fixture
def run(cli, tmp_path):
    """Runs `run`, which must succeed, and gives its JSON records."""

    def call(*arguments, output="out"):
        ended = cli("run", *arguments, "--output", output)
        assert (ended.code, ended.err) == (0, "")
        return read_output(tmp_path / output)

    return call


@pytest.fixture
def sample(cli, tmp_path):
    assert cli("sample", "crawl.warc.gz").code == 0
    return tmp_path / "crawl.warc.gz"
