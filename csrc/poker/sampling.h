/* Sampled showdowns, from the random words of one row.
 *
 * Each stage runs over a whole batch of trials, so that the compiler can use vectors. The order in
 * which the stages take words is frozen, since it decides what a seed gives:
 *   1. hole cards for each player whose range has several hands, for a full batch of attempts;
 *   2. the rest of the board, for the attempts in which no cards clash;
 *   3. hole cards for each random player, for the same attempts. */

/* Takes the next `count` words that are fair for a draw below `bound` (see dice.h). An unfair word
 * is written to `out` too, but the next word overwrites it. */
FC_INLINE void take_fair_words(words *source, uint32_t bound, int count, uint32_t *restrict out) {
    enum { BLOCK_WORDS = 16 };
    uint32_t least_fair = (uint32_t)(FC_WORD_VALUES % bound);
    int taken = 0;
    while (taken < count) {
        bool at_buffered_block = source->at % BLOCK_WORDS == 0 && source->at < BUFFERED;
        if (at_buffered_block && count - taken >= BLOCK_WORDS) {
            /* The same words as from next_word(), without its test before each. */
            const uint32_t *block = source->buffer + source->at / BLOCK_WORDS;
            for (int k = 0; k < BLOCK_WORDS; k++) {
                uint32_t word = block[k * LANES32];
                out[taken] = word;
                taken += word * bound >= least_fair;
            }
            source->at += BLOCK_WORDS;
        } else {
            uint32_t word = next_word(source);
            out[taken] = word;
            taken += word * bound >= least_fair;
        }
    }
}

/* The same for a full batch and a small bound, which makes unfair words rare: it copies the words
 * without a test, and then checks them all at once. */
FC_INLINE void take_mostly_fair_words(words *source, uint32_t bound, uint32_t *restrict out) {
    uint32_t least_fair = (uint32_t)(FC_WORD_VALUES % bound), unfair = 0;
    take_fair_words(source, 1, FC_TRIALS_PER_BATCH, out); /* Every word is fair for 1. */
    for (int i = 0; i < FC_TRIALS_PER_BATCH; i++)
        unfair += out[i] * bound < least_fair;
    if (!unfair)
        return;
    int kept = 0;
    for (int i = 0; i < FC_TRIALS_PER_BATCH; i++)
        if (out[i] * bound >= least_fair)
            out[kept++] = out[i];
    take_fair_words(source, bound, FC_TRIALS_PER_BATCH - kept, out + kept);
}

/* Draws a batch of hands by their weights. Each draw takes two words, the low half first. */
static void draw_by_weight(words *source, const fc_player *player, fc_hand *restrict hands) {
    const uint64_t *bounds = player->bounds;
    uint64_t draws[FC_TRIALS_PER_BATCH];
    for (int taken = 0; taken < FC_TRIALS_PER_BATCH;) {
        uint64_t low = next_word(source);
        uint64_t high = next_word(source);
        draws[taken] = high << 32 | low;
        taken += draws[taken] < bounds[player->range_size - 1];
    }

    /* A binary search for each draw. They go in step, so that none waits for its own loads. */
    uint32_t first[FC_TRIALS_PER_BATCH] = {0};
    for (uint32_t candidates = player->range_size; candidates > 1; candidates -= candidates / 2) {
        uint32_t half = candidates / 2;
        for (int i = 0; i < FC_TRIALS_PER_BATCH; i++)
            first[i] += half * (bounds[first[i] + half - 1] <= draws[i]);
    }
    for (int i = 0; i < FC_TRIALS_PER_BATCH; i++)
        hands[i] = player->range[first[i]];
}

/* Whether the player's cards come from a draw among several hands. */
FC_INLINE bool has_range(const fc_player *player) {
    return !player->is_random && player->range_size > 1;
}

/* Gives such a player hole cards for each attempt of a batch. */
FC_INLINE void draw_from_range(words *source, const fc_player *player, fc_hand *restrict hands) {
    if (player->bounds) {
        draw_by_weight(source, player, hands);
        return;
    }
    const fc_hand *range = player->range;
    uint32_t size = player->range_size;
    uint32_t draws[FC_TRIALS_PER_BATCH];
    take_mostly_fair_words(source, size, draws);
    for (int i = 0; i < FC_TRIALS_PER_BATCH; i++)
        hands[i] = range[fc_roll(draws + i, size)];
}

/* Makes a batch of attempts to deal from the ranges, and returns how many were legal. Those move to
 * the front of the batch, and `pools` gets the cards that each leaves. An attempt with a clash is
 * dropped whole, which keeps all legal deals equally likely. */
FC_INLINE int deal_from_ranges(words *source, const fc_table *table, const fc_player *players,
                               fc_showdown_batch *batch, fc_hand pools[FC_TRIALS_PER_BATCH]) {
    fc_hand unknown = table->deck, any_clash = 0;
    int cards_left = popcount(table->deck);
    for (int player = 0; player < table->players; player++) {
        if (players[player].is_random)
            continue;
        cards_left -= table->hole_cards;
        if (!has_range(&players[player])) {
            any_clash |= players[player].range[0] & ~unknown;
            unknown &= ~players[player].range[0];
        }
    }
    for (int i = 0; i < FC_TRIALS_PER_BATCH; i++)
        pools[i] = unknown;
    for (int player = 0; player < table->players; player++) {
        if (!has_range(&players[player]))
            continue;
        fc_hand *hands = batch->hands[player];
        draw_from_range(source, &players[player], hands);
        for (int i = 0; i < FC_TRIALS_PER_BATCH; i++) {
            any_clash |= hands[i] & ~pools[i];
            pools[i] &= ~hands[i];
        }
    }
    if (!any_clash)
        return FC_TRIALS_PER_BATCH;

    /* Every attempt is copied, to avoid a branch. One that clashed has left too many cards in its
     * pool, and the next overwrites it. */
    int legal = 0;
    for (int i = 0; i < FC_TRIALS_PER_BATCH; i++) {
        fc_hand pool = pools[i];
        pools[legal] = pool;
        for (int player = 0; player < table->players; player++)
            batch->hands[player][legal] = batch->hands[player][i];
        legal += popcount(pool) == cards_left;
    }
    return legal;
}

enum { CARDS_PER_WORD = 5 };

/* Copies `count` random cards, CARDS_PER_WORD at most, from each trial's pool to `out`. The pools
 * all have the same size. One word rolls all of a trial's dice, and Floyd's sampling turns those
 * into distinct places in the pool. */
FC_INLINE void draw_from_pools(words *source, int count, int trials, const fc_hand *restrict pools,
                               fc_hand *restrict out) {
    uint32_t pool_size = (uint32_t)popcount(pools[0]);
    uint32_t fewest_sides = pool_size - (uint32_t)count + 1;
    uint32_t outcomes = 1;
    for (uint32_t sides = fewest_sides; sides <= pool_size; sides++)
        outcomes *= sides;

    uint32_t draws[FC_TRIALS_PER_BATCH];
    take_fair_words(source, outcomes, trials, draws);
    for (int i = trials; i % LANES64; i++)
        draws[i] = 0;

    for (int i = 0; i < trials; i += LANES64) {
        u64v word = load_words(draws + i), places = {0};
        for (int card = 0; card < count; card++) {
            uint32_t sides = fewest_sides + (uint32_t)card;
            /* The high half of the product is the die, and the low half rolls the next. */
            word = multiply_low32(word, sides);
            places = ADD_PLACE(places, word >> 32, sides);
        }
        memcpy(out + i, &places, sizeof places);
    }
    for (int i = 0; i < trials; i += LANES64)
        for (int lane = 0; lane < LANES64; lane++) /* from places in the pool to its cards */
            out[i + lane] = deposit(out[i + lane], pools[i + lane]);
}

FC_INLINE void remove_from_pools(const fc_hand *restrict drawn, int trials,
                                 fc_hand *restrict pools) {
    for (int i = 0; i < trials; i++)
        pools[i] ^= drawn[i];
}

/* Deals a random player's hole cards. One word cannot roll six dice, so a sixth card comes after.
 */
FC_INLINE void draw_hole_cards(words *source, int count, int trials, fc_hand *restrict pools,
                               fc_hand *restrict out) {
    draw_from_pools(source, fc_min(count, CARDS_PER_WORD), trials, pools, out);
    remove_from_pools(out, trials, pools);
    if (count > CARDS_PER_WORD) {
        fc_hand rest[FC_TRIALS_PER_BATCH];
        draw_from_pools(source, count - CARDS_PER_WORD, trials, pools, rest);
        remove_from_pools(rest, trials, pools);
        for (int i = 0; i < trials; i++)
            out[i] |= rest[i];
    }
}

/* Deals the rest of the board and the random players' cards, and adds the board to every hand. */
FC_INLINE void finish_deals(words *source, const fc_table *table, const fc_player *players,
                            fc_showdown_batch *batch, fc_hand pools[FC_TRIALS_PER_BATCH]) {
    int trials = batch->count;
    fc_hand known = table->board, to_come[FC_TRIALS_PER_BATCH];
    if (known)
        draw_from_pools(source, FC_BOARD_CARDS - popcount(known), trials, pools, to_come);
    else /* With a constant count, the compiler unrolls the dice. */
        draw_from_pools(source, FC_BOARD_CARDS, trials, pools, to_come);
    if (is_omaha(table->game))
        for (int i = 0; i < trials; i++)
            batch->boards[i] = known | to_come[i];
    bool board_is_in_pools = true; /* Only a random player needs it taken out. */
    for (int seat = 0; seat < table->players; seat++) {
        const fc_player *player = &players[seat];
        fc_hand *hands = batch->hands[seat];
        if (player->is_random) {
            if (board_is_in_pools)
                remove_from_pools(to_come, trials, pools);
            board_is_in_pools = false;
            draw_hole_cards(source, table->hole_cards, trials, pools, hands);
        }
        if (player->is_random || has_range(player)) {
            for (int i = 0; i < trials; i++)
                hands[i] |= known | to_come[i];
        } else {
            fc_hand always = known | player->range[0];
            for (int i = 0; i < trials; i++)
                hands[i] = always | to_come[i];
        }
    }
    for (int i = 0; i < trials; i++)
        batch->weights[i] = 1;
}

void KERNEL(fc_poker_sample)(const fc_table *table, const fc_player *players, const fc_rng *rng,
                             uint64_t row, fc_row_progress *progress,
                             fc_poker_scratch *restrict scratch, void *shares) {
    fc_record_kernel(BACKEND_NAME);
    uint32_t buffer[BUFFERED];
    words source = words_after(rng, row, progress->words_used, buffer);
    fc_hand pools[FC_TRIALS_PER_BATCH];
    fc_showdown_batch *batch = &scratch->batch;
    do {
        progress->attempts += FC_TRIALS_PER_BATCH;
        int legal = deal_from_ranges(&source, table, players, batch, pools);
        if (legal == 0)
            continue;
        batch->count = fc_min(legal, progress->trials_left);
        finish_deals(&source, table, players, batch, pools);
        settle_showdowns(table, batch, WITH_FLUSHES, 1, shares);
        progress->trials_left -= batch->count;
    } while (progress->trials_left > 0 && progress->attempts % FC_ATTEMPTS_PER_PAUSE != 0);
    progress->words_used = words_used(&source);
}
