/* The evaluator of each game, behind one call: evaluate_game. */

/* Values hands that have their hole cards and board in one mask, in any game but Omaha. `count` is
 * a multiple of LANES16. Returns whether every hand had a value. */
FC_INLINE bool evaluate_joined(int game, const fc_hand *hands, size_t count, int32_t *values) {
    if (game == FC_HOLDEM)
        return evaluate_vectors(hands, count, WITH_FLUSHES, values);
    if (game == FC_SHORT_DECK)
        return evaluate_short_deck(hands, count, WITH_FLUSHES, values);
    bool all_valid = true;
    for (size_t i = 0; i < count; i += LANES16)
        all_valid &= evaluate_lowball(game, hands + i, values + i);
    return all_valid;
}

/* Writes to values[i] the value of holes[i] on boards[i]. In Omaha hi-lo it also writes to lows[i]
 * the low, or FC_NO_LOW, unless `lows` is NULL. The greater value wins, and so does the greater
 * low.
 *
 * `count` is a multiple of LANES16. Any masks are safe, so spare lanes may be left empty. Returns
 * whether the game allows every hand, which a kernel that dealt the cards itself can ignore. */
static bool evaluate_game(int game, const fc_hand *holes, const fc_hand *boards, size_t count,
                          int32_t *values, int32_t *lows) {
    bool all_valid = true, wants_lows = game == FC_OMAHA_HI_LO && lows;
    fc_hand given_twice = 0;
    for (size_t i = 0; i < count; i += LANES16) {
        fc_hand joined[LANES16];
        for (size_t lane = 0; lane < LANES16; lane++) {
            joined[lane] = holes[i + lane] | boards[i + lane];
            given_twice |= holes[i + lane] & boards[i + lane];
        }
        if (is_omaha(game))
            all_valid &=
                evaluate_omaha(holes + i, boards + i, values + i, wants_lows ? lows + i : NULL);
        else
            all_valid &= evaluate_joined(game, joined, LANES16, values + i);
    }
    return all_valid && !given_twice;
}

/* As evaluate_game, but `boards` may be NULL. */
FC_INLINE bool evaluate_with_any_boards(int game, const fc_hand *holes, const fc_hand *boards,
                                        size_t count, int32_t *values, int32_t *lows) {
    if (boards)
        return evaluate_game(game, holes, boards, count, values, lows);
    if (is_omaha(game))
        return count == 0;
    return evaluate_joined(game, holes, count, values);
}

bool KERNEL(fc_poker_values)(int game, const fc_hand *holes, const fc_hand *boards, size_t count,
                             int32_t *values, int32_t *lows) {
    fc_record_kernel(BACKEND_NAME);
    size_t left_over = count % LANES16;
    size_t in_vectors = count - left_over;
    bool all_valid = evaluate_with_any_boards(game, holes, boards, in_vectors, values, lows);
    if (left_over) {
        /* Spare lanes repeat one of the hands, so they add no fault of their own. */
        fc_hand last_holes[LANES16], last_boards[LANES16];
        int32_t last_values[LANES16], last_lows[LANES16];
        for (size_t i = 0; i < LANES16; i++) {
            size_t from = in_vectors + (i < left_over ? i : 0);
            last_holes[i] = holes[from];
            last_boards[i] = boards ? boards[from] : 0;
        }
        all_valid &= evaluate_game(game, last_holes, last_boards, LANES16, last_values, last_lows);
        memcpy(values + in_vectors, last_values, left_over * sizeof *values);
        if (game == FC_OMAHA_HI_LO && lows)
            memcpy(lows + in_vectors, last_lows, left_over * sizeof *lows);
    }
    return all_valid;
}
