/* The chances of a dealer's outcomes after each of many draws, with a shoe in each lane. */

/* A number for each shoe. It takes several vectors, so that one need not wait for another. */
typedef union {
    double lane[FC_SHOES_AT_ONCE];
    f64v vector[FC_SHOES_AT_ONCE / LANES64];
} lanes;

#define FOR_EACH_VECTOR FC_UNROLL for (int v = 0; v < FC_SHOES_AT_ONCE / LANES64; v++)

/* The ways to take so many cards in order: of each value, and then of all the cards. */
typedef double ways_to_take[FC_CARD_VALUES + 1][FC_MOST_DRAWN + 1];

FC_INLINE void tabulate_ways(const int64_t *unseen, int64_t all, ways_to_take ways) {
    for (int value = 0; value <= FC_CARD_VALUES; value++)
        ways[value][0] = 1;
    for (int taken = 0; taken < FC_MOST_DRAWN; taken++) {
        for (int value = 0; value < FC_CARD_VALUES; value++)
            ways[value][taken + 1] = ways[value][taken] * (double)(unseen[value] - taken);
        /* Where there are too few cards, the ways of some value are 0, and any divisor will do. */
        double left = all > taken ? (double)(all - taken) : 1;
        ways[FC_CARD_VALUES][taken + 1] = ways[FC_CARD_VALUES][taken] * left;
    }
}

/* The shoes that are left after some draws. */
typedef struct {
    lanes left[FC_CARD_VALUES];
    /* The draw's chance, over the ways to take so many more cards */
    lanes scales[FC_MOST_FOR_DEALER + 1];
} shoes;

/* Spare lanes repeat the last draw. */
FC_INLINE void take_draws(const int64_t *unseen, int64_t all, ways_to_take ways,
                          const uint8_t *draws, int count, int most_cards, shoes *out) {
    lanes ways_to_draw, all_ways, all_left;
    for (int lane = 0; lane < FC_SHOES_AT_ONCE; lane++) {
        const uint8_t *draw = draws + FC_CARD_VALUES * fc_min(lane, count - 1);
        double product = 1;
        int size = 0;
        FC_UNROLL
        for (int value = 0; value < FC_CARD_VALUES; value++) {
            out->left[value].lane[lane] = (double)(unseen[value] - draw[value]);
            product *= ways[value][draw[value]];
            size += draw[value];
        }
        ways_to_draw.lane[lane] = product;
        all_ways.lane[lane] = ways[FC_CARD_VALUES][size];
        all_left.lane[lane] = (double)(all - size);
    }
    FOR_EACH_VECTOR out->scales[0].vector[v] = ways_to_draw.vector[v] / all_ways.vector[v];
    for (int size = 0; size < most_cards; size++) {
        lanes cards;
        for (int lane = 0; lane < FC_SHOES_AT_ONCE; lane++)
            cards.lane[lane] = all_left.lane[lane] - size;
        bool may_run_out = all <= FC_MOST_DRAWN + size;
        for (int lane = 0; may_run_out && lane < FC_SHOES_AT_ONCE; lane++)
            cards.lane[lane] = cards.lane[lane] < 1 ? 1 : cards.lane[lane];
        FOR_EACH_VECTOR out->scales[size + 1].vector[v] =
            out->scales[size].vector[v] / cards.vector[v];
    }
}

FC_INLINE void evaluate(const fc_dealer_formula *formula, const shoes *shoe, lanes *products,
                        lanes chances[FC_CHANCE_ROWS]) {
    for (int at = 0; at < formula->product_count; at++) {
        fc_dealer_product step = formula->products[at];
        const f64v *earlier = products[step.earlier].vector, *left = shoe->left[step.value].vector;
        FOR_EACH_VECTOR products[at + 1].vector[v] = earlier[v] * (left[v] - (double)step.taken);
    }
    const fc_dealer_term *term = formula->terms;
    for (int at = 0; at < formula->group_count; at++) {
        fc_dealer_group group = formula->groups[at];
        f64v sum[FC_SHOES_AT_ONCE / LANES64] = {0};
        for (const fc_dealer_term *end = term + group.terms; term < end; term++) {
            const f64v *low = products[term->low].vector, *high = products[term->high].vector;
            FOR_EACH_VECTOR sum[v] += (double)term->orders * low[v] * high[v];
        }
        FOR_EACH_VECTOR chances[group.outcome].vector[v] +=
            sum[v] * shoe->scales[group.size].vector[v];
    }
    chances[FC_CHANCE_ROWS - 1] = shoe->scales[0];
}

void KERNEL(fc_dealer_chances)(const fc_dealer_formula *formula, const int64_t *unseen,
                               const uint8_t *draws, size_t count, double *scratch, double *out) {
    fc_record_kernel(BACKEND_NAME);
    int64_t all = 0;
    for (int value = 0; value < FC_CARD_VALUES; value++)
        all += unseen[value];
    ways_to_take ways;
    tabulate_ways(unseen, all, ways);
    size_t to_align = (0 - (uintptr_t)scratch) % sizeof(lanes) / sizeof(double);
    lanes *products = (lanes *)(scratch + to_align);
    for (int lane = 0; lane < FC_SHOES_AT_ONCE; lane++)
        products[0].lane[lane] = 1;

    for (size_t first = 0; first < count; first += FC_SHOES_AT_ONCE) {
        size_t used = count - first < FC_SHOES_AT_ONCE ? count - first : FC_SHOES_AT_ONCE;
        shoes shoe;
        take_draws(unseen, all, ways, draws + FC_CARD_VALUES * first, (int)used,
                   formula->most_cards, &shoe);
        lanes chances[FC_CHANCE_ROWS] = {0};
        evaluate(formula, &shoe, products, chances);
        for (size_t row = 0; row < FC_CHANCE_ROWS; row++)
            memcpy(out + row * count + first, chances[row].lane, used * sizeof(double));
    }
}
