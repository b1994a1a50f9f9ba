/* Ranking, unranking and walking combinations. */
#include "combos.h"
#include "../bits.h"

/* value * by / over, where that is whole, without overflow on the way. */
static uint64_t scale(uint64_t value, int by, int over) {
    return value / (unsigned)over * (unsigned)by +
           value % (unsigned)over * (unsigned)by / (unsigned)over;
}

static uint64_t binomial(int n, int k) {
    uint64_t ways = 1;
    for (int i = 1; i <= k; i++)
        ways = scale(ways, n - k + i, i);
    return ways;
}

/* Of the `ways` to pick k of n cards, those that leave out the highest card come first. */
fc_hand fc_combos_get(fc_hand cards, int k, uint64_t index) {
    fc_card codes[FC_CODES];
    int n = fc_hand_to_cards(cards, codes);
    fc_hand subset = 0;
    for (uint64_t ways = binomial(n, k); k > 0; n--) {
        uint64_t without = scale(ways, n - k, n);
        if (index >= without) {
            subset |= fc_hand_of(codes[n - 1]);
            index -= without;
            ways -= without;
            k--;
        } else {
            ways = without;
        }
    }
    return subset;
}

uint64_t fc_combos_index(fc_hand cards, fc_hand subset) {
    uint64_t index = 0;
    for (int k = 1; subset; subset &= subset - 1, k++) {
        int below = fc_popcount(cards & (fc_hand_of((fc_card)fc_lowest(subset)) - 1));
        index += below < k ? 0 : binomial(below, k);
    }
    return index;
}

/* The next larger subset of `cards` of the same size; there must be one. */
static fc_hand successor(fc_hand cards, fc_hand subset) {
    fc_hand next = ((subset | ~cards) + (subset & (0 - subset))) & cards;
    for (fc_hand moved = subset & ~next; moved &= moved - 1; cards &= cards - 1)
        next |= cards & (0 - cards);
    return next;
}

/* The lowest two cards run through a table of pairs, dozens at a time, under the same others. */
void fc_combos_fill(fc_hand cards, int k, uint64_t index, size_t count, fc_hand *out) {
    if (count == 0)
        return;
    fc_hand first = fc_combos_get(cards, k, index);
    if (k < 3 || count < 64) {
        out[0] = first;
        for (size_t i = 1; i < count; i++)
            out[i] = successor(cards, out[i - 1]);
        return;
    }
    fc_card codes[FC_CODES];
    fc_hand pairs[FC_CODES * (FC_CODES - 1) / 2];
    size_t pairs_below[FC_CODES], at = 0;
    for (int high = 0, n = fc_hand_to_cards(cards, codes); high < n; high++) {
        pairs_below[codes[high]] = at;
        for (int low = 0; low < high; low++)
            pairs[at++] = fc_hand_of(codes[high]) | fc_hand_of(codes[low]);
    }
    fc_hand others = first & (first - 1);
    others &= others - 1;
    at = (size_t)fc_combos_index(cards, first ^ others);
    for (;; at = 0, others = successor(cards ^ pairs[0], others)) {
        size_t run = pairs_below[fc_lowest(others)] - at;
        if (run > count)
            run = count;
        for (size_t i = 0; i < run; i++)
            out[i] = others | pairs[at + i];
        out += run;
        if ((count -= run) == 0)
            return;
    }
}
