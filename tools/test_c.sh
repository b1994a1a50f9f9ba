#!/bin/sh
# Builds and runs the C tests, with warnings as errors. The arguments are a compiler and its flags;
# RUN may name an emulator.
set -eu
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
set -- "$@" -std=c11 -Wall -Wextra -Wpedantic -Werror -Icsrc

"$@" -fsyntax-only csrc/combos/*.c csrc/dealer/*.c csrc/poker/*.c
"$@" tests/c/test_core.c csrc/*.c csrc/lanes/*.c -pthread -o "$out/core"
"$@" tests/c/test_dice.c -o "$out/dice"
${RUN:-} "$out/core"
${RUN:-} "$out/dice"
