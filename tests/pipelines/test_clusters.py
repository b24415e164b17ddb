import gzip
import os
import sys
from contextlib import ExitStack, suppress

import apache_beam as beam
import fsspec
import pyarrow.parquet as pq
import pytest
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.runners.dask.dask_runner import DaskRunner
from apache_beam.runners.portability.local_job_service import LocalJobServicer
from distributed import Client

from docproc_browser.pipelines import ReadRecords, WriteRecords
from docproc_browser.stages import DropRepeatedLinks, Enrich, SplitFailures
from tests.pipelines.support import (
    COMMAND,
    HOLD,
    free_ports,
    held_process,
    lines,
    pages,
    read_output,
    server_program,
    started,
    wait_for,
    write_lines,
)
from tests.stages.support import counters
from tests.stages.support import run as run_pipeline


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    """The flags for a scheduler with two worker processes."""
    folder = tmp_path_factory.mktemp("dask")
    [port] = free_ports(1)
    address = f"tcp://127.0.0.1:{port}"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    scheduler = [sys.executable, "-m", "dask", "scheduler", "--port", port, *local]
    workers = [sys.executable, "-m", "dask", "worker", address, "--nworkers", 2, "--nthreads", 1, *local]
    with started(scheduler, cwd=folder), started([*workers, "--local-directory", folder], cwd=folder):
        with Client(address, timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
        yield ["--runner=DaskRunner", f"--dask_client_address={address}"]


def in_order(records):
    return sorted(records, key=lambda record: record["url"])


def test_dask_gives_the_local_output_even_with_a_worker_killed(dask, run, sample, tmp_path):
    gate = tmp_path / "gate"
    gate.touch()
    records = pages(32, script=True)
    records[12]["hold"] = str(gate)
    write_lines(tmp_path / "in.jsonl", records)
    with started([*COMMAND, "run", sample, "in.jsonl", "-o", "dask", *HOLD, *dask]) as command:
        held_process(gate).kill()
        gate.unlink()
        assert command.wait(90) == 0
    assert read_output(tmp_path / "dask") == run(sample, "in.jsonl", *HOLD)
    assert "Malty Assam" in read_output(tmp_path / "dask")[0]["text"]


def test_the_public_transforms_on_dask(dask, sample, tmp_path):
    write_lines(tmp_path / "in.jsonl", [*pages(20), {"id": "no url"}])

    def build(p, output):
        routes = p | ReadRecords([sample, "in.jsonl"]) | Enrich(in_flight=2) | SplitFailures()
        return routes["good"] | DropRepeatedLinks() | WriteRecords(output)

    with beam.Pipeline(DaskRunner(), PipelineOptions([dask[1], "--dask_npartitions=2"])) as p:
        build(p, "dask")
    p.result.client.close()
    run_pipeline(lambda p: build(p, "local"))
    assert in_order(read_output(tmp_path / "dask")) == in_order(read_output(tmp_path / "local"))
    assert len(read_output(tmp_path / "dask")) == 23


@pytest.fixture
def portable():
    """The flags for Beam's own job service, with the SDK's workers in this process."""
    service = LocalJobServicer()
    port = service.start_grpc_server()
    yield ["--runner=PortableRunner", f"--job_endpoint=localhost:{port}", "--environment_type=LOOPBACK"]
    service.stop()


def test_the_stage_and_the_command_under_the_portable_runner(portable, run, sample):
    records, result = run_pipeline(lambda p: p | ReadRecords(sample, as_dicts=True) | Enrich(), *portable)
    local = run(sample)
    assert [record["checksum"] for record in in_order(records)] == [record["checksum"] for record in local]
    assert counters(result)["status_rendered"] == 3
    assert run(sample, *portable, output="portable") == local


@pytest.fixture(scope="module")
def s3(tmp_path_factory):
    """An S3 file system on a SeaweedFS server, which has the bucket `crawls`."""
    folder = tmp_path_factory.mktemp("seaweedfs")
    names = [f"{part}.port{kind}" for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")]
    ports = dict(zip(names, free_ports(len(names)), strict=True))
    command = [server_program("weed"), "server", "-s3", f"-dir={folder}", "-ip=127.0.0.1", "-master.peers=none"]
    command += ["-s3.port.iceberg=0", "-master.volumeSizeLimitMB=16", "-volume.max=64", "-volume.minFreeSpacePercent=0"]
    environment = {
        "AWS_ACCESS_KEY_ID": "test",
        "AWS_SECRET_ACCESS_KEY": "test",
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{ports['s3.port']}",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "NO_PROXY": "127.0.0.1",
        "no_proxy": "127.0.0.1",
    }
    with ExitStack() as stack:
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        for name, value in environment.items():
            patch.setenv(name, value)
        stack.enter_context(started([*command, *(f"-{name}={port}" for name, port in ports.items())], cwd=folder))
        filesystem = fsspec.filesystem("s3")
        stack.callback(filesystem.clear_instance_cache)

        def is_ready():
            with suppress(Exception):
                filesystem.makedirs("crawls", exist_ok=True)
                filesystem.pipe_file("crawls/ready", b"ready")
                return True

        wait_for(is_ready)
        yield filesystem


def test_object_storage_in_and_out(s3, cli, run, sample, tmp_path):
    write_lines(tmp_path / "more.jsonl", pages(10))
    (tmp_path / "packed.jsonl.gz").write_bytes(gzip.compress(lines(pages(10))))
    for name in "crawl.warc.gz", "more.jsonl", "packed.jsonl.gz":
        s3.put_file(name, f"crawls/in/{name}")
    arguments = ["run", "s3://crawls/in/", "--output", "s3://crawls/out"]
    with started([*COMMAND, *arguments, "--workers", 2]) as command:
        assert command.wait(90) == 0
    s3.rm_file("crawls/out/part-00001.jsonl")
    assert "23 records in s3://crawls/out, 15 of them done earlier" in cli(*arguments).out
    s3.get("crawls/out/*.jsonl", "copy/")
    remote, local = read_output(tmp_path / "copy"), run(sample, "more.jsonl", "packed.jsonl.gz")
    for there, here in zip(remote, local, strict=True):
        assert there | {"source": ""} == here | {"source": ""}
    assert remote[0]["source"]["file"] == "s3://crawls/in/crawl.warc.gz"

    assert "--overwrite" in cli(*arguments, "--format", "parquet").err
    assert cli(*arguments, "--format", "parquet", "--overwrite").code == 0
    assert not s3.glob("crawls/out/*.jsonl")
    assert pq.read_table("crawls/out", filesystem=s3).num_rows == 23
    assert len(run("s3://crawls/o*/*.parquet", output="again")) == 23


@pytest.mark.parametrize("arguments", [["s3://nowhere/in.warc", "-o", "out"], ["crawl.warc.gz", "-o", "s3://no_where"]])
def test_a_missing_bucket_gets_one_line(s3, cli, sample, arguments):
    ended = cli("run", *arguments)
    assert ended.code == 2
    assert len(ended.err.splitlines()) == 1
