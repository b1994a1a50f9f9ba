/* The k-card subsets of a hand, in colex order: the order of their masks as numbers.
 *
 * Arguments are trusted: k is at most the number of cards, and every index names a subset. */
#ifndef FC_COMBOS_H
#define FC_COMBOS_H

#include "../fastcards.h"

/* The subset at `index`. */
fc_hand fc_combos_get(fc_hand cards, int k, uint64_t index);
/* The index of `subset` among the subsets of its size. */
uint64_t fc_combos_index(fc_hand cards, fc_hand subset);
/* Writes `count` consecutive subsets, starting with the one at `index`. */
void fc_combos_fill(fc_hand cards, int k, uint64_t index, size_t count, fc_hand *out);

#endif
