import re
from pathlib import Path

import psutil

from docproc_browser import Browser
from docproc_browser.supervisor import pool


def peak_bytes(process):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) << 10


def test_a_renderer_holds_one_large_tree_at_a_time(monkeypatch):
    monkeypatch.setattr(pool, "MAX_IDLE_BYTES", 1 << 40)  # keeps the renderer, to be looked at
    rows = "".join(f"<tr><td>Row {number}</td><td>some cell text</td><td>12.50</td></tr>" for number in range(130_000))
    markup = f"<table>{rows}</table><script>document.title = 'Done'</script>"
    others = set(psutil.Process().children())
    with Browser() as browser:
        record = browser.process({"url": "http://shop.example/", "content": markup})
        [renderer] = set(psutil.Process().children()) - others
        peak = peak_bytes(renderer)
    assert (record["status"], record["title"], record["text"].count("\n")) == ("rendered", "Done", 129_999)
    assert peak < 57 * len(markup)  # it is 52 times, and 62 where the streamed parse leaves its memory behind
