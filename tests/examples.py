"""Runs the examples of a manual's page in order, in a folder that holds the sample crawl.

A `python` or `sh` block runs, unless its first line is a comment "file: NAME", which saves it under that name.
A `text` block right after one must appear in its output.
"""

import contextlib
import io
import os
import re
import subprocess
import sys
from pathlib import Path

from docproc_browser.pipelines.cli import main

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"(?:#|//|<!--) file: (\S+)")


def examples_of(page):
    blocks = BLOCK.findall(page.read_text())
    return [block for block in blocks if block[0] in ("python", "sh") or FILE_NAME.match(block[1])]


def run_shell(code):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    run = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", code], capture_output=True, text=True, env={**os.environ, "PATH": path}
    )
    assert run.returncode == 0, f"{code}\n{run.stderr}"
    return run.stdout + run.stderr


def run_python(code, namespace):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(code, namespace)
    return output.getvalue()


def run_examples(examples, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    assert main(["sample", "crawl.warc.gz"]) == 0
    namespace = {"__name__": "__main__"}
    for language, code, expected in examples:
        if named := FILE_NAME.match(code):
            Path(named[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(named[1]).write_text(code)
            if named[1].endswith(".py"):  # another edition of the page may have been imported
                monkeypatch.delitem(sys.modules, Path(named[1]).stem, raising=False)
        else:
            output = run_shell(code) if language == "sh" else run_python(code, namespace)
            assert expected.strip() in output, code
