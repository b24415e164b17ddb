#!/usr/bin/env bash
# Installs the project into .venv, with the service and the extras given as one argument, such as "test,lint".
set -euo pipefail
cd "$(dirname "$0")/.."
python=${PYTHON:-python3}
"$python" -c 'import sys; sys.exit(sys.version_info < (3, 11) and "docproc-browser needs Python 3.11 or later; set PYTHON")'
stamp=".venv/installed-${1:-plain}"
if [ ! "$stamp" -nt setup.cfg ]; then
  [ -d .venv ] || "$python" -m venv .venv
  echo "Installing into .venv ..." >&2
  .venv/bin/pip install --quiet --disable-pip-version-check --editable ".[service${1:+,$1}]"
  touch "$stamp"
fi
