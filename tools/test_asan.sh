#!/bin/sh
# Runs the Python suite on an extension built with AddressSanitizer and UBSan. Needs gcc on Linux.
#
#     tools/test_asan.sh PYTHON [each_backend.py's arguments]
set -eu
python=$1
shift
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

mkdir "$out/source"
cp -r csrc src pyproject.toml setup.py README.md LICENSE "$out/source"
find "$out/source" -name '*.so' -delete
CFLAGS='-fsanitize=address,undefined -fno-sanitize-recover=all' FASTCARDS_REQUIRE_C=1 \
    "$python" -m pip install -q --disable-pip-version-check --no-deps --target "$out/lib" "$out/source"

export PYTHONPATH="$out/lib" PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0
LD_PRELOAD="$(gcc -print-file-name=libasan.so) $(gcc -print-file-name=libstdc++.so)"
export LD_PRELOAD
"$python" -c 'import fastcards._core.backend.native._cffi as c; print(c.__file__)' | grep "^$out/lib"
# The sanitizer's shadow memory does not fit under the caps of test_limits. The two files of
# statistics repeat, many thousands of times, calls that other files make too.
"$python" tools/each_backend.py "$@" --capture=sys --without-once \
    --ignore tests/contracts/test_limits.py --ignore tests/core/random/test_uniformity.py \
    --ignore tests/audit
