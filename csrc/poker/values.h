/* A poker evaluator without branches or tables; docs/internals/poker.md works through one hand.
 *
 * Each 16-bit lane of a vector belongs to a different hand, and holds one of three things:
 *   a set of ranks, with bit r set for rank r, from 2 to 14 (the ace);
 *   a small count;
 *   a condition, which is all ones for true and zero for false. As a number, true is -1. */

enum {
    RANKS_PER_SUIT = FC_ACE - FC_TWO + 1,
    STANDARD_RANKS = 0x7ffc,   /* bits FC_TWO to FC_ACE */
    SHORT_DECK_RANKS = 0x7fc0, /* the six and above */
    LOW_ACE = 1,               /* the rank at which the ace stands in A2345 */
    SHORT_DECK_LOW_ACE = 5     /* and in A6789 */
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
FC_INLINE u16v straight_top(int game, u16v ranks) {
    if (game == FC_RAZZ)
        return all16(0);
    int low_ace = game == FC_SHORT_DECK ? SHORT_DECK_LOW_ACE : LOW_ACE;
    u16v with_low_ace = ranks;
    if (game != FC_DEUCE_TO_SEVEN)
        with_low_ace |= ranks >> (FC_ACE - low_ace) & all16(1 << low_ace);
    u16v tops_of_two = with_low_ace & with_low_ace << 1;
    u16v tops_of_four = tops_of_two & tops_of_two << 2;
    u16v tops_of_five = tops_of_four & tops_of_four << 1;
    /* Straights in seven cards overlap, so their tops are neighbours. Keep the highest. */
    return tops_of_five & ~(tops_of_five >> 1);
}

/* What decides the value of a hand. The first five fields are sets of ranks. */
typedef struct {
    u16v held, twice, thrice, four_times; /* held at least so many times */
    u16v flush;                           /* those of a suit with five cards or more, if any */
    u16v cards;                           /* the number of cards */
    bool is_five; /* every lane is known to have five cards, so none need be dropped */
} rank_sets;

FC_INLINE rank_sets rank_sets_of(const u16v suits[FC_SUITS], u16v flushes_count) {
    u16v flush = all16(0), cards = all16(0);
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

/* A value for each lane, as poker.h describes. A lane has 16 bits, so a value takes two. */
typedef struct {
    u16v top, bottom;
} value_halves;

enum { HALF = 16, MAJOR_MOVE = FC_MAJOR_SHIFT - FC_TWO };

FC_INLINE value_halves pack_values(u16v category, u16v major, u16v minor) {
    return (value_halves){
        .top = category << (FC_CATEGORY_SHIFT - HALF) | major >> (HALF - MAJOR_MOVE),
        .bottom = major << MAJOR_MOVE | minor >> FC_TWO,
    };
}

FC_INLINE u16v category_of(value_halves values) { return values.top >> (FC_CATEGORY_SHIFT - HALF); }
FC_INLINE u16v major_of(value_halves values) {
    return (values.top << (HALF - MAJOR_MOVE) | values.bottom >> MAJOR_MOVE) & STANDARD_RANKS;
}

FC_INLINE void store_values(int32_t *out, value_halves values) {
    store_halves(out, values.top, values.bottom);
}

/* The value of each lane as a high hand. In seven cards, a straight or a flush leaves no room for
 * a full house or four of a kind, so those cases never have to be told apart. */
FC_INLINE value_halves value_rank_sets(int game, rank_sets hand) {
    u16v has_flush = is_nonzero(hand.flush);
    u16v has_trips = is_nonzero(hand.thrice);
    u16v has_quads = is_nonzero(hand.four_times);
    u16v has_full_house = has_trips & has_several(hand.twice) & ~has_quads;
    u16v playable = hand.is_five ? hand.held : if_else(has_flush, hand.flush, hand.held);
    u16v top = straight_top(game, playable);
    u16v has_straight = is_nonzero(top);

    /* The major ranks: those of the quads, else the trips, else the pairs. Five cards have room
     * for two pairs or one set of trips, and seven cards may hold one more. */
    u16v major = if_else(has_quads, hand.four_times, if_else(has_trips, hand.thrice, hand.twice));
    u16v major_count = plus_one_if(has_several(major), is_nonzero(major) & 1);
    if (!hand.is_five) {
        major &= ~(has_flush | has_straight);
        major_count = popcount16(major);
        u16v has_too_many = is_greater(major_count, minus_one_if(has_trips, all16(2)));
        major = drop_lowest_if(has_too_many, major);
        major_count = minus_one_if(has_too_many, major_count);
    }

    /* The minor ranks: the kickers that make up five cards, or the pair of a full house. Seven
     * cards offer at most two ranks too many. */
    u16v minor = hand.held ^ major;
    if (!hand.is_five) {
        minor = if_else(has_full_house, hand.twice, playable) ^ major;
        u16v major_cards = plus_one_if(has_trips & ~has_flush, 2 * major_count);
        u16v wanted = if_else(has_full_house | has_quads, all16(1), FC_HAND_CARDS - major_cards);
        u16v surplus = popcount16(minor) - wanted;
        minor = drop_lowest_if(is_nonzero(surplus), minor);
        minor = drop_lowest_if(is_greater(surplus, all16(1)), minor);
    }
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
    if (game == FC_SHORT_DECK) {
        u16v is_plain_flush = has_flush & ~has_straight;
        category = if_else(is_plain_flush, all16(FC_FULL_HOUSE), category);
        major |= is_plain_flush & STANDARD_RANKS;
    }
    return pack_values(category, major, minor);
}

FC_INLINE bool is_all_zero(u16v x) {
    const u16v zero = all16(0);
    return memcmp(&x, &zero, sizeof x) == 0;
}

/* Nonzero for a hand that has a card from outside the game's deck, or too few or too many cards. */
FC_INLINE u16v hand_faults(int game, rank_sets hand, int fewest, int most) {
    u16v deck_ranks = all16(game == FC_SHORT_DECK ? SHORT_DECK_RANKS : STANDARD_RANKS);
    u16v too_many = is_greater(hand.cards, all16(most));
    u16v too_few = is_greater(all16(fewest), hand.cards);
    return (hand.held & ~deck_ranks) | too_many | too_few;
}

/* Values hold'em or short-deck hands, each with its hole cards and board in one mask. `count` is
 * a multiple of LANES16. Returns whether every hand had a value. */
FC_INLINE bool evaluate_best_five(int game, const fc_hand *hands, size_t count, flush_rule rule,
                                  int32_t *values) {
    u16v faults = all16(0);
    u16v flushes_count = all16(rule == WITH_FLUSHES ? UINT16_MAX : 0);
    for (size_t i = 0; i < count; i += LANES16) {
        u16v suits[FC_SUITS];
        load_suits(hands + i, suits);
        rank_sets hand = rank_sets_of(suits, flushes_count);
        store_values(values + i, value_rank_sets(game, hand));
        faults |= hand_faults(game, hand, FC_HAND_CARDS, FC_MAX_HAND_CARDS);
    }
    return is_all_zero(faults);
}

/* Each game has its own copy of that loop, so that neither pays for the other's rules. */
static bool evaluate_vectors(const fc_hand *hands, size_t count, flush_rule rule, int32_t *values) {
    return evaluate_best_five(FC_HOLDEM, hands, count, rule, values);
}
static bool evaluate_short_deck(const fc_hand *hands, size_t count, flush_rule rule,
                                int32_t *values) {
    return evaluate_best_five(FC_SHORT_DECK, hands, count, rule, values);
}
