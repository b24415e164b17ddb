import json
import os
import pty
import socket
import subprocess
import sys
import termios
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.pipelines.support import COMMAND, pages, read_output, started, write_lines


def test_the_main_job_on_the_sample(cli, sample, tmp_path):
    ended = cli("run", sample, "--output", "out")
    home, about, offers = read_output(tmp_path / "out")
    assert "Malty Assam, €6.50" in home["text"]
    assert "Loading" not in home["text"]
    assert {"http://shop.example/tea/sencha", "http://shop.example/basket"} <= {link["url"] for link in home["links"]}
    assert "Free delivery throughout 2024." in offers["text"]
    assert about["source"]["file"] == str(sample)
    assert "3 records in out" in ended.out
    assert "3  rendered" in ended.out
    assert "to 2 records" in ended.out


def test_two_workers_give_what_one_does_and_print_no_noise(run, tmp_path):
    write_lines(tmp_path / "in.jsonl", pages(40, script=True))
    command = [*COMMAND, "run", "in.jsonl", "--output", "two", "--workers", "2", "--quiet"]
    ended = subprocess.run(command, capture_output=True)
    assert (ended.returncode, ended.stdout, ended.stderr) == (0, b"", b"")
    assert read_output(tmp_path / "two") == run("in.jsonl")
    assert [record["id"] for record in read_output(tmp_path / "two")] == list(range(40))


def test_an_error_in_a_worker_ends_the_run_with_one_line(tmp_path):
    write_lines(tmp_path / "in.jsonl", pages(40, script=True))
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        engine = f"127.0.0.1:{silent.getsockname()[1]}"
        flags = ["--workers", "2", "--engines", engine, "--engine-patience", "0"]
        command = [*COMMAND, "run", "in.jsonl", "-o", "out", *flags]
        ended = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert ended.returncode == 2
    *warnings, error = ended.stderr.splitlines()
    assert all("is left out" in warning for warning in warnings)
    assert error.startswith(f"docproc-browser: no engine is left: http://{engine}")
    assert not list(tmp_path.glob("out/*.jsonl"))


def test_a_terminal_gets_a_progress_bar(tmp_path):
    write_lines(tmp_path / "in.jsonl", pages(3))
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    shown = b""
    with started([*COMMAND, "run", "in.jsonl", "-o", "out"], stderr=theirs, cwd=tmp_path):
        os.close(theirs)
        with suppress(OSError), open(ours, "rb", buffering=0) as terminal:
            while chunk := terminal.read(1024):
                shown += chunk
    assert b"0/3" in shown


def test_the_summary_ranks_what_went_wrong_and_cannot_steer_the_terminal(cli, tmp_path):
    content = "<p>x</p><script src=/gone.js></script><script>throw new Error('no \\x1b[2J')</script>"
    write_lines(tmp_path / "in.jsonl", [{"url": "http://a.example/", "content": content, "title": "Mine"}] * 2 + [{}])
    summary = cli("run", "in.jsonl", "-o", "out").out
    assert "2  http://a.example/gone.js" in summary
    assert "2  Error: no \\x1b[2J" in summary
    assert "in.jsonl, line 3: field 'url'" in summary
    assert "'docproc_title'" in summary


def test_failed_records_go_to_the_dead_letter_folder(run, tmp_path):
    write_lines(tmp_path / "in.jsonl", [*pages(2), {"id": 2}])
    assert [record["id"] for record in run("in.jsonl", "--dead-letter", "failed")] == [0, 1]
    assert [record["id"] for record in read_output(tmp_path / "failed")] == [2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "COMMAND"),
        ("rnu", "invalid choice"),
        ("run in.jsonl", "--output"),
        ("run gone.warc -o out", "gone.warc: no such file"),
        ("run *.warc -o out", "no such file"),
        ("run empty -o out", "it holds no"),
        ("run notes.txt -o out", "--input-format"),
        ("run nope://x/y -o out", "nope"),
        ("run in.jsonl -o notes.txt", "is a file"),
        ("run in.jsonl -o notes.txt/below", "notes.txt"),
        ("run in.jsonl -o . --overwrite", "is an input"),
        ("run in.jsonl -o out --dead-letter out/", "different folders"),
        ("run in.jsonl -o out --workers 0", "above 0"),
        ("run in.jsonl -o out --extractor text", "'--extractors'"),
        ("run in.jsonl -o out --extractors txet", "'text'"),
        ("run in.jsonl -o out --direct_num_wrokers=2", "'--direct_num_workers'"),
        ("run in.jsonl -o out --direct_num_workers=many", "many"),
        ("run in.jsonl -o out --runner Nope", "Nope"),
        ("run in.jsonl -o out --config gone.xml", "gone.xml"),
        ("run in.jsonl -o out --base-url example.org", "http://"),
        ("run in.jsonl -o out --url-field link", "no record could be read"),
        ("inspect in.jsonl --jsno", "'--json'"),
        ("inspect in.jsonl --url http://b.example/", "its first is http://a.example/0"),
        ("inspect http://a.example/", "--network"),
        ("sample notes.txt", "is not the sample"),
    ],
)
def test_a_mistake_gets_one_line(cli, tmp_path, arguments, message):
    write_lines(tmp_path / "in.jsonl", pages(1))
    (tmp_path / "notes.txt").write_text("notes")
    (tmp_path / "empty").mkdir()
    ended = cli(*arguments.split())
    assert ended.code == 2
    [line] = ended.err.splitlines()
    assert message in line


@pytest.mark.parametrize("arguments", [["--help"], ["run", "--help"]])
def test_help_imports_nothing_heavy(arguments):
    ended = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments], capture_output=True, text=True
    )
    assert "usage: docproc-browser" in ended.stdout
    imported = {line.rpartition("|")[2].strip() for line in ended.stderr.splitlines()}
    assert "argparse" in imported
    assert not imported & {"apache_beam", "fsspec", "pyarrow", "lxml", "google.protobuf"}


def test_beams_options_are_passed_on(run, tmp_path):
    write_lines(tmp_path / "in.jsonl", pages(20))
    options = ["--runner=DirectRunner", "--direct_running_mode", "multi_threading", "--direct_num_workers=2"]
    assert run("in.jsonl", *options, output="beam") == run("in.jsonl")


def test_inspect_shows_a_page(cli, sample):
    shown = cli("inspect", sample).out
    assert "Status:  rendered" in shown
    assert 'script      anchor      http://shop.example/tea/assam "Malty Assam"' in shown
    chosen = cli("inspect", sample, "--url", "HTTP://shop.example/about.html", "--json").out
    assert json.loads(chosen)["title"] == "About us"
    assert "Title:   Offers" in cli("inspect", "http://shop.example/offers.html", "--archive", sample).out


@pytest.fixture
def site():
    """Answers for /together/N only once four such requests are waiting."""
    together = threading.Barrier(4, timeout=10)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if self.path.startswith("/together/"):
                together.wait()
            self.send_response(404 if self.path == "/robots.txt" else 200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(b"<title>Live</title>")

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_inspect_fetches_an_address(cli, site):
    assert "Title:   Live" in cli("inspect", site, "--network", "--allow-host", "127.0.0.1").out


def test_with_the_network_on_several_documents_are_in_flight(run, site, tmp_path):
    urls = [f"{site}/together/{number}" for number in range(40)]
    write_lines(tmp_path / "in.jsonl", [{"url": url} for url in urls])
    records = run("in.jsonl", "--network", "--allow-host", "127.0.0.1")
    assert [(record["url"], record["title"]) for record in records] == [(url, "Live") for url in urls]
