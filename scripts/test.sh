#!/usr/bin/env bash
# Sets everything up, and runs the tests. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/install.sh test,lint
# Without these servers and a current Node, their tests are skipped, except in CI.
from_conda_forge() {
  [ -d ".tools/$1" ] || micromamba create --quiet --yes --prefix "$PWD/.tools/$1" --channel conda-forge "${@:2}"
}
if command -v micromamba >/dev/null; then
  from_conda_forge services seaweedfs opensearch=3.5
  from_conda_forge node nodejs=24
fi
export PATH="$PWD/.venv/bin:$PATH"
exec pytest "$@"
