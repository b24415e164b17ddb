"""Only `serve` needs the extra `service`."""

import subprocess
import sys

from tests.pipelines.support import pages, read_output, write_lines
from tests.server.support import free_port, service

WITHOUT = """
import sys
sys.modules["prometheus_client"] = None
from docproc_browser.pipelines.cli import main
sys.exit(main())
"""


def without_the_extra(*arguments):
    command = [sys.executable, "-c", WITHOUT, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def test_serve_names_the_extra_in_one_line():
    ended = without_the_extra("serve", "--port", free_port())
    [line] = ended.stderr.splitlines()
    assert ended.returncode == 2
    assert "pip install 'docproc-browser[service]'" in line


def test_a_client_of_engines_needs_no_extra(tmp_path):
    crawl = write_lines(tmp_path / "in.jsonl", pages(1, script=True))
    with service() as running:
        ended = without_the_extra("run", crawl, "-o", tmp_path / "out", "--engines", running.address)
    assert (ended.returncode, ended.stderr) == (0, "")
    assert "written" in read_output(tmp_path / "out")[0]["text"]
