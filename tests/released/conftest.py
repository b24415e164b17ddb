from pathlib import Path

import fsspec
import pytest

from tests.index.conftest import index, port, rendered, reprocess  # noqa: F401 (fixtures)
from tests.pipelines.conftest import cli  # noqa: F401 (fixture)


@pytest.fixture
def crawl():
    """The sample, where the stored files say that it is."""
    url, memory = "memory://released/crawl.warc.gz", fsspec.filesystem("memory")
    memory.pipe(url, (Path(__file__).parent / "0.1.0/crawl.warc.gz").read_bytes())
    yield url
    memory.rm(url)
