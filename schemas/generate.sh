#!/usr/bin/env bash
# Regenerates the Python code for the .proto files. Generated code refuses a runtime older than its protoc,
# so this protoc matches the oldest protobuf in setup.cfg.
set -euo pipefail
cd "$(dirname "$0")/.."
tools=.tools/protoc
if [ ! -d $tools ]; then
  python3 -m venv $tools
  $tools/bin/pip -q install grpcio-tools==1.71.0
fi
$tools/bin/python -m grpc_tools.protoc -I. --python_out=. --pyi_out=. docproc_browser/schemas/*.proto
