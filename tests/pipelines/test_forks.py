"""Workers are forked after the command has used its file systems, whose threads a fork does not copy."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from tests.pipelines.support import COMMAND, pages, read_output, started, write_lines


def test_forked_workers_read_through_an_asynchronous_file_system(tmp_path):
    write_lines(tmp_path / "in.jsonl", pages(4, script=True))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        crawl = f"http://127.0.0.1:{server.server_port}/in.jsonl"
        try:
            with started([*COMMAND, "run", crawl, "-o", tmp_path / "out", "--workers", 2, "--shards", 2]) as command:
                assert command.wait(120) == 0
        finally:
            server.shutdown()
    assert [record["id"] for record in read_output(tmp_path / "out") if "written" in record["text"]] == [0, 1, 2, 3]
