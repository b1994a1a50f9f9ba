/* A poker evaluator without branches or tables; docs/internals/poker.md works through one hand.
 *
 * Each 16-bit lane of a vector belongs to a different hand, and holds one of three things:
 *   a set of ranks, with bit r set for rank r, from 2 to 14 (the ace);
 *   a small count;
 *   a condition, which is all ones for true and zero for false. As a number, true is -1. */

enum {
    RANKS_PER_SUIT = FC_ACE - FC_TWO + 1,
    STANDARD_RANKS = 0x7ffc, /* bits FC_TWO to FC_ACE */
    LOW_ACE = 1 << 1         /* where the ace stands in A2345 */
};

/* Enumeration first values boards by their ranks alone; see enumeration.h. */
typedef enum { WITH_FLUSHES, WITHOUT_FLUSHES } flush_rule;

FC_INLINE u16v all16(int value) { return (u16v){0} + (uint16_t)value; }

/* Whether a > b. This borrows the sign bit, which no set of standard ranks uses. */
FC_INLINE u16v is_greater(u16v a, u16v b) { return spread_sign16(b - a); }
FC_INLINE u16v is_nonzero(u16v x) { return is_greater(x, all16(0)); }
FC_INLINE u16v if_else(u16v condition, u16v yes, u16v no) {
    return (condition & yes) | (~condition & no);
}
FC_INLINE u16v plus_one_if(u16v condition, u16v count) { return count - condition; }
FC_INLINE u16v minus_one_if(u16v condition, u16v count) { return count + condition; }

/* x & (x - 1) is x without its lowest bit. */
FC_INLINE u16v drop_lowest_if(u16v condition, u16v ranks) {
    return ranks & minus_one_if(condition, ranks);
}
FC_INLINE u16v has_several(u16v ranks) { return is_nonzero(ranks & (ranks - 1)); }

/* The top rank of the best straight, as a set; empty if there is no straight. */
FC_INLINE u16v straight_top(u16v ranks) {
    u16v with_low_ace = ranks | (ranks >> RANKS_PER_SUIT & LOW_ACE);
    u16v tops_of_two = with_low_ace & with_low_ace << 1;
    u16v tops_of_four = tops_of_two & tops_of_two << 2;
    u16v tops_of_five = tops_of_four & tops_of_four << 1;
    /* Straights in seven cards overlap, so their tops are neighbours. Keep the highest. */
    return tops_of_five & ~(tops_of_five >> 1);
}

/* What decides the value of a hand. All but `cards` are sets of ranks. */
typedef struct {
    u16v held, twice, thrice, four_times; /* held at least so many times */
    u16v flush;                           /* those of a suit with five cards or more, if any */
    u16v cards;                           /* the number of cards */
} rank_sets;

FC_INLINE rank_sets read_rank_sets(const fc_hand *hands, u16v flushes_count) {
    u16v suits[FC_SUITS], flush = all16(0), cards = all16(0);
    load_suits(hands, suits);
    for (int suit = 0; suit < FC_SUITS; suit++) {
        u16v length = popcount16(suits[suit]);
        flush |= suits[suit] & is_greater(length, all16(FC_HAND_CARDS - 1));
        cards += length;
    }
    u16v c = suits[0], d = suits[1], h = suits[2], s = suits[3];
    return (rank_sets){
        .held = c | d | h | s,
        .twice = (c & d) | (h & s) | ((c | d) & (h | s)),
        .thrice = (c & d & (h | s)) | (h & s & (c | d)),
        .four_times = c & d & h & s,
        .flush = flush & flushes_count,
        .cards = cards,
    };
}

/* Packs values as poker.h describes. A lane has 16 bits, so each half is made separately. */
FC_INLINE void store_values(int32_t *values, u16v category, u16v major, u16v minor) {
    enum { HALF = 16, MAJOR_MOVE = FC_MAJOR_SHIFT - FC_TWO };
    u16v high_half = category << (FC_CATEGORY_SHIFT - HALF) | major >> (HALF - MAJOR_MOVE);
    u16v low_half = major << MAJOR_MOVE | minor >> FC_TWO;
    store_halves(values, high_half, low_half);
}

/* Writes a value for each lane. In seven cards, a straight or a flush leaves no room for a full
 * house or four of a kind, so those cases never have to be told apart. */
FC_INLINE void value_rank_sets(rank_sets hand, int32_t *values) {
    u16v has_flush = is_nonzero(hand.flush);
    u16v has_trips = is_nonzero(hand.thrice);
    u16v has_quads = is_nonzero(hand.four_times);
    u16v has_full_house = has_trips & has_several(hand.twice) & ~has_quads;
    u16v playable = if_else(has_flush, hand.flush, hand.held);
    u16v top = straight_top(playable);
    u16v has_straight = is_nonzero(top);

    /* The major ranks: those of the quads, else the trips, else the pairs. Five cards have room
     * for two pairs or one set of trips, and seven cards may hold one more. */
    u16v major = if_else(has_quads, hand.four_times, if_else(has_trips, hand.thrice, hand.twice));
    major &= ~(has_flush | has_straight);
    u16v major_count = popcount16(major);
    u16v has_too_many = is_greater(major_count, minus_one_if(has_trips, all16(2)));
    major = drop_lowest_if(has_too_many, major);
    major_count = minus_one_if(has_too_many, major_count);

    /* The minor ranks: the kickers that make up five cards, or the pair of a full house. Seven
     * cards offer at most two ranks too many. */
    u16v minor = if_else(has_full_house, hand.twice, playable) ^ major;
    u16v major_cards = plus_one_if(has_trips & ~has_flush, 2 * major_count);
    u16v wanted = if_else(has_full_house | has_quads, all16(1), FC_HAND_CARDS - major_cards);
    u16v surplus = popcount16(minor) - wanted;
    minor = drop_lowest_if(is_nonzero(surplus), minor);
    minor = drop_lowest_if(is_greater(surplus, all16(1)), minor);
    minor = if_else(has_straight, top, minor);

    /* High card, pair and two pair are numbered by their pairs. Each later line outranks those
     * before it. */
    u16v flush_kind = FC_FLUSH + (has_straight & (FC_STRAIGHT_FLUSH - FC_FLUSH));
    u16v full_house_or_quads = plus_one_if(has_quads, all16(FC_FULL_HOUSE));
    u16v category = major_count;
    category = if_else(has_trips, all16(FC_THREE_OF_A_KIND), category);
    category = if_else(has_straight, all16(FC_STRAIGHT), category);
    category = if_else(has_flush, flush_kind, category);
    category = if_else(has_full_house | has_quads, full_house_or_quads, category);
    store_values(values, category, major, minor);
}

/* Nonzero for a hand that is not five to seven standard cards. */
FC_INLINE u16v hand_faults(rank_sets hand) {
    u16v odd_ranks = hand.held & (uint16_t)~STANDARD_RANKS;
    u16v too_many = is_greater(hand.cards, all16(FC_HOLE_CARDS + FC_BOARD_CARDS));
    u16v too_few = is_greater(all16(FC_HAND_CARDS), hand.cards);
    return odd_ranks | too_many | too_few;
}

/* `count` is a multiple of LANES16. Returns whether every hand had a value. */
static bool evaluate_vectors(const fc_hand *hands, size_t count, flush_rule rule, int32_t *values) {
    const u16v no_faults = all16(0);
    u16v faults = no_faults;
    u16v flushes_count = all16(rule == WITH_FLUSHES ? UINT16_MAX : 0);
    for (size_t i = 0; i < count; i += LANES16) {
        rank_sets hand = read_rank_sets(hands + i, flushes_count);
        value_rank_sets(hand, values + i);
        faults |= hand_faults(hand);
    }
    return memcmp(&faults, &no_faults, sizeof faults) == 0;
}

bool KERNEL(fc_poker_values)(const fc_hand *hands, size_t count, int32_t *values) {
    fc_record_kernel(BACKEND_NAME);
    size_t left_over = count % LANES16;
    size_t in_vectors = count - left_over;
    bool all_valid = evaluate_vectors(hands, in_vectors, WITH_FLUSHES, values);
    if (left_over) {
        /* Spare lanes repeat one of the hands, so they add no fault of their own. */
        fc_hand last_hands[LANES16];
        int32_t last_values[LANES16];
        for (size_t i = 0; i < LANES16; i++)
            last_hands[i] = hands[in_vectors + (i < left_over ? i : 0)];
        all_valid &= evaluate_vectors(last_hands, LANES16, WITH_FLUSHES, last_values);
        memcpy(values + in_vectors, last_values, left_over * sizeof *values);
    }
    return all_valid;
}
