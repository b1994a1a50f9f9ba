/* Combinations for Python. The wrapper has checked all arguments. */
#include "threads.h"
#include "../combos/combos.h"

void py_combos_fill(uint64_t cards, int k, uint64_t index, size_t count, uint64_t *out) {
    WITHOUT_GIL(fc_combos_fill(cards, k, index, count, out));
}
