#!/usr/bin/env bash
# Makes the report that the README shows, and its screenshot.
set -euo pipefail
cd "$(dirname "$0")/.."
export PYTHONPATH=tests/backends

# A run exits 1 for new findings, which both of these have.
sweep() {
    harness run --config reports/example.yaml --mode eager --mode jit --jobs 1 "$@" || [ $? = 1 ]
}

PLANTED='[{"op": "negative", "effect": "wrong_last", "from": 129}]' \
    sweep --backend vendor --op negative --out reports/yesterday

PLANTED='[
    {"op": "cumsum", "effect": "segfault", "from": 16384},
    {"op": "cumprod", "effect": "segfault", "from": 16384},
    {"op": "exp", "effect": "wrong_last", "dtype": "float32", "from": 5}
]' sweep --backend vendor --backend jax --backend numpy --baseline reports/yesterday --out reports/today \
    --op={cumsum,cumprod,exp,negative,tanh,sqrt,flip,argmax}

# Chromium does not start as root with its sandbox on.
sandbox=()
[ "$(id -u)" != 0 ] || sandbox=(--no-sandbox)
chromium --headless "${sandbox[@]}" --disable-gpu --disable-background-networking --disable-component-update \
    --hide-scrollbars --window-size=1200,790 --log-level=3 --screenshot=docs/report.png reports/today/index.html
