#!/usr/bin/env bash
# Sets everything up, and runs the tests. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/install.sh test,lint
# Without these servers their tests are skipped, except in CI.
if [ ! -d .tools/services ] && command -v micromamba >/dev/null; then
  micromamba create --quiet --yes --prefix "$PWD/.tools/services" --channel conda-forge seaweedfs opensearch=3.5
fi
export PATH="$PWD/.venv/bin:$PATH"
exec pytest "$@"
