#!/usr/bin/env bash
# Sets everything up, and runs the main job on the bundled sample site.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/install.sh
export PATH="$PWD/.venv/bin:$PATH"
rm -rf out/demo
mkdir -p out/demo
docproc-browser sample out/demo/crawl.warc.gz
docproc-browser run out/demo/crawl.warc.gz --output out/demo/records
docproc-browser inspect out/demo/crawl.warc.gz
