/* Exact showdowns for two players, board by board: value each hand once, sort, and sweep upward.
 * docs/internals/poker-sweep.md works through an example. */

/* Entries ------------------------------------------------------------------------------------ */

/* The entry of a hand, which is added if it is new. */
FC_INLINE fc_sweep_entry *entry_for(fc_sweep_scratch *scratch, fc_hand hole) {
    int low = fc_lowest(hole), high = fc_lowest(fc_without_lowest(hole));
    if (scratch->entry_of[low][high] < 0) {
        int added = scratch->entry_count++;
        scratch->entry_of[low][high] = (int16_t)added;
        scratch->holes[added] = hole;
        scratch->entries[added] =
            (fc_sweep_entry){.low_card = (uint8_t)low, .high_card = (uint8_t)high};
    }
    return &scratch->entries[scratch->entry_of[low][high]];
}

static void enter_hands(const fc_sweep *sweep, fc_sweep_scratch *scratch) {
    scratch->entry_count = 0;
    memset(scratch->entry_of, -1, sizeof scratch->entry_of);
    memset(scratch->bucket_values, 0, sizeof scratch->bucket_values);
    memset(scratch->bucket_sizes, 0, sizeof scratch->bucket_sizes);
    for (size_t i = 0; i < sweep->range_size; i++) {
        uint32_t weight = sweep->weights ? (uint32_t)sweep->weights[i] : 1;
        if (!(sweep->range[i] & ~sweep->table.deck))
            entry_for(scratch, sweep->range[i])->weight = weight;
    }
    for (size_t i = 0; i < sweep->hand_count; i++)
        entry_for(scratch, sweep->hands[i]);
}

/* One finished board ------------------------------------------------------------------------- */

/* Lists and values the live entries, and returns how many there are. */
FC_INLINE int value_live_entries(fc_sweep_scratch *scratch, int game, fc_hand board) {
    int count = 0;
    /* Every entry is written, to avoid a branch. The next one overwrites one that is not live. */
    for (int entry = 0; entry < scratch->entry_count; entry++) {
        fc_hand hole = scratch->holes[entry];
        scratch->live[count] = (uint16_t)entry;
        scratch->with_board[count] = hole | board;
        count += !(hole & board);
    }
    /* The board leaves at most 1,081 entries live, so there is room to fill the last vector. */
    size_t padded = (size_t)count;
    while (padded % LANES16)
        scratch->with_board[padded++] = 0;
    evaluate_joined(game, scratch->with_board, padded, scratch->values);
    return count;
}

/* The bucket that holds this value, or else an empty one for it. */
FC_INLINE unsigned find_bucket(const fc_sweep_scratch *scratch, int32_t value) {
    const uint32_t golden_ratio = 0x9e3779b1; /* as a fraction of 2^32: Fibonacci hashing */
    unsigned bucket = (uint32_t)value * golden_ratio / (FC_WORD_VALUES / FC_VALUE_BUCKETS);
    while (scratch->bucket_values[bucket] != value && scratch->bucket_sizes[bucket] != 0)
        bucket = (bucket + 1) % FC_VALUE_BUCKETS;
    return bucket;
}

/* Fills `sorted` and `level_ends`, and returns the number of levels, or distinct values. There are
 * only about a hundred, so this orders those and then places the entries by counting. The buckets
 * are empty before and after. */
FC_INLINE int sort_live_entries(fc_sweep_scratch *scratch, int count) {
    int32_t distinct[FC_TWO_CARD_HANDS];
    uint16_t buckets[FC_TWO_CARD_HANDS], bucket_at_level[FC_TWO_CARD_HANDS];
    int levels = 0;
    for (int i = 0; i < count; i++) {
        int32_t value = scratch->values[i];
        unsigned bucket = find_bucket(scratch, value);
        scratch->bucket_of[i] = (uint16_t)bucket;
        scratch->bucket_values[bucket] = value;
        distinct[levels] = value;
        buckets[levels] = (uint16_t)bucket;
        levels += scratch->bucket_sizes[bucket]++ == 0;
    }

    /* A value's level is the number of lower ones. In vectors, counting those beats sorting. */
    for (int i = 0; i < levels; i++) {
        int lower = 0;
        for (int other = 0; other < levels; other++)
            lower += distinct[other] < distinct[i];
        bucket_at_level[lower] = buckets[i];
    }

    uint16_t placed = 0;
    for (int level = 0; level < levels; level++) {
        unsigned bucket = bucket_at_level[level];
        scratch->bucket_starts[bucket] = placed;
        placed += scratch->bucket_sizes[bucket];
        scratch->level_ends[level] = placed;
        scratch->bucket_sizes[bucket] = 0;
    }
    for (int i = 0; i < count; i++)
        scratch->sorted[scratch->bucket_starts[scratch->bucket_of[i]]++] = scratch->live[i];
    return levels;
}

/* Adds one board, which stands for `copies` boards, to the counts of the live entries. */
FC_INLINE void sweep_levels(fc_sweep_scratch *scratch, int levels, int64_t copies) {
    /* The weight of the opponent's hands passed so far: in all, and of those that hold each card.
     * Taking away both of an entry's cards takes away the entry itself twice, once it is passed. */
    int64_t passed = 0, with_card[FC_CARD_CODES] = {0};
    int start = 0;
    for (int level = 0; level < levels; level++) {
        int end = scratch->level_ends[level];
        for (int i = start; i < end; i++) {
            fc_sweep_entry *entry = &scratch->entries[scratch->sorted[i]];
            int64_t weaker = passed - with_card[entry->low_card] - with_card[entry->high_card];
            entry->counts.wins += weaker;
            entry->counts.ties -= weaker;
        }
        for (int i = start; i < end; i++) {
            const fc_sweep_entry *entry = &scratch->entries[scratch->sorted[i]];
            int64_t weight = copies * entry->weight;
            passed += weight;
            with_card[entry->low_card] += weight;
            with_card[entry->high_card] += weight;
        }
        for (int i = start; i < end; i++) {
            fc_sweep_entry *entry = &scratch->entries[scratch->sorted[i]];
            int64_t blocked = with_card[entry->low_card] + with_card[entry->high_card];
            entry->counts.ties += passed - blocked + copies * entry->weight;
        }
        start = end;
    }
    for (int i = 0; i < start; i++) {
        fc_sweep_entry *entry = &scratch->entries[scratch->live[i]];
        int64_t blocked = with_card[entry->low_card] + with_card[entry->high_card];
        entry->counts.total += passed - blocked + copies * entry->weight;
    }
}

/* The ways to finish the board --------------------------------------------------------------- */

/* How many boards this one stands for. It is 0 unless, among interchangeable suits, each holds a
 * set of ranks no greater than the one before. Then it is the number of ways to arrange the sets.
 */
FC_INLINE int copies_of_board(fc_hand board, const uint8_t suit_groups[FC_SUITS]) {
    enum { SUIT_BITS = FC_CARD_CODES / FC_SUITS };
    int orders = 1, orders_alike = 1;
    for (int suit = 1; suit < FC_SUITS; suit++) {
        uint16_t ranks = (uint16_t)(board >> (SUIT_BITS * suit));
        int in_group = 1, alike = 1;
        for (int earlier = 0; earlier < suit; earlier++) {
            if (suit_groups[earlier] != suit_groups[suit])
                continue;
            uint16_t earlier_ranks = (uint16_t)(board >> (SUIT_BITS * earlier));
            if (ranks > earlier_ranks)
                return 0;
            in_group++;
            alike += ranks == earlier_ranks;
        }
        orders *= in_group;
        orders_alike *= alike;
    }
    return orders / orders_alike;
}

/* One way to finish the board: `count` ascending places among the cards of the deck. */
typedef struct {
    int deck_size, count;
    int places[FC_BOARD_CARDS];
    fc_hand cards[FC_CARD_CODES];
} board_finish;

FC_INLINE int64_t ways_to_pick(int from, int count) {
    int64_t ways = 1;
    for (int picked = 0; picked < count; picked++)
        ways = ways * (from - picked) / (picked + 1);
    return ways;
}

static board_finish numbered_finish(const fc_table *table, int64_t number) {
    int deck_size = 0, count = FC_BOARD_CARDS - popcount(table->board);
    board_finish finish = {.deck_size = popcount(table->deck), .count = count};
    for (fc_hand rest = table->deck; rest; rest = fc_without_lowest(rest))
        finish.cards[deck_size++] = rest ^ fc_without_lowest(rest);
    int place = 0;
    for (int i = 0; i < count; i++) {
        for (;; place++) {
            int64_t with_this_place = ways_to_pick(deck_size - place - 1, count - i - 1);
            if (number < with_this_place)
                break;
            number -= with_this_place;
        }
        finish.places[i] = place++;
    }
    return finish;
}

/* Steps to the next finish, of which there must be one. */
FC_INLINE void advance_finish(board_finish *finish) {
    int moving = finish->count - 1;
    while (moving > 0 && finish->places[moving] == finish->deck_size - finish->count + moving)
        moving--;
    int place = finish->places[moving];
    for (int i = moving; i < finish->count; i++)
        finish->places[i] = ++place;
}

FC_INLINE fc_hand finished_board(const fc_table *table, const board_finish *finish) {
    fc_hand board = table->board;
    for (int i = 0; i < finish->count; i++)
        board |= finish->cards[finish->places[i]];
    return board;
}

void KERNEL(fc_poker_sweep)(const fc_sweep *sweep, int64_t start, int64_t stop,
                            fc_sweep_scratch *scratch, fc_sweep_counts *counts) {
    fc_record_kernel(BACKEND_NAME);
    enter_hands(sweep, scratch);

    board_finish finish = numbered_finish(&sweep->table, start);
    for (int64_t number = start; number < stop; number++) {
        if (number > start)
            advance_finish(&finish);
        fc_hand board = finished_board(&sweep->table, &finish);
        int copies = copies_of_board(board, sweep->suit_groups);
        if (copies) {
            int live_count = value_live_entries(scratch, sweep->table.game, board);
            sweep_levels(scratch, sort_live_entries(scratch, live_count), copies);
        }
    }
    for (size_t i = 0; i < sweep->hand_count; i++)
        counts[i] = entry_for(scratch, sweep->hands[i])->counts;
}
