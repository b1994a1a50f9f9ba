/* Ranking, unranking and walking combinations. */
#include "combos.h"
#include "../bits.h"

/* For fewer subsets than this, building the table of pairs costs more than it saves. */
enum { MIN_COUNT_FOR_PAIR_TABLE = 64 };

static fc_hand lowest_card(fc_hand cards) { return cards & (0 - cards); }
static fc_hand without_lowest(fc_hand cards) { return cards & (cards - 1); }

/* value * numerator / denominator, which must be a whole number, without overflow on the way. */
static uint64_t scale(uint64_t value, int numerator, int denominator) {
    uint64_t quotient = value / (unsigned)denominator;
    uint64_t remainder = value % (unsigned)denominator;
    return quotient * (unsigned)numerator + remainder * (unsigned)numerator / (unsigned)denominator;
}

/* C(n, k), for k up to n. */
static uint64_t binomial(int n, int k) {
    uint64_t ways = 1;
    for (int i = 1; i <= k; i++)
        ways = scale(ways, n - k + i, i);
    return ways;
}

/* Decides on each card, highest first. Of the `ways` to pick k of the lowest n cards, those that
 * leave out the highest come first, and there are C(n - 1, k) of them. */
fc_hand fc_combos_get(fc_hand cards, int k, uint64_t index) {
    fc_card codes[FC_CODES];
    int n = fc_hand_to_cards(cards, codes);
    uint64_t ways = binomial(n, k);
    fc_hand subset = 0;
    for (; k > 0; n--) {
        uint64_t ways_without = scale(ways, n - k, n);
        if (index >= ways_without) {
            subset |= fc_hand_of(codes[n - 1]);
            index -= ways_without;
            ways -= ways_without;
            k--;
        } else {
            ways = ways_without;
        }
    }
    return subset;
}

/* The kth lowest card of the subset comes after every way to pick k of the cards below it. */
uint64_t fc_combos_index(fc_hand cards, fc_hand subset) {
    uint64_t index = 0;
    for (int k = 1; subset; k++) {
        int cards_below = fc_popcount(cards & (lowest_card(subset) - 1));
        if (cards_below >= k)
            index += binomial(cards_below, k);
        subset = without_lowest(subset);
    }
    return index;
}

/* The next larger subset of `cards` of the same size; there must be one. This is Gosper's hack:
 * the top card of the lowest run moves up one place, and the rest of the run go to the bottom. */
static fc_hand next_subset(fc_hand cards, fc_hand subset) {
    /* With the gaps between the cards filled in, an addition carries through the whole run. */
    fc_hand next = ((subset | ~cards) + lowest_card(subset)) & cards;
    fc_hand run = subset & ~next;
    for (fc_hand to_place = without_lowest(run); to_place; to_place = without_lowest(to_place)) {
        next |= lowest_card(cards);
        cards = without_lowest(cards);
    }
    return next;
}

/* Every pair of some cards, in colex order. */
typedef struct {
    fc_hand pairs[FC_CODES * (FC_CODES - 1) / 2];
    size_t count_below[FC_CODES]; /* by card code: how many pairs lie wholly below that card */
} pair_table;

static void list_pairs(fc_hand cards, pair_table *table) {
    fc_card codes[FC_CODES];
    int n = fc_hand_to_cards(cards, codes);
    size_t count = 0;
    for (int high = 0; high < n; high++) {
        table->count_below[codes[high]] = count;
        for (int low = 0; low < high; low++)
            table->pairs[count++] = fc_hand_of(codes[high]) | fc_hand_of(codes[low]);
    }
}

/* Consecutive subsets mostly differ in their lowest two cards alone. So for each choice of the
 * upper cards, this copies out all the pairs below them. Subsets have at least three cards. */
static void fill_by_pairs(fc_hand cards, fc_hand first, size_t count, fc_hand *out) {
    pair_table table;
    list_pairs(cards, &table);
    fc_hand upper_choices = without_lowest(without_lowest(cards));
    fc_hand upper = without_lowest(without_lowest(first));
    size_t first_pair = (size_t)fc_combos_index(cards, first ^ upper);
    for (;;) {
        size_t run = table.count_below[fc_lowest(upper)] - first_pair;
        if (run > count)
            run = count;
        for (size_t i = 0; i < run; i++)
            out[i] = upper | table.pairs[first_pair + i];
        out += run;
        count -= run;
        if (count == 0)
            return;
        upper = next_subset(upper_choices, upper);
        first_pair = 0;
    }
}

void fc_combos_fill(fc_hand cards, int k, uint64_t index, size_t count, fc_hand *out) {
    if (count == 0)
        return;
    fc_hand first = fc_combos_get(cards, k, index);
    if (k > 2 && count >= MIN_COUNT_FOR_PAIR_TABLE) {
        fill_by_pairs(cards, first, count, out);
        return;
    }
    out[0] = first;
    for (size_t i = 1; i < count; i++)
        out[i] = next_subset(cards, out[i - 1]);
}
