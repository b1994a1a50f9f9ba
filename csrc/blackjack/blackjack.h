/* Blackjack: card counting. */
#ifndef FC_BLACKJACK_H
#define FC_BLACKJACK_H

#include "../fastcards.h"

/* The sum of the cards' tags. `tags` has one for each card code. */
static inline int fc_blackjack_count(const fc_card *cards, int count, const int8_t *tags) {
    int sum = 0;
    for (int i = 0; i < count; i++)
        sum += tags[cards[i]];
    return sum;
}

#endif
