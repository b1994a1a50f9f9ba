/* The k-card subsets of a hand, in colex order: the order of their masks as numbers. */
#ifndef FC_COMBOS_H
#define FC_COMBOS_H

#include "../fastcards.h"

/* Arguments are trusted: k is at most the number of cards, and an index is below the count. */
fc_hand fc_combos_get(fc_hand cards, int k, uint64_t index);
uint64_t fc_combos_index(fc_hand cards, fc_hand subset);
void fc_combos_fill(fc_hand cards, int k, uint64_t index, size_t count, fc_hand *out);

#endif
