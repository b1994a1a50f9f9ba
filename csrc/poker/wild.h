/* Values of hands with wild cards, or with fewer than five cards, on the lanes of values.h. A card
 * that is not wild is called natural. */

enum { FIVE_HIGH = 5, NINE_HIGH = 9 }; /* the lowest straights, with a full and a short deck */

FC_INLINE u16v is_at_least(u16v count, int least) { return is_greater(count, all16(least - 1)); }

/* The highest of the ranks, as a set. */
FC_INLINE u16v highest_rank(u16v ranks) {
    ranks |= ranks >> 1;
    ranks |= ranks >> 2;
    ranks |= ranks >> 4;
    ranks |= ranks >> 8;
    return ranks ^ ranks >> 1;
}

/* The highest `wanted` of the ranks. Seven cards offer at most two too many. */
FC_INLINE u16v highest_ranks(u16v ranks, u16v wanted) {
    u16v count = popcount16(ranks);
    ranks = drop_lowest_if(is_greater(count, wanted), ranks);
    return drop_lowest_if(is_greater(count, wanted + 1), ranks);
}

/* The top rank of every straight that the wild cards can complete. It uses three of them at most,
 * since four make five of a kind with any other card. */
FC_INLINE u16v wild_straight_tops(int game, u16v ranks, u16v wilds) {
    int low_ace = game == FC_SHORT_DECK ? SHORT_DECK_LOW_ACE : LOW_ACE;
    int lowest_top = game == FC_SHORT_DECK ? NINE_HIGH : FIVE_HIGH;
    ranks |= ranks >> (FC_ACE - low_ace) & all16(1 << low_ace);
    /* For all the tops at once, add up in binary how many of the five ranks are held. */
    u16v a = ranks, b = ranks << 1, c = ranks << 2, d = ranks << 3, e = ranks << 4;
    u16v odd = a ^ b ^ c, carry = (a & b) | (c & (a ^ b));
    u16v ones = odd ^ d ^ e, next_carry = (d & e) | (odd & (d ^ e));
    u16v twos = carry ^ next_carry, fours = carry & next_carry;
    u16v tops = (fours & (ones | is_at_least(wilds, 1))) |
                (twos & ((ones & is_at_least(wilds, 2)) | is_at_least(wilds, 3)));
    return tops & all16(STANDARD_RANKS >> lowest_top << lowest_top);
}

/* A value before it is packed. */
typedef struct {
    u16v category, major, minor;
} made_hand;

FC_INLINE void replace_if(u16v condition, made_hand *hand, int category, u16v major, u16v minor) {
    hand->category = if_else(condition, all16(category), hand->category);
    hand->major = if_else(condition, major, hand->major);
    hand->minor = if_else(condition, minor, hand->minor);
}

/* The best hand without straights and flushes. All the wild cards join the largest group. */
FC_INLINE made_hand best_of_a_kind(rank_sets naturals, u16v wilds) {
    u16v group = if_else(is_nonzero(naturals.held), naturals.held, all16(1 << FC_ACE));
    u16v size = plus_one_if(is_nonzero(naturals.held), wilds);
    const u16v repeated[] = {naturals.twice, naturals.thrice, naturals.four_times};
    for (int i = 0; i < 3; i++) {
        /* Once there are five of a kind, only the rank matters. */
        u16v is_better = is_nonzero(repeated[i]) & is_greater(all16(FC_HAND_CARDS), size);
        group = if_else(is_better, repeated[i], group);
        size = plus_one_if(is_better, size);
    }
    u16v two = is_at_least(size, 2), three = is_at_least(size, 3), four = is_at_least(size, 4);
    u16v first =
        if_else(is_at_least(wilds, FC_HAND_CARDS), all16(1 << FC_ACE), highest_rank(group));
    u16v second = highest_rank(naturals.twice & ~first) & ~four;
    u16v has_second = is_nonzero(second);
    u16v major = (first | second) & two;
    /* A condition is all ones where it holds, so `&` with one keeps a count only there. */
    u16v kickers = FC_HAND_CARDS - (size & two) - (has_second & 2);

    made_hand hand = {plus_one_if(has_second, two & FC_PAIR), major,
                      highest_ranks((naturals.held | first) & ~major, kickers)};
    replace_if(three, &hand, FC_THREE_OF_A_KIND, first, hand.minor);
    replace_if(three & has_second, &hand, FC_FULL_HOUSE, first, second);
    replace_if(four, &hand, FC_FOUR_OF_A_KIND, first, hand.minor);
    replace_if(is_at_least(size, FC_HAND_CARDS), &hand, FC_FIVE_OF_A_KIND, first, all16(0));
    return hand;
}

FC_INLINE u16v is_below(made_hand hand, int category) {
    return is_greater(all16(category), hand.category);
}

/* `suits` and `naturals` both describe the natural cards, and `wilds` counts the others. */
FC_INLINE value_halves value_with_wilds(int game, const u16v suits[FC_SUITS], rank_sets naturals,
                                        u16v wilds) {
    u16v none = all16(0), flush = none, suited_tops = none;
    for (int suit = 0; suit < FC_SUITS; suit++) {
        flush |= suits[suit] & is_at_least(popcount16(suits[suit]) + wilds, FC_HAND_CARDS);
        suited_tops |= wild_straight_tops(game, suits[suit], wilds);
    }
    /* Three wild cards make four of a kind, so a flush that counts has one suit to choose from and
     * two wild cards at most. They take the highest ranks that it lacks. */
    u16v has_flush = is_nonzero(flush);
    for (int used = 1; used <= 2; used++)
        flush |= highest_rank(~flush & STANDARD_RANKS) & is_at_least(wilds, used);
    flush = highest_ranks(flush, all16(FC_HAND_CARDS));

    made_hand hand = best_of_a_kind(naturals, wilds);
    u16v top = highest_rank(wild_straight_tops(game, naturals.held, wilds));
    replace_if(is_nonzero(top) & is_below(hand, FC_STRAIGHT), &hand, FC_STRAIGHT, none, top);
    if (game == FC_SHORT_DECK) /* There a flush is stored as the best of full houses. */
        replace_if(has_flush & is_below(hand, FC_FOUR_OF_A_KIND), &hand, FC_FULL_HOUSE,
                   all16(STANDARD_RANKS), flush);
    else
        replace_if(has_flush & is_below(hand, FC_FLUSH), &hand, FC_FLUSH, none, flush);
    replace_if(is_nonzero(suited_tops) & is_below(hand, FC_STRAIGHT_FLUSH), &hand,
               FC_STRAIGHT_FLUSH, none, highest_rank(suited_tops));
    return pack_values(hand.category, hand.major, hand.minor);
}

/* Values hands that have their hole cards and board in one mask. `count` is a multiple of LANES16.
 * Returns whether every hand had a value. The loop is plain, so that compilers can vectorise it. */
FC_INLINE bool evaluate_wild(int game, const fc_hand *hands, size_t count, fc_hand wild, int fewest,
                             int32_t *values) {
    u16v faults = all16(0);
    for (size_t i = 0; i < count; i += LANES16) {
        u16v suits[FC_SUITS], wilds = all16(0);
        load_suits(hands + i, suits);
        for (int suit = 0; suit < FC_SUITS; suit++) {
            u16v wild_ranks = suits[suit] & all16((uint16_t)(wild >> 16 * suit));
            wilds += popcount16(wild_ranks);
            suits[suit] ^= wild_ranks;
        }
        rank_sets hand = rank_sets_of(suits, all16(0));
        store_values(values + i, value_with_wilds(game, suits, hand, wilds));
        hand.cards += wilds;
        faults |= hand_faults(game, hand, fewest, FC_MAX_HAND_CARDS);
    }
    return is_all_zero(faults);
}

bool KERNEL(fc_poker_wild_values)(int game, const fc_hand *holes, const fc_hand *boards,
                                  size_t count, fc_hand wild, int fewest, int32_t *values) {
    enum { BATCH = 128 }; /* a multiple of LANES16 */
    fc_record_kernel(BACKEND_NAME);
    bool all_valid = true;
    fc_hand given_twice = 0;
    for (size_t start = 0; start < count; start += BATCH) {
        size_t used = count - start < BATCH ? count - start : BATCH, padded = used;
        fc_hand joined[BATCH];
        int32_t found[BATCH];
        memcpy(joined, holes + start, used * sizeof *joined);
        for (size_t i = 0; boards && i < used; i++) {
            given_twice |= joined[i] & boards[start + i];
            joined[i] |= boards[start + i];
        }
        while (padded % LANES16) /* Spare lanes repeat a hand, so they add no fault of their own. */
            joined[padded++] = joined[0];
        all_valid &= game == FC_SHORT_DECK
                         ? evaluate_wild(FC_SHORT_DECK, joined, padded, wild, fewest, found)
                         : evaluate_wild(FC_HOLDEM, joined, padded, wild, fewest, found);
        memcpy(values + start, found, used * sizeof *values);
    }
    return all_valid && !given_twice;
}
