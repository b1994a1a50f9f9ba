/* The walk of a dealer's plan. */

enum { ATTEMPTS_BEFORE_PAUSE = 1 << 16 };

FC_INLINE uint32_t fair_word(words *w, uint32_t bound) {
    uint32_t word;
    do
        word = next_word(w);
    while (!fc_is_fair(word, bound));
    return word;
}

FC_INLINE uint32_t below(words *w, uint32_t bound) {
    uint32_t word = fair_word(w, bound);
    return fc_roll(&word, bound);
}

FC_INLINE uint64_t add_places(words *w, uint64_t places, uint32_t sides, uint32_t dice) {
    uint32_t word = fair_word(w, fc_product(sides + dice - 1, dice));
    for (uint32_t i = 0; i < dice; i++) {
        uint32_t die = fc_roll(&word, sides + i);
        places = ADD_PLACE(places, die, sides + i);
    }
    return places;
}

/* Chooses `count` of `size` places; where it is quicker, by choosing the others. */
FC_INLINE uint64_t choose_places(words *w, uint32_t size, uint32_t count) {
    bool others = 2 * count > size;
    uint32_t dice = others ? size - count : count;
    uint64_t places = 0;
    for (; dice >= 4; dice -= 4)
        places = add_places(w, places, size - dice + 1, 4);
    if (dice)
        places = add_places(w, places, size - dice + 1, dice);
    return others ? ~places : places;
}

FC_INLINE bool passes(const fc_check *check, fc_hand hand) {
    uint32_t points = 0, shape = 0;
    for (int rank = 11; rank <= 14; rank++)
        points += (uint32_t)((rank - 10) * popcount(hand & FC_EACH_SUIT << rank));
    for (int suit = 0; suit < 4; suit++)
        shape |= (uint32_t)popcount(fc_hand_suit(hand, suit)) << 4 * suit;
    return !(hand & check->lacks) & (points >= check->least_points) &
           (points <= check->most_points) & check->shapes[shape / 8] >> shape % 8;
}

typedef enum { FITS, FAILS, TOO_CLOSE } verdict;

FC_INLINE verdict attempt(const fc_plan *plan, words *w, fc_hand hands[FC_MAX_SEATS]) {
    memcpy(hands, plan->known, FC_MAX_SEATS * sizeof *hands);
    fc_hand left = ~(fc_hand)0;
    for (const fc_branch *branch = plan->columns->branches;;) {
        const fc_move *move = plan->moves + branch->move;
        do {
            uint64_t places = move->ways ? plan->subsets[move->first_way + below(w, move->ways)]
                                         : choose_places(w, move->size, move->count);
            fc_hand taken = (move->all & left) | deposit(places, move->pool & left);
            left ^= taken;
            hands[move->seat] |= taken;
            if (move->checked && !passes(plan->checks + move->seat, hands[move->seat]))
                return FAILS;
        } while (!move++->last);
        if (branch->columns == 0)
            return FITS;
        const fc_column *column = plan->columns + branch->fork + below(w, branch->columns);
        uint32_t fraction = next_word(w);
        if (FC_UNLIKELY(fraction == column->threshold))
            return TOO_CLOSE;
        branch = column->branches + (fraction > column->threshold);
    }
}

enum fc_outcome KERNEL(fc_dealer_rows)(const fc_plan *plan, const fc_rng *rng,
                                       fc_progress *progress, size_t stop, fc_hand *out) {
    fc_record_kernel(BACKEND_NAME);
    uint32_t first_blocks[BUFFERED], buffer[BUFFERED];
    fc_hand hands[FC_MAX_SEATS];
    uint32_t patience = ATTEMPTS_BEFORE_PAUSE;
    for (size_t lane = 0; progress->row < stop; lane = (lane + 1) % LANES32) {
        uint64_t row = rng->row + progress->row, attempts = progress->attempts;
        if (lane == 0)
            make_blocks(rng, row, true, 0, first_blocks);
        words w = attempts ? words_after(rng, row, progress->words, buffer)
                           : words_from(rng, row, first_blocks + lane, buffer);
        verdict result;
        do {
            if (attempts == plan->budget)
                return FC_OVER_BUDGET;
            if (patience-- == 0) {
                *progress = (fc_progress){progress->row, attempts, words_used(&w)};
                return FC_PAUSED;
            }
            attempts++;
        } while ((result = attempt(plan, &w, hands)) == FAILS);
        if (result == TOO_CLOSE)
            return FC_TOO_CLOSE;
        for (int seat = 0; seat < plan->seats; seat++)
            out[progress->row * plan->seats + seat] = hands[seat];
        *progress = (fc_progress){progress->row + 1, 0, 0};
    }
    return FC_DEALT;
}
