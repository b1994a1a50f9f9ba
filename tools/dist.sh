#!/bin/sh
# Builds dist/: an sdist, and from it an abi3 wheel that is repaired to manylinux and checked.
set -eu
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

FASTCARDS_REQUIRE_C=1 python -m build --outdir "$out" >"$out/log" 2>&1 || { cat "$out/log"; exit 1; }
rm -rf dist
auditwheel repair --wheel-dir dist "$out"/*.whl
mv "$out"/*.tar.gz dist
abi3audit --strict dist/*.whl
twine check --strict dist/*
