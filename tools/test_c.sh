#!/bin/sh
# Builds and runs the C tests, with warnings as errors. The arguments are a compiler and its flags;
# RUN may name an emulator.
set -eu
root=$PWD
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
set -- "$@" -std=c11 -Wall -Wextra -Wpedantic -Werror -I"$root/csrc"
# The limit on a stack frame is that of csrc/glue/build.py. The tests' own frames may be larger.
frames="-Wvla -Wframe-larger-than=$((36 * 1024))"
# GCC can also write call graphs, which give the deepest chains. Sanitizers pad every frame.
graphs=
case "$*" in
*-fsanitize*) ;;
*) if (cd "$out" && "$@" -fcallgraph-info=su -c "$root/csrc/hand.c" 2>/dev/null); then
    graphs=-fcallgraph-info=su
fi ;;
esac

# Source files in different folders share names, so each folder's objects get a folder too.
for game in $(ls csrc/*/*.c | cut -d/ -f2 | uniq | grep -v -e glue -e lanes); do
    mkdir "$out/$game"
    (cd "$out/$game" && "$@" $frames $graphs -c "$root/csrc/$game"/*.c)
done
# The core is slow to compile, so the tests share its object files.
(cd "$out" && "$@" $frames $graphs -c "$root"/csrc/*.c "$root"/csrc/lanes/*.c)
if [ -n "$graphs" ]; then
    python3 tools/stack_depth.py "$out"
fi
"$@" tests/c/test_core.c "$out"/*.o -pthread -o "$out/core"
"$@" tests/c/test_locks.c csrc/glue/cardlist.c csrc/glue/deck.c csrc/glue/rng.c \
    "$out"/*.o -pthread -o "$out/locks"
"$@" tests/c/test_games.c "$out"/*.o "$out"/*/*.o -o "$out/games"
"$@" tests/c/test_dice.c -o "$out/dice"
for program in core games locks dice; do
    ${RUN:-} "$out/$program"
done
