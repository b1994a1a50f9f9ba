/* Blackjack: card counting, and the dealer's chances. */
#ifndef FC_BLACKJACK_H
#define FC_BLACKJACK_H

#include "../backends.h"

/* The sum of the cards' tags. `tags` has one for each card code. */
static inline int fc_blackjack_count(const fc_card *cards, int count, const int8_t *tags) {
    int sum = 0;
    for (int i = 0; i < count; i++)
        sum += tags[cards[i]];
    return sum;
}

/* The dealer's chances. blackjack/_backend/records.py explains the formula. */

enum {
    FC_CARD_VALUES = 10,     /* the ace first */
    FC_MOST_DRAWN = 36,      /* cards in a draw: 21 aces, or 20 after 14 pair cards of a split */
    FC_MOST_FOR_DEALER = 12, /* cards after the upcard */
    FC_CHANCE_ROWS = 7,
    FC_SHOES_AT_ONCE = 16
};

typedef struct {
    int32_t earlier, value, taken;
} fc_dealer_product;
typedef struct {
    int32_t orders, low, high;
} fc_dealer_term;
typedef struct {
    int32_t terms, outcome, size;
} fc_dealer_group;

typedef struct {
    const fc_dealer_product *products;
    const fc_dealer_term *terms;
    const fc_dealer_group *groups;
    int product_count, group_count, most_cards;
} fc_dealer_formula;

/* `unseen` and each of the `count` draws have a number of cards for each value. `out` gets
 * FC_CHANCE_ROWS rows of `count`: the chance of the draw in one order and then each outcome, and
 * last that of the draw alone. `scratch` has FC_SHOES_AT_ONCE doubles for each product, and for two
 * more. */
typedef void fc_dealer_chances_kernel(const fc_dealer_formula *formula, const int64_t *unseen,
                                      const uint8_t *draws, size_t count, double *scratch,
                                      double *out);
FC_DECLARE_KERNELS(fc_dealer_chances);

#endif
