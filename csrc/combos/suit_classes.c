/* Numbering deals up to a renaming of suits. Which suit has which cards is random, so the loops
 * here run as many times for every deal, and choose without branches. */
#include "suit_classes.h"
#include "../bits.h"

enum { SUIT_BITS = 16, TWO = 2, NUMBER_BITS = 24, NUMBER_MASK = (1 << NUMBER_BITS) - 1 };

/* Tables --------------------------------------------------------------------------------------- */

static void tabulate(fc_suit_classes *classes) {
    for (int n = 0; n <= FC_CLASS_RANKS; n++) {
        classes->choose[n][0] = 1;
        for (int k = 1; k <= n; k++)
            classes->choose[n][k] = classes->choose[n - 1][k - 1] + classes->choose[n - 1][k];
    }
    uint16_t seen[FC_CLASS_RANKS + 1] = {0};
    for (int size = 0; size <= FC_CLASS_RANKS; size++)
        classes->first_of_size[size + 1] =
            (uint16_t)(classes->first_of_size[size] + classes->choose[FC_CLASS_RANKS][size]);
    for (int set = 0; set < FC_RANK_SETS; set++) {
        int size = fc_popcount((uint64_t)set);
        classes->of_set[set].size = (uint16_t)size;
        classes->of_set[set].number = seen[size];
        classes->sets[classes->first_of_size[size] + seen[size]++] = (uint16_t)set;
    }
    for (int64_t number = 0; number < FC_MAX_TIED_HOLDINGS; number++) {
        int64_t multisets = number; /* C(number + ties, ties + 1) */
        for (int ties = 1; ties < FC_CLASS_SUITS; ties++) {
            multisets = multisets * (number + ties) / (ties + 1);
            classes->for_ties[ties][number] = multisets - number;
        }
    }
}

void fc_suit_classes_init(fc_suit_classes *classes, const int *sizes, int hands,
                          const fc_layout *layouts, int layout_count) {
    tabulate(classes);
    classes->hands = hands;
    classes->layouts = layouts;
    classes->layout_count = layout_count;
    classes->shapes = 1;
    for (int hand = 0; hand < hands; hand++) {
        classes->sizes[hand] = sizes[hand];
        classes->shapes *= sizes[hand] + 1;
    }
    for (int layout = 0; layout < layout_count; layout++) {
        int shapes = 0;
        for (int suit = 0; suit < FC_CLASS_SUITS - 1; suit++)
            for (int hand = 0; hand < hands; hand++)
                shapes = shapes * (sizes[hand] + 1) + layouts[layout].suits[suit].shape[hand];
        classes->layout_of[shapes] = (uint16_t)layout;
    }
}

/* What a suit's holding adds to the index, in units of its place value. Only a suit with no later
 * ties can have a number past the table, and its row is all zeros. */
FC_INLINE int64_t digit_of(const fc_suit_classes *classes, int later_ties, uint32_t number) {
    return number + classes->for_ties[later_ties][number % FC_MAX_TIED_HOLDINGS];
}

/* Gaps ----------------------------------------------------------------------------------------- */
/* A hand is numbered among the cards that earlier hands have left, so their places are closed up.
 */

/* The lowest of some cards, and the higher ranks of its suit. */
FC_INLINE fc_hand from_lowest_up(fc_hand cards) {
    int code = fc_lowest(cards);
    return (UINT64_C(1) << (code | (SUIT_BITS - 1))) - (UINT64_C(1) << code);
}

FC_INLINE fc_hand close_gaps(fc_hand hand, fc_hand taken) {
    while (taken) {
        fc_hand higher = from_lowest_up(taken);
        taken = fc_without_lowest(taken);
        hand -= (hand & higher) >> 1;
        taken -= (taken & higher) >> 1;
    }
    return hand;
}

FC_INLINE fc_hand open_gaps(fc_hand hand, fc_hand taken) {
    for (; taken; taken = fc_without_lowest(taken))
        hand += hand & from_lowest_up(taken);
    return hand;
}

/* From a deal to its index --------------------------------------------------------------------- */

FC_INLINE void put_greater_first(uint32_t *first, uint32_t *second) {
    uint32_t a = *first, b = *second;
    *first = a > b ? a : b;
    *second = a > b ? b : a;
}

/* Returns -1 for what is no deal of these sizes. */
FC_INLINE int64_t index_of(const fc_suit_classes *classes, int hands, const fc_hand *deal) {
    uint32_t shapes[FC_CLASS_SUITS] = {0}, numbers[FC_CLASS_SUITS] = {0},
             used[FC_CLASS_SUITS] = {0};
    fc_hand taken = 0;
    FC_UNROLL
    for (int at = 0; at < hands; at++) {
        fc_hand hand = deal[at]; /* read once, since another thread may be writing to the array */
        if (hand & (taken | ~FC_STANDARD))
            return -1;
        fc_hand closed = close_gaps(hand, taken) >> TWO;
        int missing = classes->sizes[at];
        FC_UNROLL
        for (int suit = 0; suit < FC_CLASS_SUITS; suit++) {
            uint16_t set = (uint16_t)(closed >> SUIT_BITS * suit);
            uint32_t size = classes->of_set[set].size;
            numbers[suit] = numbers[suit] * classes->choose[FC_CLASS_RANKS - used[suit]][size] +
                            classes->of_set[set].number;
            shapes[suit] = shapes[suit] * (uint32_t)(classes->sizes[at] + 1) + size;
            used[suit] += size;
            missing -= (int)size;
        }
        if (missing)
            return -1;
        taken |= hand;
    }

    uint32_t keys[FC_CLASS_SUITS];
    for (int suit = 0; suit < FC_CLASS_SUITS; suit++)
        keys[suit] = shapes[suit] << NUMBER_BITS | numbers[suit];
    put_greater_first(keys + 0, keys + 1);
    put_greater_first(keys + 2, keys + 3);
    put_greater_first(keys + 0, keys + 2);
    put_greater_first(keys + 1, keys + 3);
    put_greater_first(keys + 1, keys + 2);

    uint32_t three_shapes = 0;
    for (int suit = 0; suit < FC_CLASS_SUITS - 1; suit++)
        three_shapes = three_shapes * (uint32_t)classes->shapes + (keys[suit] >> NUMBER_BITS);
    const fc_layout *layout = classes->layouts + classes->layout_of[three_shapes];
    int64_t index = layout->first;
    FC_UNROLL
    for (int at = 0; at < FC_CLASS_SUITS; at++) {
        const fc_layout_suit *suit = layout->suits + at;
        index += suit->place_value * digit_of(classes, suit->later_ties, keys[at] & NUMBER_MASK);
    }
    return index;
}

FC_INLINE size_t index_all(const fc_suit_classes *classes, int hands, const fc_hand *deals,
                           size_t count, int64_t *out) {
    for (size_t i = 0; i < count; i++)
        if ((out[i] = index_of(classes, hands, deals + i * (size_t)hands)) < 0)
            return i;
    return count;
}

size_t fc_suit_classes_index(const fc_suit_classes *classes, const fc_hand *deals, size_t count,
                             int64_t *out) {
    if (classes->hands == 2) /* A hand and a board get a copy with its loops unrolled. */
        return index_all(classes, 2, deals, count, out);
    return index_all(classes, classes->hands, deals, count, out);
}

/* From an index to its deal -------------------------------------------------------------------- */

FC_INLINE const fc_layout *find_layout(const fc_suit_classes *classes, int64_t index) {
    const fc_layout *layout = classes->layouts;
    for (int left = classes->layout_count; left > 1; left -= left / 2)
        layout += (left / 2) * (layout[left / 2].first <= index);
    return layout;
}

/* The greatest number whose digit is at most `digit`. */
FC_INLINE uint32_t number_of(const fc_suit_classes *classes, int later_ties, int64_t digit) {
    if (!later_ties)
        return (uint32_t)digit;
    uint32_t number = 0;
    for (uint32_t step = FC_MAX_TIED_HOLDINGS / 2; step; step /= 2)
        number += step * (digit_of(classes, later_ties, number + step) <= digit);
    return number;
}

/* Adds one suit's cards to each hand, with the gaps closed. */
FC_INLINE void add_suit(const fc_suit_classes *classes, const uint8_t *shape, uint32_t number,
                        int shift, fc_hand *deal) {
    int left = FC_CLASS_RANKS - shape[0] - shape[1] - shape[2] - shape[3];
    for (int hand = classes->hands - 1; hand > 0; hand--) {
        left += shape[hand];
        uint32_t ways = classes->choose[left][shape[hand]];
        deal[hand] |= (fc_hand)classes->sets[classes->first_of_size[shape[hand]] + number % ways]
                      << shift;
        number /= ways;
    }
    deal[0] |= (fc_hand)classes->sets[classes->first_of_size[shape[0]] + number] << shift;
}

/* Writes the deal, and returns its weight. */
FC_INLINE int deal_of(const fc_suit_classes *classes, int64_t index, fc_hand deal[FC_CLASS_HANDS]) {
    const fc_layout *layout = find_layout(classes, index);
    int64_t rest = index - layout->first;
    uint32_t last_number = 0;
    int renamings = 1, alike = 0, renamings_alike = 1;
    FC_UNROLL
    for (int at = 0; at < FC_CLASS_SUITS; at++) {
        const fc_layout_suit *suit = layout->suits + at;
        uint32_t number = number_of(classes, suit->later_ties, rest / suit->place_value);
        rest -= suit->place_value * digit_of(classes, suit->later_ties, number);
        add_suit(classes, suit->shape, number, SUIT_BITS * (FC_CLASS_SUITS - 1 - at) + TWO, deal);

        bool is_like_last = at > 0 && (suit[-1].later_ties > 0) & (number == last_number);
        alike = 1 + alike * is_like_last;
        renamings *= at + 1;
        renamings_alike *= alike;
        last_number = number;
    }
    fc_hand taken = deal[0];
    for (int hand = 1; hand < classes->hands; hand++) {
        deal[hand] = open_gaps(deal[hand], taken);
        taken |= deal[hand];
    }
    return renamings / renamings_alike;
}

void fc_suit_classes_get(const fc_suit_classes *classes, int64_t class_count,
                         const int64_t *indices, size_t count, fc_hand *deals, int64_t *weights) {
    for (size_t i = 0; i < count; i++) {
        int64_t index = indices[i]; /* read once, as above */
        fc_hand deal[FC_CLASS_HANDS] = {0};
        int weight = deal_of(classes, index >= 0 && index < class_count ? index : 0, deal);
        if (weights)
            weights[i] = weight;
        for (int hand = 0; deals && hand < classes->hands; hand++)
            *deals++ = deal[hand];
    }
}
