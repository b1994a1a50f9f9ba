/* A poker evaluator without branches or tables: a hand in each lane, and a vector for each suit. */

/* These give all ones for true. They use the sign bit, which no set of ranks has. */
FC_INLINE u16v greater(u16v a, u16v b) { return spread_sign16(b - a); }
FC_INLINE u16v all16(int value) { return (u16v){0} + (uint16_t)value; }
FC_INLINE u16v some(u16v ranks) { return greater(ranks, all16(0)); }
FC_INLINE u16v choose(u16v when, u16v yes, u16v no) { return (when & yes) | (~when & no); }

/* Drops the lowest rank, when asked. */
FC_INLINE u16v drop(u16v ranks, u16v when) { return ranks & (ranks + when); }

/* The top card of the best straight. Seven cards cannot hold two straights apart. */
FC_INLINE u16v straight_top(u16v ranks) {
    u16v tops = ranks | (ranks >> 13 & 2);
    tops &= tops << 1;
    tops &= tops << 2;
    tops &= tops << 1;
    return tops & ~(tops >> 1);
}

/* Returns nonzero lanes for hands that are not five to seven standard cards. */
FC_INLINE u16v evaluate_lanes(const fc_hand *hands, int flush_length, int32_t *values) {
    u16v suits[4], flush = all16(0), cards = all16(0);
    load_suits(hands, suits);
    for (int suit = 0; suit < 4; suit++) {
        u16v length = popcount16(suits[suit]);
        flush |= suits[suit] & greater(length, all16(flush_length - 1));
        cards += length;
    }
    u16v c = suits[0], d = suits[1], h = suits[2], s = suits[3];
    u16v held = c | d | h | s, twice = (c & d) | (h & s) | ((c | d) & (h | s));
    u16v thrice = (c & d & (h | s)) | (h & s & (c | d)), four_times = c & d & h & s;

    u16v is_flush = some(flush), is_trips = some(thrice), is_quads = some(four_times);
    u16v is_full = is_trips & some(twice & (twice - 1)) & ~is_quads;
    u16v ranks = choose(is_flush, flush, held), top = straight_top(ranks), is_straight = some(top);

    /* In seven cards, a straight or a flush leaves no room for a full house or quads. */
    u16v major = choose(is_quads, four_times, choose(is_trips, thrice, twice));
    major &= ~(is_flush | is_straight);
    u16v groups = popcount16(major), too_many = greater(groups, 2 + is_trips);
    major = drop(major, too_many);
    groups += too_many;

    u16v minor = choose(is_full, twice, ranks) ^ major;
    u16v kickers = choose(is_full | is_quads, all16(1), 5 - 2 * groups + (is_trips & ~is_flush));
    u16v spare = popcount16(minor) - kickers;
    minor = drop(drop(minor, some(spare)), greater(spare, all16(1)));
    minor = choose(is_straight, top, minor);

    u16v category = choose(is_trips, all16(3), groups);
    category = choose(is_straight, all16(4), category);
    category = choose(is_flush, 5 + (is_straight & 3), category);
    category = choose(is_full | is_quads, 6 - is_quads, category);
    store_halves(values, category << 10 | major >> 5, major << 11 | minor >> 2);
    return (held & 0x8003) | greater(cards, all16(7)) | greater(all16(5), cards);
}

/* `count` is a whole number of vectors. A `flush_length` of 8 overlooks flushes. */
static bool evaluate(const fc_hand *hands, size_t count, int flush_length, int32_t *values) {
    u16v bad = all16(0), none = bad;
    for (size_t i = 0; i < count; i += LANES16)
        bad |= evaluate_lanes(hands + i, flush_length, values + i);
    return memcmp(&bad, &none, sizeof bad) == 0;
}

bool KERNEL(fc_poker_values)(const fc_hand *hands, size_t count, int32_t *values) {
    fc_record_kernel(BACKEND_NAME);
    size_t rest = count % LANES16, whole = count - rest;
    bool good = evaluate(hands, whole, 5, values);
    if (rest) {
        fc_hand last_hands[LANES16];
        int32_t last_values[LANES16];
        for (size_t i = 0; i < LANES16; i++)
            last_hands[i] = hands[whole + (i < rest ? i : 0)];
        good &= evaluate(last_hands, LANES16, 5, last_values);
        memcpy(values + whole, last_values, rest * sizeof *values);
    }
    return good;
}
