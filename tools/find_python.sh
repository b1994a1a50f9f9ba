#!/usr/bin/env bash
# Prints the path of a Python of the given version, such as 3.14: one on the path, or else one from
# conda-forge, which is kept in build/. Fails if there is neither.
set -euo pipefail
python=python$1
# A shim of pyenv may be on the path and yet not run.
if ! "$python" -c 'import ensurepip' 2>/dev/null; then
    home=$PWD/build/versions/$1/python
    python=$home/bin/python
    [ -x "$python" ] ||
        micromamba create -qy -p "$home" -c conda-forge "python=$1" "python_abi=*=*_cp${1/./}" >&2 || {
        echo "NOT TESTED: python$1 is not on the path, and micromamba could not fetch it" >&2
        exit 1
    }
fi
command -v "$python"
