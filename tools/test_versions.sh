#!/usr/bin/env bash
# Builds fastcards in an environment of its own, and runs the suite there on the fastest backend.
#
#     tools/test_versions.sh 3.14|floors [pytest's arguments]
#
# A number is a version of Python. `floors` is python3, with each requirement in pyproject.toml at
# the lowest version that it allows. Interpreters and packages are kept in build/.
set -euo pipefail
version=$1
shift
work=$PWD/build/versions/$version
mkdir -p "$work"
unset PYTHONPATH

if [ "$version" = floors ]; then
    python=${PYTHON:-python3}
    grep -oE '"[a-z-]+>=[0-9.]+"' pyproject.toml | sed 's/"//g; s/>=/==/' >"$work/constraints.txt"
else
    : >"$work/constraints.txt"
    python=$(tools/find_python.sh "$version") || exit 0
fi

# The build is of a copy, so that it neither reuses nor replaces the files of another build.
rm -rf "$work/project"
mkdir "$work/project"
cp -r csrc src pyproject.toml setup.py README.md LICENSE "$work/project"

"$python" -m venv "$work/venv"
pip_install() { "$work/venv/bin/python" -m pip install -q -c "$work/constraints.txt" "$@"; }
pip_install 'pip>=25.1'
pip_install --group test cffi charset-normalizer tqdm
FASTCARDS_REQUIRE_C=1 pip_install --no-build-isolation "$work/project"
"$work/venv/bin/python" -m pytest -q -rs -p no:cacheprovider "$@"
