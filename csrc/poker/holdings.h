/* What two hole cards make with a board. As in values.h, each lane belongs to a different hand.
 * docs/api/poker-holdings.md defines the classes. */

FC_INLINE u16v is_equal(u16v a, u16v b) { return ~(is_greater(a, b) | is_greater(b, a)); }
/* is_nonzero for any bits. That one takes the top bit for a sign. */
FC_INLINE u16v has_any_bit(u16v x) { return is_nonzero(popcount16(x)); }
FC_INLINE u16v flag_if(u16v condition, int flag) { return condition & all16(flag); }

/* The class of a pair of the rank `paired`, by the number of the board's ranks above it. */
FC_INLINE u16v class_of_pair(u16v paired, u16v is_pocket, u16v board_ranks) {
    u16v above = popcount16(board_ranks & ~(paired | (paired - 1)));
    u16v top = if_else(is_pocket, all16(FC_HAS_OVERPAIR), all16(FC_HAS_TOP_PAIR));
    u16v second = if_else(is_pocket, all16(FC_HAS_POCKET_PAIR), all16(FC_HAS_SECOND_PAIR));
    return if_else(is_nonzero(above & ~1), all16(FC_HAS_WEAK_PAIR),
                   if_else(is_nonzero(above), second, top));
}

/* The made hand. `value` is that of all the cards. */
FC_INLINE u16v class_made(rank_sets hole, rank_sets board, value_halves value) {
    u16v category = category_of(value), is_pocket = is_nonzero(hole.twice);
    u16v own = major_of(value) & hole.held; /* the hole ranks that play in a pair, or better */

    /* Each later line outranks those before it. */
    u16v has_ace = is_nonzero(hole.held & ~board.held & 1 << FC_ACE);
    u16v made = if_else(has_ace, all16(FC_HAS_ACE_HIGH), all16(FC_HAS_NO_MADE_HAND));
    u16v of_ranks = class_of_pair(own, is_pocket, board.held);
    u16v three = if_else(is_pocket, all16(FC_HAS_SET), all16(FC_HAS_TRIPS));
    u16v has_quads = is_equal(category, all16(FC_FOUR_OF_A_KIND));
    of_ranks = if_else(has_several(own), all16(FC_HAS_TWO_PAIR), of_ranks);
    of_ranks = if_else(is_equal(category, all16(FC_THREE_OF_A_KIND)), three, of_ranks);
    of_ranks = if_else(has_quads, all16(FC_HAS_QUADS), of_ranks);
    made = if_else(is_nonzero(own), of_ranks, made);

    /* The other hands take five cards, and count if they beat the board's own five. */
    u16v of_five = flag_if(is_equal(category, all16(FC_STRAIGHT)), FC_HAS_STRAIGHT) |
                   flag_if(is_equal(category, all16(FC_FLUSH)), FC_HAS_FLUSH) |
                   flag_if(is_equal(category, all16(FC_FULL_HOUSE)), FC_HAS_FULL_HOUSE) |
                   flag_if(is_equal(category, all16(FC_STRAIGHT_FLUSH)), FC_HAS_STRAIGHT_FLUSH);
    value_halves on_board = value_rank_sets(FC_HOLDEM, board);
    u16v beats_board = has_any_bit((value.top ^ on_board.top) | (value.bottom ^ on_board.bottom));
    return if_else(is_nonzero(of_five), if_else(beats_board, of_five, all16(FC_HAS_NO_MADE_HAND)),
                   made);
}

/* The ranks that would complete a straight with `above` higher cards in it. The ace is low too. */
FC_INLINE u16v completing_ranks(u16v ranks, int above) {
    ranks |= ranks >> (FC_ACE - LOW_ACE) & 1 << LOW_ACE;
    u16v completing = all16(STANDARD_RANKS | 1 << LOW_ACE);
    for (int step = 1; step <= above; step++)
        completing &= ranks >> step;
    for (int step = 1; step < FC_HAND_CARDS - above; step++)
        completing &= ranks << step;
    return completing;
}

/* A rank counts unless it gives the board alone a straight that is as high. */
FC_INLINE u16v straight_draw(u16v ranks, u16v board_ranks) {
    u16v outs = all16(0), for_board = all16(0);
    FC_UNROLL
    for (int above = FC_HAND_CARDS - 1; above >= 0; above--) {
        for_board |= completing_ranks(board_ranks, above);
        outs |= completing_ranks(ranks, above) & ~for_board;
    }
    return if_else(has_several(outs), all16(FC_HAS_OPEN_ENDED),
                   flag_if(is_nonzero(outs), FC_HAS_GUTSHOT));
}

FC_INLINE u16v flush_draw(const u16v hole[FC_SUITS], const u16v all[FC_SUITS], u16v is_flop) {
    u16v draws = all16(0);
    for (int suit = 0; suit < FC_SUITS; suit++) {
        u16v missing = FC_HAND_CARDS - popcount16(all[suit]);
        u16v is_backdoor = is_flop & has_several(hole[suit]) & is_equal(missing, all16(2));
        draws |= flag_if(is_nonzero(hole[suit]) & is_equal(missing, all16(1)), FC_HAS_FLUSH_DRAW);
        draws |= flag_if(is_backdoor, FC_HAS_BACKDOOR_FLUSH_DRAW);
    }
    return draws;
}

/* Classifies one vector of hands. */
static void classify(const fc_hand *holes, const fc_hand *boards, int32_t *out) {
    u16v in_hole[FC_SUITS], on_board[FC_SUITS], in_all[FC_SUITS], faults = all16(0);
    load_suits(holes, in_hole);
    load_suits(boards, on_board);
    for (int suit = 0; suit < FC_SUITS; suit++) {
        in_all[suit] = in_hole[suit] | on_board[suit];
        faults |= in_hole[suit] & on_board[suit];
    }
    const u16v always = all16(UINT16_MAX);
    rank_sets hole = rank_sets_of(in_hole, always), board = rank_sets_of(on_board, always);
    rank_sets all = rank_sets_of(in_all, always);
    faults |= hand_faults(FC_HOLDEM, hole, FC_HOLE_CARDS, FC_HOLE_CARDS) |
              hand_faults(FC_HOLDEM, board, FC_FLOP_CARDS, FC_BOARD_CARDS);

    value_halves value = value_rank_sets(FC_HOLDEM, all);
    u16v made = class_made(hole, board, value);
    u16v is_below_straight = is_greater(all16(FC_STRAIGHT), category_of(value));
    u16v lower_hole_rank = hole.held & -hole.held;
    u16v has_overcards = has_several(hole.held) & is_greater(lower_hole_rank, board.held);
    u16v draws = is_below_straight &
                 (straight_draw(all.held, board.held) | flag_if(has_overcards, FC_HAS_OVERCARDS));
    draws |= flush_draw(in_hole, in_all, is_equal(board.cards, all16(FC_FLOP_CARDS)));
    draws &= is_greater(all16(FC_BOARD_CARDS), board.cards);

    u16v is_valid = ~has_any_bit(faults);
    store_halves(out, made & is_valid, draws & is_valid);
}

void KERNEL(fc_poker_holdings)(const fc_hand *holes, const fc_hand *boards, size_t count,
                               int32_t *out) {
    fc_record_kernel(BACKEND_NAME);
    size_t left_over = count % LANES16, in_vectors = count - left_over;
    for (size_t i = 0; i < in_vectors; i += LANES16)
        classify(holes + i, boards + i, out + i);
    if (left_over) {
        fc_hand last_holes[LANES16] = {0}, last_boards[LANES16] = {0};
        int32_t last[LANES16];
        memcpy(last_holes, holes + in_vectors, left_over * sizeof *holes);
        memcpy(last_boards, boards + in_vectors, left_over * sizeof *boards);
        classify(last_holes, last_boards, last);
        memcpy(out + in_vectors, last, left_over * sizeof *out);
    }
}
