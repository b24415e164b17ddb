import json
import signal
import socket
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from xmlrpc.client import Fault, ProtocolError, ServerProxy

import pytest

from docproc_browser import Browser
from docproc_browser.errors import UserError
from tests.browser.support import missing, page, problems, scripted
from tests.server.support import Hold, command, free_port, service, until

HELD = page("<p>Text<script src=/held></script>")


def test_a_full_service_says_busy_and_still_gives_its_status():
    hold = Hold()
    with service(max_threads=1, max_queue_size=2, filters=[hold]) as running, ThreadPoolExecutor(3) as pool:
        accepted = [pool.submit(running.http, "/process", json.dumps(HELD)) for _ in range(3)]
        hold.arrived.acquire()
        until(lambda: running.statistics()["queue"] == 2)

        status, body = running.http("/process", json.dumps(page()))
        assert (status, json.loads(body)["error"]) == (503, "busy")
        with pytest.raises(Fault, match=r"503.*busy"):
            running.rpc().Browser.process(page("<p>" + "long " * 500_000))
        assert [running.http(path, offset=1)[0] for path in ("/healthz", "/readyz", "/metrics")] == [200] * 3
        assert running.statistics().items() >= {"active": 1, "busy": 1, "refused": 2}.items()

        hold.release.set()
        assert [answer.result()[0] for answer in accepted] == [200] * 3


def test_four_times_the_capacity_gets_results_or_busy():
    def call(number):
        status, body = running.http("/process", json.dumps(scripted(f"p.textContent = {number}")))
        return json.loads(body)["text"] == str(number) if status == 200 else json.loads(body)["error"]

    with service(max_threads=1, max_queue_size=1) as running, ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(call, range(100)))
        statistics = running.statistics()
    assert set(answers) == {True, "busy"}
    assert (statistics["documents"]["rendered"], statistics["refused"]) == (answers.count(True), answers.count("busy"))


def test_a_renderer_that_overruns_is_replaced():
    with service(terminate_timeout=2, javascript_timeout=600_000, evaluation_timeout=600, max_threads=1) as running:
        stuck = running.rpc().Browser.process(scripted("for (;;) {}"))
        assert (stuck["status"], stuck["text"], next(iter(problems(stuck)))) == ("partial", "Served", "renderer_killed")
        assert running.rpc().Browser.process(scripted("p.textContent = 'Next'"))["text"] == "Next"
        assert running.statistics()["restarts"] == 1


@pytest.mark.parametrize(
    "sent", [b"", b"POST /process HT", b"POST /process HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{"]
)
def test_a_slow_caller_takes_no_place_and_is_dropped(sent):
    with (
        service(read_timeout=0.5, max_threads=1, max_queue_size=0) as running,
        socket.create_connection(("127.0.0.1", running.port), timeout=30) as slow,
    ):
        slow.sendall(sent)
        assert running.http("/process", json.dumps(page()))[0] == 200
        assert slow.recv(1) == b""


def test_a_slow_document_is_not_taken_for_a_slow_caller():
    with service(read_timeout=0.3, javascript_timeout=5000) as running:
        assert running.rpc().Browser.process(scripted("for (;;) {}"))["status"] == "partial"


def test_the_token_is_checked_on_both_ports(monkeypatch):
    monkeypatch.setenv("DOCPROC_BROWSER_TOKEN", "s3cret")
    with service() as running:
        for path, body, offset in [("/process", "{}", 0), ("/render", None, 0), ("/metrics", None, 1), ("/", "", 1)]:
            for header in ("", "Bearer s3cre", "Bearer é", "Basic !", "s3cret"):
                assert running.http(path, body, {"Authorization": header}, offset)[0] == 401
        assert running.http("/healthz", None, {"Authorization": "Bearer s3cret"}, 1)[0] == 200
        assert running.rpc(credentials=":s3cret@").Browser.process(page())["title"] == "Shop"
        with pytest.raises(ProtocolError, match="401"):
            running.rpc(1, ":wrong@").Status.statistics()
        with Browser(engines=running.address) as browser:
            assert browser.process(page())["title"] == "Shop"
        with pytest.raises(UserError, match="--engine-token"):
            Browser(engines=running.address, engine_token="wrong").process(page())


def test_another_address_needs_a_token():
    with pytest.raises(UserError, match="needs a token"), service(host="engine.example"):
        pass


def test_tls(tmp_path):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    subprocess.run(["openssl", *request.split(), *files], check=True, capture_output=True)
    with service(tls_certificate=certificate, tls_key=key) as running:
        url = f"https://{running.address}"
        with Browser(engines=url, engine_ca_file=certificate) as browser:
            assert browser.process(page())["title"] == "Shop"
        with pytest.raises(UserError, match="certificate verify failed"):
            Browser(engines=url, engine_patience=0).process(page())
        context = ssl.create_default_context(cafile=certificate)
        with ServerProxy(f"https://127.0.0.1:{running.port + 1}", context=context) as status:
            assert status.Status.statistics()["documents"]["rendered"] == 1
    with pytest.raises(UserError, match="cannot load a TLS certificate"), service(tls_certificate=key):
        pass


@pytest.mark.parametrize("offset", [0, 1])
def test_a_port_in_use_is_named(offset):
    port = free_port()
    with (
        socket.create_server(("127.0.0.1", port + offset)),
        pytest.raises(UserError, match=f"port {port + offset} on 127.0.0.1 is in use"),
        service(port=port),
    ):
        pass


class Proxy(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/javascript")
        self.end_headers()
        self.wfile.write(b"p.textContent = 'Proxied'")


def test_a_caller_may_name_an_allowed_proxy():
    record = page("<p id=p>Served</p><script src=/app.js></script>")
    with HTTPServer(("127.0.0.1", 0), Proxy) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        proxy = f"127.0.0.1:{server.server_port}"
        with service(caller_proxy=f"http://{proxy}/") as running:
            assert running.rpc().Browser.process(record, proxy)["text"] == "Proxied"
            _, body = running.http("/process", json.dumps(record), {"Dependency-Proxy": proxy})
            assert json.loads(body)["text"] == "Proxied"
            assert missing(running.rpc().Browser.process(record)) == {"http://shop.example/app.js": "not_found"}
        server.shutdown()


def test_sigterm_finishes_accepted_work():
    hold = Hold()
    with (
        command("--log-json", "--max-threads", "1") as running,
        Browser(engines=running.address, filters=[hold]) as browser,
        ThreadPoolExecutor(2) as pool,
    ):
        first = pool.submit(browser.process, HELD)
        hold.arrived.acquire()
        queued = pool.submit(running.http, "/process", json.dumps(page()))
        until(lambda: running.statistics()["queue"] == 1)
        running.process.send_signal(signal.SIGTERM)
        until(lambda: running.http("/readyz", offset=1)[0] == 503)
        assert json.loads(running.http("/process", "{}")[1])["error"] == "stopping"
        hold.release.set()
        assert (first.result()["text"], queued.result()[0]) == ("Text", 200)
        assert running.process.wait(60) == 0
        assert [json.loads(line)["level"] for line in running.process.stderr] == ["INFO"]
