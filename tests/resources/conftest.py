import socket
import tempfile

import pytest

from docproc_browser.config.sections.resources import ResourceSettings
from docproc_browser.config.settings import Settings
from docproc_browser.network.resources import Resources
from tests.archives.support import write
from tests.resources.support import Server


@pytest.fixture(autouse=True)
def only_loopback_names(monkeypatch):
    """Names under .test are the tests' own servers, and no other name resolves."""
    resolve = socket.getaddrinfo

    def resolve_to_loopback(host, *rest, **options):
        if not host.endswith(".test") and not host.startswith("127."):
            raise socket.gaierror(socket.EAI_NONAME, "unknown")
        return resolve("127.0.0.1" if host.endswith(".test") else host, *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", resolve_to_loopback)


@pytest.fixture
def resources(tmp_path, monkeypatch):
    """Makes Resources from WARC records and settings."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    made = []

    def make(*records, **settings):
        if records:
            settings["archives"] = (write(tmp_path, records, f"{len(made)}.warc"),)
        made.append(Resources(Settings(resources=ResourceSettings(**settings))))
        return made[-1]

    yield make
    for each in made:
        each.close()


@pytest.fixture
def live(resources):
    def make(*records, **settings):
        return resources(*records, **{"network": True, "allow_hosts": ("127.0.0.1",), "host_rate": 1e6, **settings})

    return make


@pytest.fixture
def serve():
    servers = []

    def start(routes, address="127.0.0.1", tls=None):
        servers.append(Server(routes, address, tls))
        return servers[-1]

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
