/* Omaha and lowball, whose best hand is found by trying every pick of five cards. As in values.h,
 * each lane belongs to a different hand. */

enum {
    EVERY_SUIT = (1 << FC_SUITS) - 1,
    ACE_TO_EIGHT = 0xff << FC_TWO /* as a set of ranks with the ace low */
};

/* One card of each hand, as a set of one rank and a set of one suit. Both are empty in a lane whose
 * hand has run out of cards. */
typedef struct {
    u16v rank, suit;
} lane_card;

typedef struct {
    lane_card cards[FC_MAX_HAND_CARDS];
    int count; /* of the longest hand */
} lane_cards;

/* Some cards of each hand: the ranks held at least so many times, and the suit that all share. */
typedef struct {
    u16v held, twice, thrice, four_times, suit;
} pick;

/* Moves the ace to where the two was, and every other rank up by one. */
FC_INLINE u16v with_ace_low(u16v ranks) {
    return (ranks << 1 & STANDARD_RANKS) | (ranks >> (FC_ACE - FC_TWO) & 1 << FC_TWO);
}

/* Takes the cards out of `suits` one at a time, until no lane has any. */
static void split_cards(int game, u16v suits[FC_SUITS], lane_cards *out) {
    for (out->count = 0; out->count < FC_MAX_HAND_CARDS; out->count++) {
        lane_card card = {all16(0), all16(0)};
        for (int suit = 0; suit < FC_SUITS; suit++) {
            u16v lowest = suits[suit] & -suits[suit] & ~is_nonzero(card.rank);
            suits[suit] ^= lowest;
            card.rank |= lowest;
            card.suit |= is_nonzero(lowest) & all16(1 << suit);
        }
        if (is_all_zero(card.rank))
            return;
        if (game == FC_RAZZ)
            card = (lane_card){.rank = with_ace_low(card.rank), .suit = all16(0)};
        out->cards[out->count] = card;
    }
}

FC_INLINE pick add_card(pick cards, lane_card card) {
    return (pick){
        .held = cards.held | card.rank,
        .twice = cards.twice | (cards.held & card.rank),
        .thrice = cards.thrice | (cards.twice & card.rank),
        .four_times = cards.four_times | (cards.thrice & card.rank),
        .suit = cards.suit & card.suit,
    };
}

/* FC_LOWBALL_BASE minus each value. */
FC_INLINE value_halves as_lowball(value_halves values) {
    return (value_halves){.top = values.top ^ INT16_MAX, .bottom = ~values.bottom};
}

/* The best found so far in each lane. */
typedef struct {
    value_halves value;
    u16v low_ranks; /* with the ace low; STANDARD_RANKS until there is an eight-or-better low */
} best_picks;

/* Keeps the five cards where they are better than the best, in the lanes that have all five. */
FC_INLINE void try_pick(int game, pick five, u16v is_whole, best_picks *best) {
    rank_sets hand = {.held = five.held,
                      .twice = five.twice,
                      .thrice = five.thrice,
                      .four_times = five.four_times,
                      .flush = five.held & is_nonzero(five.suit),
                      .is_five = true};
    value_halves value = value_rank_sets(game, hand);
    if (game == FC_RAZZ || game == FC_DEUCE_TO_SEVEN)
        value = as_lowball(value);

    /* Subtract the value from the best, with a borrow between the halves, and look at the sign. */
    u16v ours = value.bottom, theirs = best->value.bottom;
    u16v borrows = spread_sign16(if_else(ours ^ theirs, ours, theirs - ours));
    u16v is_better = is_whole & spread_sign16(minus_one_if(borrows, best->value.top - value.top));
    best->value.top = if_else(is_better, value.top, best->value.top);
    best->value.bottom = if_else(is_better, value.bottom, best->value.bottom);

    if (game == FC_OMAHA_HI_LO) {
        u16v ranks = with_ace_low(five.held);
        u16v is_low = is_whole & ~is_nonzero(five.twice | (ranks & ~all16(ACE_TO_EIGHT)));
        u16v is_lower = is_low & is_greater(best->low_ranks, ranks);
        best->low_ranks = if_else(is_lower, ranks, best->low_ranks);
    }
}

/* Tries two cards with every three of `others`, from its card `first` on. */
FC_INLINE void try_threes(int game, pick two, u16v has_two, const lane_cards *others, int first,
                          best_picks *best) {
    for (int i = first; i < others->count; i++) {
        pick three = add_card(two, others->cards[i]);
        for (int j = i + 1; j < others->count; j++) {
            pick four = add_card(three, others->cards[j]);
            for (int k = j + 1; k < others->count; k++) {
                lane_card last = others->cards[k];
                try_pick(game, add_card(four, last), has_two & is_nonzero(last.rank), best);
            }
        }
    }
}

/* Tries every two of `hand` with every three of `board`. In lowball there is no board, and the
 * three are taken from the cards of `hand` that follow the two. */
FC_INLINE best_picks try_every_pick(int game, const lane_cards *hand, const lane_cards *board) {
    best_picks best = {.low_ranks = all16(STANDARD_RANKS)};
    const pick no_cards = {.suit = all16(EVERY_SUIT)};
    for (int i = 0; i < hand->count; i++)
        for (int j = i + 1; j < hand->count; j++) {
            pick two = add_card(add_card(no_cards, hand->cards[i]), hand->cards[j]);
            u16v has_two = is_nonzero(hand->cards[j].rank);
            try_threes(game, two, has_two, board ? board : hand, board ? 0 : j + 1, &best);
        }
    return best;
}

/* Reads a vector of hands card by card, and returns their hand_faults. */
static u16v read_lane_cards(int game, const fc_hand *hands, int fewest, int most, lane_cards *out) {
    u16v suits[FC_SUITS];
    load_suits(hands, suits);
    u16v faults = hand_faults(game, rank_sets_of(suits, all16(0)), fewest, most);
    split_cards(game, suits, out);
    return faults;
}

/* Values one vector of Omaha hands, and their lows unless `lows` is NULL. Returns whether each had
 * four to six standard hole cards, and three to five on the board. */
static bool evaluate_omaha(const fc_hand *holes, const fc_hand *boards, int32_t *values,
                           int32_t *lows) {
    lane_cards hole, board;
    u16v faults = read_lane_cards(FC_OMAHA, holes, FC_MIN_OMAHA_CARDS, FC_MAX_HOLE_CARDS, &hole) |
                  read_lane_cards(FC_OMAHA, boards, FC_FLOP_CARDS, FC_BOARD_CARDS, &board);
    best_picks best = lows ? try_every_pick(FC_OMAHA_HI_LO, &hole, &board)
                           : try_every_pick(FC_OMAHA, &hole, &board);
    store_values(values, best.value);
    if (lows) {
        u16v has_low = is_greater(all16(STANDARD_RANKS), best.low_ranks);
        value_halves low = as_lowball(pack_values(all16(FC_HIGH_CARD), all16(0), best.low_ranks));
        store_halves(lows, low.top & has_low, low.bottom & has_low);
    }
    return is_all_zero(faults);
}

/* Values one vector of lowball hands. Returns whether each was five to seven standard cards. */
static bool evaluate_lowball(int game, const fc_hand *hands, int32_t *values) {
    lane_cards hand;
    u16v faults = read_lane_cards(game, hands, FC_HAND_CARDS, FC_MAX_HAND_CARDS, &hand);
    store_values(values, try_every_pick(game, &hand, NULL).value);
    return is_all_zero(faults);
}
