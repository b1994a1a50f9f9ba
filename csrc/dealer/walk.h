/* The walk of a dealer's plan. It spends words just as the twin's dealer.py does. */

/* A call returns after this many attempts, so that Ctrl-C is answered. No deal depends on it. */
enum { ATTEMPTS_BEFORE_PAUSE = 1 << 16 };

typedef enum { FITS, FAILS, TOO_CLOSE } verdict;

FC_INLINE bool passes(const fc_check *check, fc_hand hand) {
    int32_t score = 0;
    for (int32_t i = 0; i < check->weight_count; i++)
        score += check->weights[i].weight * popcount(hand & check->weights[i].cards);
    uint32_t shape = 0;
    for (int suit = 0; suit < 4; suit++)
        shape |= (uint32_t)popcount(fc_hand_suit(hand, suit)) << (FC_BITS_PER_LENGTH * suit);

    /* These are joined by & and not &&, since a branch on each would often be mispredicted. */
    bool lacks_fit = (hand & check->lacks) == 0;
    bool score_fits = (score >= check->least_score) & (score <= check->most_score);
    bool shape_fits = (check->shapes[shape / 8] >> (shape % 8)) & 1;
    return lacks_fit & score_fits & shape_fits;
}

/* The cards that a move gives its seat. */
FC_INLINE fc_hand cards_of_move(const fc_plan *plan, const fc_move *move, words *w,
                                fc_hand undealt) {
    uint64_t places;
    if (move->subsets > 0)
        places = plan->subsets[move->first_subset + below(w, move->subsets)];
    else
        places = choose_places(w, move->left, move->taken);
    return (move->whole_pools & undealt) | deposit(places, move->pool & undealt);
}

/* Walks the plan once, from its start until it ends or a check fails. */
FC_INLINE verdict attempt(const fc_plan *plan, words *w, fc_hand hands[FC_MAX_SEATS]) {
    memcpy(hands, plan->known, FC_MAX_SEATS * sizeof *hands);
    fc_hand undealt = ~(fc_hand)0;
    const fc_branch *branch = &plan->columns[0].branches[0];
    for (;;) {
        for (const fc_move *move = &plan->moves[branch->first_move];; move++) {
            fc_hand cards = cards_of_move(plan, move, w, undealt);
            undealt ^= cards;
            hands[move->seat] |= cards;
            if (move->checked && !passes(&plan->checks[move->seat], hands[move->seat]))
                return FAILS;
            if (move->last)
                break;
        }
        if (branch->columns == 0)
            return FITS;
        const fc_column *column = &plan->columns[branch->first_column] + below(w, branch->columns);
        uint32_t fraction = next_word(w);
        if (FC_UNLIKELY(fraction == column->threshold))
            return TOO_CLOSE;
        branch = &column->branches[fraction > column->threshold];
    }
}

enum fc_outcome KERNEL(fc_dealer_rows)(const fc_plan *plan, const fc_rng *rng,
                                       fc_progress *progress, size_t stop, fc_hand *out) {
    fc_record_kernel(BACKEND_NAME);
    /* `first_blocks` has the first block of each of LANES32 rows, and `lane` picks this row's. */
    uint32_t first_blocks[BUFFERED], buffer[BUFFERED];
    fc_hand hands[FC_MAX_SEATS];
    uint32_t attempts_until_pause = ATTEMPTS_BEFORE_PAUSE;
    for (size_t lane = 0; progress->row < stop; lane = (lane + 1) % LANES32) {
        uint64_t row = rng->row + progress->row, attempts = progress->attempts;
        if (lane == 0)
            make_blocks(rng, row, /* across_rows */ true, /* block */ 0, first_blocks);
        bool resuming = attempts > 0;
        words w = resuming ? words_after(rng, row, progress->words, buffer)
                           : words_from(rng, row, first_blocks + lane, buffer);
        verdict result;
        do {
            if (attempts == plan->budget)
                return FC_OVER_BUDGET;
            if (attempts_until_pause == 0) {
                progress->attempts = attempts;
                progress->words = words_used(&w);
                return FC_PAUSED;
            }
            attempts_until_pause--;
            attempts++;
            result = attempt(plan, &w, hands);
        } while (result == FAILS);
        if (result == TOO_CLOSE)
            return FC_TOO_CLOSE;
        for (int seat = 0; seat < plan->seats; seat++)
            out[progress->row * plan->seats + seat] = hands[seat];
        *progress = (fc_progress){.row = progress->row + 1};
    }
    return FC_DEALT;
}
