/* Makes a batch of candidates, one in each lane. The twin's `candidates` spends the same words. */

typedef fc_dealer_scratch batch;

/* The next word of each candidate's row */
static const uint32_t *next_words(batch *b, int lanes) {
    uint32_t in_block = b->words_used % FC_BLOCK_WORDS, number = b->words_used++ / FC_BLOCK_WORDS;
    for (int first = 0; in_block == 0 && first < lanes; first += 2 * LANES32) {
        u32v blocks[2][FC_BLOCK_WORDS];
        for (int set = 0; set < 2; set++) {
            uint32_t low[LANES32], high[LANES32];
            for (int i = 0; i < LANES32; i++) {
                low[i] = (uint32_t)b->rows[first + set * LANES32 + i];
                high[i] = (uint32_t)(b->rows[first + set * LANES32 + i] >> 32);
            }
            start_blocks(&b->rng, all32(number), 0, all32(0), blocks[set]);
            memcpy(&blocks[set][FC_INPUT_ROW_LOW], low, sizeof low);
            memcpy(&blocks[set][FC_INPUT_ROW_HIGH], high, sizeof high);
        }
        finish_blocks(&b->rng, 2, blocks);
        for (int set = 0; set < 2; set++)
            for (int word = 0; word < FC_BLOCK_WORDS; word++)
                memcpy(&b->block[word][first + set * LANES32], &blocks[set][word], sizeof(u32v));
    }
    return b->block[in_block];
}

/* One step: each lane follows the way that its word picks among `width`. */
FC_INLINE void take_step(const uint32_t *nodes, int width, const uint32_t *words, int lanes,
                         uint32_t *restrict at, uint8_t *restrict takes,
                         uint16_t *restrict is_too_close) {
    for (int i = 0; i < lanes; i++) {
        const uint32_t *node = nodes + at[i];
        int way = 0;
        for (int t = 1; t < width; t++)
            way += node[t] < words[i];
        if (FC_UNLIKELY(width > 1 && node[1 + way] == words[i] && way + 1 < width))
            is_too_close[i] = true;
        takes[i] = (uint8_t)(node[0] + (uint32_t)way);
        at[i] = node[width + way];
    }
}

/* Decides how many cards each step takes. */
static void walk_graph(const fc_graph *graph, batch *b, int lanes) {
    uint32_t *at = memset(b->at, 0, sizeof b->at);
    for (int step = 0; step < graph->step_count; step++) {
        int width = graph->widths[step];
        const uint32_t *words = width > 1 ? next_words(b, lanes) : NULL;
        /* A constant width lets the compiler unroll. Single cards give 2, and ranks 5. */
        if (width == 1)
            take_step(graph->nodes, 1, words, lanes, at, b->takes[step], b->is_too_close);
        else if (width == 2)
            take_step(graph->nodes, 2, words, lanes, at, b->takes[step], b->is_too_close);
        else if (width == 5)
            take_step(graph->nodes, 5, words, lanes, at, b->takes[step], b->is_too_close);
        else
            take_step(graph->nodes, width, words, lanes, at, b->takes[step], b->is_too_close);
    }
}

/* Rolls dice of `cards`, `cards` - 1 ... 1 sides, each from half a word. A biased half makes the
 * candidate void. That is as likely for one deal as for another, since all have the same dice. */
static void roll_dice(batch *b, int cards, int lanes) {
    const uint32_t *restrict words = NULL;
    for (int card = 0; card < cards - 1; card++) {
        uint16_t sides = (uint16_t)(cards - card), biased = (uint16_t)(65536 % sides);
        int shift = card % 2 * 16;
        if (shift == 0)
            words = next_words(b, lanes);
        uint16_t *restrict dice = b->dice[card], *restrict is_void = b->is_void;
        for (int i = 0; i < lanes; i++) {
            uint16_t half = (uint16_t)(words[i] >> shift);
            dice[i] = (uint16_t)((uint32_t)half * sides >> 16);
            is_void[i] |= (uint16_t)(half * sides) < biased;
        }
    }
    memset(b->dice[cards - 1], 0, sizeof b->dice[0]);
}

/* Deals a pool as a plain deal does: the free places are listed taker by taker, and each card goes
 * to the place that its die names. So the first n takers get it if its die is below their places.
 */
static void deal_pool(const fc_pool *pool, batch *b, int lanes) {
    roll_dice(b, popcount(pool->cards), lanes);
    uint16_t places_so_far[FC_DEAL_BATCH] = {0};
    for (int taker = 0; taker < pool->taker_count; taker++) {
        uint16_t places[FC_DEAL_BATCH];
        for (int i = 0; i < lanes; i++)
            places[i] = places_so_far[i] += b->takes[pool->steps[taker]][i];
        int next = taker + 1 < pool->taker_count ? pool->takers[taker + 1] : pool->rest;
        int card = 0;
        for (fc_hand left = pool->cards; left; left &= left - 1, card++) {
            int code = fc_lowest(left);
            uint16_t bit = (uint16_t)(1 << code % 16);
            const uint16_t *restrict dice = b->dice[card];
            uint16_t *restrict own = b->held[pool->takers[taker]][code / 16];
            uint16_t *restrict later = b->held[next][code / 16];
            /* Flipping the bit for both leaves each team the cards that earlier ones did not get.
             */
            for (int i = 0; i < lanes; i++) {
                uint16_t is_taken = (int16_t)dice[i] < (int16_t)places[i] ? UINT16_MAX : 0;
                places[i] += is_taken;
                own[i] ^= is_taken & bit;
                later[i] ^= is_taken & bit;
            }
        }
    }
}

/* Gives each team's cards to its seats, by a plain deal. */
static void part_team(const fc_graph *graph, int number, batch *b, int series, int length) {
    const fc_team *team = &graph->teams[number];
    int count = series * length, seats = team->seat_count;
    bool is_alone = seats == 1 && team->sizes[0] == team->cards;
    bool is_known = graph->pool_count == 0;
    if (!is_alone) {
        /* Unless the cards are the same in every lane, their places in the team's hand are dealt.
         */
        fc_hand deck = is_known ? team->known : UINT64_MAX >> (FC_CODES - team->cards);
        memcpy(b->rng.key, b->keys[1 + number], sizeof b->rng.key);
        KERNEL(fc_deal_series)(&b->rng, b->firsts, (size_t)series, (size_t)length, deck,
                               team->sizes, seats, b->places);
    }
    fc_hand *restrict hands = b->team_hands;
    for (int i = 0; i < count; i++) {
        hands[i] = team->known;
        for (int suit = 0; suit < 4 && !is_known; suit++)
            hands[i] ^= (fc_hand)b->held[number][suit][i] << 16 * suit;
    }
    for (int s = 0; s < seats; s++) {
        const fc_hand *places = b->places + s;
        fc_hand *out = b->deals + team->seats[s];
        int stride = graph->seats;
        for (int i = 0; i < count; i++)
            out[i * stride] = is_alone   ? hands[i]
                              : is_known ? places[i * seats]
                                         : deposit(places[i * seats], hands[i]);
    }
}

/* Makes `series` runs of `length` candidates, whose rows start at `b->firsts`. One candidate, in
 * `exact_lane` unless that is -1, has its takes given. */
static void make_candidates(const fc_graph *graph, batch *b, int series, int length, int exact_lane,
                            const uint8_t *exact_takes) {
    memset(b->is_void, 0, sizeof b->is_void);
    memset(b->is_too_close, 0, sizeof b->is_too_close);
    if (graph->pool_count > 0) {
        int count = series * length;
        int lanes = (count + 2 * LANES32 - 1) / (2 * LANES32) * (2 * LANES32);
        memset(b->rows + count, 0, (size_t)(lanes - count) * sizeof *b->rows);
        for (int s = 0; s < series; s++)
            for (int place = 0; place < length; place++)
                b->rows[s * length + place] = b->firsts[s] + (uint64_t)place;
        memcpy(b->rng.key, b->keys[0], sizeof b->rng.key);
        b->words_used = 0;
        walk_graph(graph, b, lanes);
        for (int step = 0; exact_lane >= 0 && step < graph->step_count; step++) {
            b->takes[step][exact_lane] = exact_takes[step];
            b->is_too_close[exact_lane] = false;
        }
        memset(b->held, 0, (size_t)graph->team_count * sizeof b->held[0]);
        for (int pool = 0; pool < graph->pool_count; pool++)
            deal_pool(&graph->pools[pool], b, lanes);
    }
    for (int team = 0; team < graph->team_count; team++)
        if (graph->teams[team].seat_count > 0)
            part_team(graph, team, b, series, length);
}
