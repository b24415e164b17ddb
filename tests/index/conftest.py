from uuid import uuid4

import pytest

from docproc_browser.pipelines.opensearch import client
from docproc_browser.supervisor.supervisor import Supervisor
from tests.index.server import opensearch
from tests.index.support import Index, Relay
from tests.pipelines.conftest import cli, run, sample  # noqa: F401 (fixtures)


@pytest.fixture(scope="session")
def port():
    with opensearch() as found:
        yield found


@pytest.fixture
def index(port, monkeypatch):
    """One that does not exist yet."""
    monkeypatch.setattr(client, "PAUSES", (0.001,) * 4)
    monkeypatch.delenv("OPENSEARCH_USERNAME", raising=False)
    made = Index(port, f"test-{uuid4().hex[:8]}")
    yield made
    made.api.indices.delete(index=f"{made.name}*")
    made.api.close()


@pytest.fixture
def relay(index):
    with Relay(index) as started:
        yield started


@pytest.fixture
def reprocess(cli):  # noqa: F811
    """Runs `reprocess` in this process, and gives what it printed."""

    def call(*arguments, code=0):
        ended = cli("reprocess", *arguments, "--workers", 1)
        assert ended.code == code, ended.err
        return ended.err if code else ended.out

    return call


@pytest.fixture
def rendered(monkeypatch):
    """The address of each page that is rendered."""
    urls, original = [], Supervisor.render

    def watched(supervisor, document, *rest, **options):
        urls.append(document.url)
        original(supervisor, document, *rest, **options)

    monkeypatch.setattr(Supervisor, "render", watched)
    return urls
