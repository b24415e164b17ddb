"""Installs and builds the applications in apps/ as their users would, and keeps each result below .tools/.

To move to a newer release, run this in the application's folder, and then tests.frameworks.record_chromium:
npm install --save-exact --package-lock-only --omit-lockfile-registry-resolved NAME@latest
"""

import hashlib
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

APPS = Path(__file__).with_name("apps")
TOOLS = Path(__file__).parents[2] / ".tools"
OLDEST_NODE = (22, 22, 3)
ENVIRONMENT = os.environ | {
    "PATH": f"{TOOLS / 'node/bin'}{os.pathsep}{os.environ['PATH']}",
    "NEXT_TELEMETRY_DISABLED": "1",
    "NG_CLI_ANALYTICS": "false",
    "NUXT_TELEMETRY_DISABLED": "1",
}


def can_build():
    if not shutil.which("npm", path=ENVIRONMENT["PATH"]):
        return False
    version = subprocess.check_output(["node", "--print", "process.versions.node"], env=ENVIRONMENT, text=True)
    return tuple(map(int, version.split("."))) >= OLDEST_NODE


def files_below(folder):
    return {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}


def built(app):
    """The folder that the application would be deployed from."""
    sources = [(name, path.read_bytes()) for name, path in files_below(APPS / app).items()]
    result = TOOLS / "frameworks" / f"{app}-{hashlib.sha256(repr(sources).encode()).hexdigest()[:16]}"
    if not result.exists():
        result.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=result.parent) as scratch:
            project = shutil.copytree(APPS / app, Path(scratch, app))
            for command in (["ci", "--ignore-scripts", "--no-audit", "--prefer-offline"], ["run", "build"]):
                subprocess.run(["nice", "npm", *command], cwd=project, env=ENVIRONMENT, check=True)
            (project / "dist").rename(result)
    return result
