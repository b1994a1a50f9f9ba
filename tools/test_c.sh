#!/bin/sh
# Builds and runs the C tests, with warnings as errors. The arguments are a compiler and its flags;
# RUN may name an emulator.
set -eu
root=$PWD
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
set -- "$@" -std=c11 -Wall -Wextra -Wpedantic -Werror -I"$root/csrc"

"$@" -fsyntax-only csrc/combos/*.c csrc/dealer/*.c csrc/poker/*.c
# The core is slow to compile, so the tests share its object files.
(cd "$out" && "$@" -c "$root"/csrc/*.c "$root"/csrc/lanes/*.c)
"$@" tests/c/test_core.c "$out"/*.o -pthread -o "$out/core"
"$@" tests/c/test_locks.c csrc/glue/cardlist.c csrc/glue/rng.c "$out"/*.o -pthread -o "$out/locks"
"$@" tests/c/test_dice.c -o "$out/dice"
for program in core locks dice; do
    ${RUN:-} "$out/$program"
done
