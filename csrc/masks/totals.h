/* Totals of weighted cards, with one hand in each 16-bit lane. */

enum { HANDS_PER_BATCH = 256, VECTORS_PER_BATCH = HANDS_PER_BATCH / LANES16 };

/* A 16-bit number for each hand of a batch. */
typedef union {
    u16v vectors[VECTORS_PER_BATCH];
    int16_t lanes[HANDS_PER_BATCH];
} batch16;

/* The holdings of those suits that have any of `cards`. The others are not written. */
FC_INLINE void split_into_suits(const fc_hand *restrict hands, fc_hand cards, batch16 holdings[4]) {
    for (int suit = 0; suit < 4; suit++)
        if ((uint16_t)(cards >> 16 * suit))
            for (int i = 0; i < HANDS_PER_BATCH; i++)
                holdings[suit].lanes[i] = (int16_t)(hands[i] >> 16 * suit);
}

/* Adds `each` to a hand's sum for each of `cards` that it holds. The sums wrap round. */
FC_INLINE void add_for_cards(const batch16 holdings[4], fc_hand cards, uint16_t each,
                             batch16 *sums) {
    for (int suit = 0; suit < 4; suit++) {
        uint16_t ranks = (uint16_t)(cards >> 16 * suit);
        if (fc_without_lowest(ranks)) {
            for (int v = 0; v < VECTORS_PER_BATCH; v++)
                sums->vectors[v] += popcount16(holdings[suit].vectors[v] & ranks) * each;
        } else if (ranks) { /* One card needs no counting. */
            int to_top_bit = 15 - fc_lowest(ranks);
            for (int v = 0; v < VECTORS_PER_BATCH; v++)
                sums->vectors[v] += spread_sign16(holdings[suit].vectors[v] << to_top_bit) & each;
        }
    }
}

/* Whether the weights are whole, and no total can pass 16 bits. */
FC_INLINE bool are_small(const fc_weighted_set *sets, size_t set_count, fc_number_type type) {
    double most = 0;
    for (size_t s = 0; s < set_count; s++)
        most += (sets[s].weight < 0 ? -sets[s].weight : sets[s].weight) * popcount(sets[s].cards);
    return type != FC_FLOAT64 && most <= INT16_MAX;
}

/* Small totals stay in their lanes. A negative weight wraps round, and back again. */
FC_INLINE void small_totals(const batch16 holdings[4], const fc_weighted_set *sets,
                            size_t set_count, batch16 *totals) {
    memset(totals, 0, sizeof *totals);
    for (size_t s = 0; s < set_count; s++)
        add_for_cards(holdings, sets[s].cards, (uint16_t)(int32_t)sets[s].weight, totals);
}

FC_INLINE void large_totals(const batch16 holdings[4], const fc_weighted_set *sets,
                            size_t set_count, double totals[HANDS_PER_BATCH]) {
    memset(totals, 0, HANDS_PER_BATCH * sizeof *totals);
    for (size_t s = 0; s < set_count; s++) {
        batch16 held = {.lanes = {0}};
        add_for_cards(holdings, sets[s].cards, 1, &held);
        for (int i = 0; i < HANDS_PER_BATCH; i++) {
            /* In one expression, a compiler may fuse the two steps, and round only once. */
            double product = sets[s].weight * held.lanes[i];
            totals[i] += product;
        }
    }
}

/* Converts `count` totals to `number`, and writes them to `out` from its element `at`. */
#define STORE_AS(number, totals, count, out, at)                                                   \
    for (size_t i = 0; i < count; i++) {                                                           \
        ((number *)out)[at + i] = (number)totals[i];                                               \
    }

/* The same, for an fc_number_type. The totals may be of either size. */
#define STORE(type, ...)                                                                           \
    switch (type) {                                                                                \
    case FC_INT8:                                                                                  \
        STORE_AS(int8_t, __VA_ARGS__) break;                                                       \
    case FC_INT16:                                                                                 \
        STORE_AS(int16_t, __VA_ARGS__) break;                                                      \
    case FC_INT32:                                                                                 \
        STORE_AS(int32_t, __VA_ARGS__) break;                                                      \
    case FC_INT64:                                                                                 \
        STORE_AS(int64_t, __VA_ARGS__) break;                                                      \
    case FC_FLOAT64:                                                                               \
        STORE_AS(double, __VA_ARGS__) break;                                                       \
    }

void KERNEL(fc_totals)(const fc_hand *hands, size_t count, const fc_weighted_set *sets,
                       size_t set_count, fc_number_type type, void *out) {
    fc_record_kernel(BACKEND_NAME);
    bool is_small = are_small(sets, set_count, type);
    fc_hand weighted = 0;
    for (size_t s = 0; s < set_count; s++)
        weighted |= sets[s].cards;
    fc_hand padded[HANDS_PER_BATCH];
    for (size_t done = 0; done < count; done += HANDS_PER_BATCH) {
        const fc_hand *batch = hands + done;
        size_t size = HANDS_PER_BATCH;
        if (count - done < HANDS_PER_BATCH) {
            size = count - done;
            memset(padded, 0, sizeof padded);
            batch = memcpy(padded, batch, size * sizeof *batch);
        }
        batch16 holdings[4];
        split_into_suits(batch, weighted, holdings);
        if (is_small) {
            batch16 totals;
            small_totals(holdings, sets, set_count, &totals);
            STORE(type, totals.lanes, size, out, done);
        } else {
            double totals[HANDS_PER_BATCH];
            large_totals(holdings, sets, set_count, totals);
            STORE(type, totals, size, out, done);
        }
    }
}
