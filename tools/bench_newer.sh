#!/usr/bin/env bash
# Times the whole programs on each given version of Python that can be had, into build/newer/.
# They all load the checkout's one abi3 build, as they would the wheel.
set -euo pipefail
for version in "$@"; do
    python=$(tools/find_python.sh "$version") || continue
    venv=build/versions/$version/bench
    "$python" -m venv "$venv"
    "$venv/bin/python" -m pip install -q --disable-pip-version-check cffi numpy pytest-benchmark
    PYTHONPATH=src "$venv/bin/python" -m pytest benchmarks/test_speed.py -q -k loops.py \
        --benchmark-quiet --benchmark-json="build/newer/$version.json"
done
