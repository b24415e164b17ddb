"""Runs the calls that docs/service.md shows against a real service."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.server.support import service

PAGE = Path(__file__).parents[2] / "docs/service.md"


def test_curl_and_the_stock_client_work_as_shown(tmp_path):
    with service() as running:
        text = re.sub(r":5000([01])", lambda port: f":{running.port + int(port[1])}", PAGE.read_text())
        (tmp_path / "call.py").write_text(re.search(r"```python\n(.*?)```", text, re.DOTALL)[1])
        examples = re.findall(r"```console\n\$ (.*?)\n(.*?)\n```", text, re.DOTALL)
        assert len(examples) == 3
        for line, shown in examples:
            line = re.sub("^python", sys.executable, line)
            output = subprocess.check_output(
                line, shell=True, cwd=tmp_path, text=True, env={"PATH": os.environ["PATH"]}
            )
            assert re.fullmatch(".*".join(map(re.escape, shown.split("…"))), output.strip(), re.DOTALL), output
