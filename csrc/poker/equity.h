/* Hold'em showdowns, over every board or over random ones. */

enum { BATCH = 256 };

typedef struct {
    int count;
    int32_t weights[BATCH];
    fc_hand hands[FC_MAX_PLAYERS][BATCH];
} showdowns;

/* Adds each showdown's weight, times `factor`, to its winners' shares. */
static void settle(showdowns *batch, int players, int flush_length, int64_t factor,
                   fc_shares shares) {
    int32_t values[FC_MAX_PLAYERS][BATCH], best[BATCH] = {0}, winners[BATCH] = {0};
    int count = batch->count;
    for (; count % LANES16; count++) {
        batch->weights[count] = 0;
        for (int p = 0; p < players; p++)
            batch->hands[p][count] = 0;
    }
    for (int p = 0; p < players; p++) {
        evaluate(batch->hands[p], (size_t)count, flush_length, values[p]);
        for (int i = 0; i < count; i++)
            best[i] = values[p][i] > best[i] ? values[p][i] : best[i];
    }
    for (int p = 0; p < players; p++)
        for (int i = 0; i < count; i++) {
            values[p][i] = values[p][i] == best[i];
            winners[i] += values[p][i];
        }
    for (int p = 0; p < players; p++)
        for (int k = 0; k < players; k++) {
            int32_t sum = 0;
            for (int i = 0; i < count; i++)
                sum += batch->weights[i] & -(values[p][i] & (winners[i] == k + 1));
            shares[p][k] += sum * factor;
        }
}

/* One pick of cards, standing for the `weight` picks that have the same ranks. */
typedef struct {
    fc_hand cards;
    int32_t weight;
} rank_class;

enum { MOST_CLASSES = 6175, MOST_PAIR_CLASSES = 91 };

/* Lists the classes of `count` more cards from `pool`, of ranks up to `rank`; returns the end. */
static rank_class *list_classes(fc_hand pool, int count, int rank, rank_class so_far,
                                rank_class *out) {
    if (count == 0) {
        *out = so_far;
        return out + 1;
    }
    for (; rank >= 2; rank--) {
        fc_hand left = pool & FC_EACH_SUIT << rank;
        rank_class next = so_far;
        for (int taken = 1; taken <= count && left; taken++, left &= left - 1) {
            next.cards |= left & (0 - left);
            next.weight = next.weight * popcount(left) / taken;
            out = list_classes(pool, count - taken, rank - 1, next, out);
        }
    }
    return out;
}

typedef struct {
    const fc_hand *holes;
    int players;
    int64_t weight;
    int64_t (*shares)[FC_MAX_PLAYERS];
    bool suited;
    showdowns batch;
} enumeration;

/* Every board is first counted by its ranks alone. A suited board then corrects that count. */
static void settle_boards(enumeration *e) {
    settle(&e->batch, e->players, 8, e->suited ? -e->weight : e->weight, e->shares);
    if (e->suited)
        settle(&e->batch, e->players, 5, e->weight, e->shares);
    e->batch.count = 0;
}

FC_INLINE void add_boards(enumeration *e, fc_hand board, const rank_class *rest, size_t count) {
    while (count) {
        size_t at = (size_t)e->batch.count, run = count < BATCH - at ? count : BATCH - at;
        for (size_t i = 0; i < run; i++)
            e->batch.weights[at + i] = rest[i].weight;
        for (int p = 0; p < e->players; p++) {
            fc_hand known = board | e->holes[p];
            for (size_t i = 0; i < run; i++)
                e->batch.hands[p][at + i] = known | rest[i].cards;
        }
        rest += run;
        count -= run;
        if ((e->batch.count += (int)run) == BATCH)
            settle_boards(e);
    }
}

/* Suits matter only where someone has a flush, so some 40,000 boards stand for 1,712,304. */
void KERNEL(fc_poker_enumerate)(const fc_table *table, const fc_hand *holes, int64_t weight,
                                fc_shares shares) {
    fc_record_kernel(BACKEND_NAME);
    enumeration e;
    e.holes = holes, e.players = table->players, e.weight = weight, e.shares = shares;
    e.suited = false, e.batch.count = 0;
    fc_hand pool = table->deck;
    for (int p = 0; p < e.players; p++)
        pool &= ~holes[p];
    int missing = 5 - popcount(table->board);
    const rank_class nothing = {0, 1};
    rank_class classes[MOST_CLASSES], others[MOST_PAIR_CLASSES];
    add_boards(&e, table->board, classes,
               list_classes(pool, missing, 14, nothing, classes) - classes);
    settle_boards(&e);

    e.suited = true;
    for (int suit = 0; suit < 4; suit++) {
        int fewest = 5;
        for (int p = 0; p < e.players; p++)
            fewest = fc_min(fewest, 5 - popcount(fc_hand_suit(holes[p] | table->board, suit)));
        fc_hand suited = fc_hand_suit(pool, suit);
        for (int count = fewest < 0 ? 0 : fewest; count <= missing; count++) {
            size_t rest =
                list_classes(pool ^ suited, missing - count, 14, nothing, others) - others;
            const rank_class *end = list_classes(suited, count, 14, nothing, classes);
            for (const rank_class *picked = classes; picked < end; picked++)
                add_boards(&e, table->board | picked->cards, others, rest);
        }
    }
    settle_boards(&e);
}

/* Each stage of sampling runs over the whole batch, so that the compiler can use vectors. */
FC_INLINE void fair_words(words *w, uint32_t bound, int count, uint32_t *restrict out) {
    uint32_t least = (uint32_t)(FC_WORD_VALUES % bound);
    for (int i = 0; i < count;) {
        /* While a whole block is wanted, its words are read without a test between them. */
        if (w->at % 16 == 0 && w->at < BUFFERED && count - i >= 16) {
            const uint32_t *block = w->buffer + w->at / 16;
            for (int k = 0; k < 16; k++) {
                uint32_t word = out[i] = block[k * LANES32];
                i += word * bound >= least;
            }
            w->at += 16;
        } else {
            uint32_t word = out[i] = next_word(w);
            i += word * bound >= least;
        }
    }
}

/* Draws a batch from the ranges, and keeps those without a clash: every legal deal stays equally
 * likely. Writes the cards that each leaves. */
FC_INLINE void draw_ranges(words *w, const fc_table *table, const fc_hand *holes,
                           const uint32_t *sizes, showdowns *batch, fc_hand left[BATCH]) {
    uint32_t draws[BATCH];
    fc_hand clash[BATCH] = {0}, any_clash = 0;
    for (int i = 0; i < BATCH; i++)
        left[i] = table->deck;
    for (int p = 0; p < table->players; holes += sizes[p++]) {
        fc_hand *hands = batch->hands[p], only = sizes[p] ? holes[0] : 0;
        uint32_t size = sizes[p];
        if (size > 1) {
            fair_words(w, size, BATCH, draws);
            for (int i = 0; i < BATCH; i++)
                hands[i] = holes[fc_roll(draws + i, size)];
        } else {
            for (int i = 0; i < BATCH; i++)
                hands[i] = only;
        }
        for (int i = 0; i < BATCH; i++) {
            any_clash |= clash[i] |= hands[i] & ~left[i];
            left[i] &= ~hands[i];
        }
    }
    int kept = any_clash ? 0 : BATCH;
    for (int i = kept; i < BATCH; kept += !clash[i++]) {
        left[kept] = left[i];
        for (int p = 0; p < table->players; p++)
            batch->hands[p][kept] = batch->hands[p][i];
    }
    batch->count = kept;
}

/* Takes `count` cards, five at most, from each of `rows` pools of the same size. */
FC_INLINE void draw_cards(words *w, int count, int rows, fc_hand *restrict pools,
                          fc_hand *restrict out) {
    uint32_t draws[BATCH], product = 1, size = (uint32_t)popcount(pools[0]);
    for (int i = 0; i < count; i++)
        product *= size - (uint32_t)i;
    fair_words(w, product, rows, draws);
    for (int i = rows; i % LANES64; i++)
        draws[i] = 0;
    for (int i = 0; i < rows; i += LANES64) {
        u64v word = load_words(draws + i), places = {0};
        for (uint32_t sides = size - (uint32_t)count + 1; sides <= size; sides++) {
            word = multiply_low32(word, sides);
            places = ADD_PLACE(places, word >> 32, sides);
        }
        memcpy(out + i, &places, sizeof places);
    }
    for (int i = 0; i < rows; i++)
        pools[i] ^= out[i] = deposit(out[i], pools[i]);
}

uint32_t KERNEL(fc_poker_sample)(const fc_table *table, const fc_hand *holes, const uint32_t *sizes,
                                 const fc_rng *rng, uint64_t row, int trials, fc_shares shares) {
    fc_record_kernel(BACKEND_NAME);
    uint32_t buffer[BUFFERED], attempts = 0;
    words w = words_after(rng, row, 0, buffer);
    fc_hand left[BATCH], boards[BATCH], known = table->board;
    showdowns batch;
    for (; trials > 0; trials -= batch.count) {
        if ((attempts += BATCH) > FC_ATTEMPTS_PER_ROW)
            return 0;
        draw_ranges(&w, table, holes, sizes, &batch, left);
        int count = batch.count = fc_min(batch.count, trials);
        if (count == 0)
            continue;
        draw_cards(&w, 5 - popcount(known), count, left, boards);
        for (int p = 0; p < table->players; p++) {
            if (sizes[p] == 0)
                draw_cards(&w, 2, count, left, batch.hands[p]);
            for (int i = 0; i < count; i++)
                batch.hands[p][i] |= known | boards[i];
        }
        for (int i = 0; i < count; i++)
            batch.weights[i] = 1;
        settle(&batch, table->players, 5, 1, shares);
    }
    return attempts;
}
