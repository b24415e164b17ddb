#!/usr/bin/env bash
# Installs the lowest versions that setup.cfg allows in a temporary environment, and runs the tests that lean on them.
set -euo pipefail
cd "$(dirname "$0")/.."
lowest=$(mktemp -d)
trap 'rm -rf "$lowest"' EXIT
"${PYTHON:-python3}" -m venv "$lowest"
export PATH="$lowest/bin:$PATH" VIRTUAL_ENV=$lowest
pip install --quiet --disable-pip-version-check uv
uv pip install --quiet --compile-bytecode --resolution lowest-direct --editable '.[main-content,service]'
uv pip install --quiet pytest psutil hypothesis
tests=(
  tests/archives/test_reading.py
  tests/extractors/test_others.py
  tests/pipelines/test_formats.py
  tests/pipelines/test_forks.py
  tests/resources
  tests/server/test_{client,protocols}.py
  tests/web/test_{apis,css}.py
)
pytest "$@" "${tests[@]}"
