"""A real OpenSearch server on loopback."""

import os
import pwd
import shutil
import socket
import stat
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from opensearchpy import OpenSearch

from tests.pipelines.support import free_ports, server_program, started, wait_for

# Quick to start and small, at the price of peak speed.
JAVA_OPTIONS = "-Xms384m -Xmx384m -XX:TieredStopAtLevel=1 -XX:-AlwaysPreTouch"


@contextmanager
def opensearch():
    """Gives the port."""
    home = Path(server_program("opensearch")).resolve().parents[1]
    with TemporaryDirectory(prefix="docproc-opensearch-", dir="/tmp") as name:  # which every user can reach
        folder, user = Path(name), _unprivileged()
        home = _mirror(home, folder)
        shutil.copytree(home / "config", folder / "config")
        if user:
            # Not the linked files, which are the installation's own.
            for path in (*(path for path, _, _ in os.walk(folder)), *(folder / "config").iterdir()):
                os.chown(path, user["user"], user["group"])
        port, transport = free_ports(2)
        settings = {
            "discovery.type": "single-node",
            "network.host": "127.0.0.1",
            "http.port": port,
            "transport.port": transport,
            "path.data": folder / "data",
            "path.logs": folder / "logs",
            "cluster.routing.allocation.disk.threshold_enabled": "false",
        }
        environment = {
            "PATH": os.defpath,
            "OPENSEARCH_JAVA_HOME": str(home.parents[1] / "lib/jvm"),
            "OPENSEARCH_JAVA_OPTS": JAVA_OPTIONS,
            "OPENSEARCH_PATH_CONF": str(folder / "config"),
            "OPENSEARCH_TMPDIR": name,
        }
        command = [home / "bin/opensearch", *(f"-E{key}={value}" for key, value in settings.items())]
        log = folder / "output.txt"
        with (
            log.open("w") as output,
            started(command, env=environment, cwd=folder, stdout=output, stderr=output, **user) as server,
        ):
            wait_for(lambda: server.poll() is not None or _listens(port), 180)
            assert server.poll() is None, log.read_text()
            OpenSearch(f"http://127.0.0.1:{port}", timeout=60).cluster.health(wait_for_status="green")
            yield port


def _unprivileged():
    """The server refuses to run as root."""
    if os.geteuid():
        return {}
    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def _mirror(home, target):
    """The server and its Java, in a folder of their own: it writes into its home, and ours may be closed to it."""
    prefix, ignored = home.parents[1], shutil.ignore_patterns("logs")
    for part in (home.relative_to(prefix), "lib"):
        shutil.copytree(prefix / part, target / part, symlinks=True, copy_function=_link_or_copy, ignore=ignored)
    (target / home.relative_to(prefix) / "logs").mkdir()
    return target / home.relative_to(prefix)


def _link_or_copy(source, target):
    mode = os.stat(source).st_mode
    if mode & stat.S_IROTH:
        with suppress(OSError):  # another file system
            return os.link(source, target)
    shutil.copyfile(source, target)
    return os.chmod(target, 0o755)


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
