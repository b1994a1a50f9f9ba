/* Exact showdowns for three or more players. Two ranges are swept together, once for each deal of
 * the other players' hands. docs/internals/poker-sweep.md has the method. */

/* Showdowns, counted as low + high * 2^FC_DIGIT_BITS. Each counts as a product of two weights, so
 * their sum may not fit in one word. */
typedef struct {
    int64_t low, high;
} wide_count;

enum { DIGIT_MASK = (1 << FC_DIGIT_BITS) - 1 };

FC_INLINE void add_product(wide_count *count, int64_t weight, int64_t opposing) {
    count->low += weight * (opposing & DIGIT_MASK);
    count->high += weight * (opposing >> FC_DIGIT_BITS);
}

FC_INLINE void add_share(fc_shares *digits, int seat, int winners, wide_count count, int copies) {
    int64_t middle = (count.low >> FC_DIGIT_BITS) + (count.high & DIGIT_MASK);
    digits[0][seat][winners - 1] += copies * (count.low & DIGIT_MASK);
    digits[1][seat][winners - 1] += copies * middle;
    digits[2][seat][winners - 1] += copies * (count.high >> FC_DIGIT_BITS);
}

/* The weight of one range's hands passed so far: in all, and of those that hold each card. */
typedef struct {
    int64_t all, with_card[FC_CARD_CODES];
} passed_weight;

FC_INLINE void pass_hand(passed_weight *passed, const fc_multiway_hand *hand, int64_t weight) {
    passed->all += weight;
    passed->with_card[hand->low_card] += weight;
    passed->with_card[hand->high_card] += weight;
}

FC_INLINE int64_t passed_without(const passed_weight *passed, const fc_multiway_hand *hand) {
    return passed->all - passed->with_card[hand->low_card] - passed->with_card[hand->high_card];
}

/* The showdowns between the two swept players alone. */
typedef struct {
    wide_count first_wins, second_wins, ties;
} duel;

/* Passes the hands from `hand` up to `end` as one level, and adds the showdowns whose better hand
 * is among them. */
FC_INLINE void sweep_duel(fc_multiway_hand *hand, const fc_multiway_hand *end,
                          passed_weight passed[2], duel *counts) {
    for (fc_multiway_hand *each = hand; each < end; each++) {
        each->weaker = passed_without(&passed[1], each);
        add_product(&counts->first_wins, each->weights[0], each->weaker);
        add_product(&counts->second_wins, each->weights[1], passed_without(&passed[0], each));
    }
    for (const fc_multiway_hand *each = hand; each < end; each++) {
        pass_hand(&passed[0], each, each->weights[0]);
        pass_hand(&passed[1], each, each->weights[1]);
    }
    for (const fc_multiway_hand *each = hand; each < end; each++) {
        /* The very same hand holds both cards, so it was taken out twice. */
        int64_t equal = passed_without(&passed[1], each) + each->weights[1] - each->weaker;
        add_product(&counts->ties, each->weights[0], equal);
    }
}

/* All that matters of a deal of the fixed players, on one board. */
typedef struct {
    fc_hand blockers; /* its cards that a swept hand also holds */
    int best;         /* the level of its best hand */
    unsigned leaders; /* a bit for each seat at that level */
} standing;

/* Adds the showdowns of `copies` deals with one standing, on the board that has been ranked. */
static void sweep_deals(const fc_multiway *request, standing deal, int copies,
                        fc_multiway_scratch *scratch, int ranked_count, fc_shares *digits) {
    int fixed = request->table.players - 2, best = deal.best, leader_count = popcount(deal.leaders);

    /* Every hand is written, to avoid a branch. The next one overwrites one that is blocked. */
    fc_multiway_hand *hand = scratch->unblocked, *end = hand;
    int weaker_count = 0;
    for (int i = 0; i < ranked_count; i++) {
        const fc_multiway_hand *each = &scratch->ranked[i];
        bool is_free = !(each->hole & deal.blockers);
        *end = *each;
        end += is_free;
        weaker_count += is_free & (each->level < best);
    }

    /* The hands below the leaders all lose, so they pass as one level of ties. */
    passed_weight passed[2] = {{0}};
    duel below = {0}, equal = {0}, above = {0};
    sweep_duel(hand, hand + weaker_count, passed, &below);
    for (hand += weaker_count; hand < end;) {
        fc_multiway_hand *next = hand + 1;
        while (next < end && next->level == hand->level)
            next++;
        if (hand->level == best)
            sweep_duel(hand, next, passed, &equal);
        else
            sweep_duel(hand, next, passed, &above);
        hand = next;
    }

    for (fc_hand rest = deal.leaders; rest; rest = fc_without_lowest(rest)) {
        int seat = fc_lowest(rest);
        add_share(digits, seat, leader_count, below.ties, copies);
        add_share(digits, seat, leader_count + 1, equal.first_wins, copies);
        add_share(digits, seat, leader_count + 1, equal.second_wins, copies);
        add_share(digits, seat, leader_count + 2, equal.ties, copies);
    }
    for (int side = 0; side < 2; side++) {
        int seat = request->seats[fixed + side];
        add_share(digits, seat, leader_count + 1, side ? equal.second_wins : equal.first_wins,
                  copies);
        add_share(digits, seat, leader_count + 2, equal.ties, copies);
        add_share(digits, seat, 1, side ? above.second_wins : above.first_wins, copies);
        add_share(digits, seat, 2, above.ties, copies);
    }
}

/* Fills `level_of` and `ranked` for one board, and returns how many hands are ranked. */
FC_INLINE int rank_hands(const fc_multiway *request, fc_multiway_scratch *scratch, fc_hand board) {
    fc_sweep_scratch *sweep = &scratch->sweep;
    int levels = sort_live_entries(sweep, value_live_entries(sweep, request->table.game, board));
    int count = 0;
    for (int level = 0, i = 0; level < levels; level++) {
        for (; i < sweep->level_ends[level]; i++) {
            size_t entry = sweep->sorted[i];
            scratch->level_of[entry] = (uint16_t)level;
            if (entry < request->hand_count)
                scratch->ranked[count++] = (fc_multiway_hand){
                    .hole = sweep->holes[entry],
                    .weights = {request->weights[2 * entry], request->weights[2 * entry + 1]},
                    .level = (uint16_t)level,
                    .low_card = sweep->entries[entry].low_card,
                    .high_card = sweep->entries[entry].high_card};
        }
    }
    return count;
}

/* Adds the showdowns of every deal on one board. Neighbours with one standing share a sweep. */
FC_INLINE void sweep_board(const fc_multiway *request, const fc_hand *deals, size_t deal_count,
                           fc_hand board, fc_multiway_scratch *scratch, fc_shares *digits) {
    int fixed = request->table.players - 2, ranked_count = rank_hands(request, scratch, board);
    fc_hand swept_cards = 0;
    for (int i = 0; i < ranked_count; i++)
        swept_cards |= scratch->ranked[i].hole;

    standing waiting = {0};
    int copies = 0;
    for (; deal_count > 0; deal_count--, deals += fixed) {
        fc_hand taken = 0;
        for (int i = 0; i < fixed; i++)
            taken |= deals[i];
        if (taken & board)
            continue;
        standing deal = {.blockers = taken & swept_cards};
        for (int i = 0; i < fixed; i++) {
            const fc_sweep_entry *entry = entry_for(&scratch->sweep, deals[i]);
            int level = scratch->level_of[entry - scratch->sweep.entries];
            if (level > deal.best) {
                deal.best = level;
                deal.leaders = 0;
            }
            deal.leaders |= (unsigned)(level == deal.best) << request->seats[i];
        }
        if (copies && (deal.blockers != waiting.blockers || deal.best != waiting.best ||
                       deal.leaders != waiting.leaders)) {
            sweep_deals(request, waiting, copies, scratch, ranked_count, digits);
            copies = 0;
        }
        waiting = deal;
        copies++;
    }
    if (copies)
        sweep_deals(request, waiting, copies, scratch, ranked_count, digits);
}

void KERNEL(fc_poker_multiway)(const fc_multiway *request, const fc_hand *deals, size_t deal_count,
                               fc_multiway_scratch *scratch, fc_shares *digits) {
    fc_record_kernel(BACKEND_NAME);
    size_t fixed = (size_t)request->table.players - 2;
    /* The swept hands are entered first, so their entries have the numbers of their weights. */
    fc_sweep swept = {.hands = request->hands, .hand_count = request->hand_count};
    enter_hands(&swept, &scratch->sweep);
    for (size_t i = 0; i < deal_count * fixed; i++)
        entry_for(&scratch->sweep, deals[i]);

    board_finish finish = numbered_finish(&request->table, 0);
    int64_t boards = ways_to_pick(finish.deck_size, finish.count);
    for (int64_t number = 0; number < boards; number++) {
        if (number > 0)
            advance_finish(&finish);
        fc_hand board = finished_board(&request->table, &finish);
        sweep_board(request, deals, deal_count, board, scratch, digits);
    }
}
