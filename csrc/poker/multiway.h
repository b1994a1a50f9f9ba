/* Exact showdowns for three or more players. Two ranges are swept together, once for each deal of
 * the other players' hands, with a deal in each lane. docs/internals/poker-sweep.md explains. */

/* Sweeping two ranges ------------------------------------------------------------------------ */

/* A board on which the hands have been ranked. */
typedef struct {
    fc_hand cards;
    fc_hand swept_cards; /* all that the swept hands hold */
    int levels;
} ranked_board;

/* The cards that each lane's deal takes from the swept ranges, as the two halves of a mask. */
typedef struct {
    uint32_t halves[2][LANES32];
} blockers;

/* The weight of some hands in each of the two swept ranges. */
typedef struct {
    u32v first, second;
} range_weights;

typedef struct {
    range_weights passed; /* of the hands passed so far that hold the card */
    u32v is_free;         /* all ones if the lane's deal leaves the card, and otherwise 0 */
} swept_card;

/* A hand's weights, or 0 in the lanes whose deals block it. */
FC_INLINE range_weights weights_of(const fc_multiway_hand *hand, const swept_card *cards) {
    u32v is_free = cards[hand->low_card].is_free & cards[hand->high_card].is_free;
    return (range_weights){is_free & hand->weights[0], is_free & hand->weights[1]};
}

/* The weights of the hands passed that share no card with this one, which has not been passed. */
FC_INLINE range_weights opponents_of(const fc_multiway_hand *hand, const swept_card *cards,
                                     range_weights passed) {
    range_weights low = cards[hand->low_card].passed, high = cards[hand->high_card].passed;
    return (range_weights){passed.first - low.first - high.first,
                           passed.second - low.second - high.second};
}

FC_INLINE void add_weights(range_weights *total, range_weights more) {
    total->first += more.first;
    total->second += more.second;
}

FC_INLINE void note_duels(fc_duels *out, u32v first_wins, u32v second_wins, u32v all) {
    memcpy(out->first_wins, &first_wins, sizeof first_wins);
    memcpy(out->second_wins, &second_wins, sizeof second_wins);
    memcpy(out->all, &all, sizeof all);
}

/* Goes up the levels, and fills `duels_below`. */
static void sweep_lanes(fc_multiway_scratch *scratch, ranked_board board, const blockers *taken) {
    const u32v zero = {0};
    swept_card cards[FC_CARD_CODES];
    for (fc_hand rest = board.swept_cards; rest; rest = fc_without_lowest(rest)) {
        int card = fc_lowest(rest);
        u32v half;
        memcpy(&half, taken->halves[card / 32], sizeof half);
        cards[card] = (swept_card){{zero, zero}, (half >> card % 32 & 1) - 1};
    }

    range_weights passed = {zero, zero};
    u32v first_wins = zero, second_wins = zero, all = zero;
    note_duels(&scratch->duels_below[0], zero, zero, zero);
    for (int level = 0, start = 0; level < board.levels; level++) {
        int end = scratch->ranked_ends[level];
        /* A hand beats those of the levels below. */
        for (int i = start; i < end; i++) {
            const fc_multiway_hand *hand = &scratch->hands[scratch->ranked[i]];
            range_weights own = weights_of(hand, cards), weaker = opponents_of(hand, cards, passed);
            first_wins += own.first * weaker.second;
            second_wins += own.second * weaker.first;
        }
        /* It meets those, and the hands before it on its own level. */
        for (int i = start; i < end; i++) {
            const fc_multiway_hand *hand = &scratch->hands[scratch->ranked[i]];
            range_weights own = weights_of(hand, cards), met = opponents_of(hand, cards, passed);
            all += own.first * met.second + own.second * met.first;
            add_weights(&passed, own);
            add_weights(&cards[hand->low_card].passed, own);
            add_weights(&cards[hand->high_card].passed, own);
        }
        note_duels(&scratch->duels_below[level + 1], first_wins, second_wins, all);
        start = end;
    }
}

/* Settling a deal ---------------------------------------------------------------------------- */

/* Showdowns between the two swept players alone. */
typedef struct {
    int64_t first_wins, second_wins, ties;
} duel_counts;

/* Those of one lane whose better hand is at a level from `start` up to `stop`. */
FC_INLINE duel_counts duels_at(const fc_multiway_scratch *scratch, int lane, int start, int stop) {
    const fc_duels *from = &scratch->duels_below[start], *to = &scratch->duels_below[stop];
    uint32_t first_wins = to->first_wins[lane] - from->first_wins[lane];
    uint32_t second_wins = to->second_wins[lane] - from->second_wins[lane];
    uint32_t all = to->all[lane] - from->all[lane];
    return (duel_counts){first_wins, second_wins, all - first_wins - second_wins};
}

/* Adds the showdowns of a deal that has been swept in this lane. */
FC_INLINE void settle_deal(const fc_multiway *request, const fc_multiway_scratch *scratch,
                           int levels, const fc_hand *deal, int lane, fc_shares shares) {
    int fixed = request->table.players - 2, best = 0, level_of_player[FC_MAX_PLAYERS];
    for (int i = 0; i < fixed; i++) {
        int low = fc_lowest(deal[i]), high = fc_lowest(fc_without_lowest(deal[i]));
        level_of_player[i] = scratch->level_of[scratch->sweep.entry_of[low][high]];
        best = fc_max(best, level_of_player[i]);
    }
    unsigned leaders = 0; /* a bit for each fixed player at the best level */
    for (int i = 0; i < fixed; i++)
        leaders |= (unsigned)(level_of_player[i] == best) << i;
    int count = popcount(leaders);

    /* In shares[seat], place k counts the showdowns with k + 1 winners. */
    duel_counts equal = duels_at(scratch, lane, best, best + 1);
    duel_counts above = duels_at(scratch, lane, best + 1, levels);
    for (fc_hand rest = leaders; rest; rest = fc_without_lowest(rest)) {
        int64_t *leader = shares[request->seats[fc_lowest(rest)]];
        leader[count - 1] += scratch->duels_below[best].all[lane];
        leader[count] += equal.first_wins + equal.second_wins;
        leader[count + 1] += equal.ties;
    }
    for (int side = 0; side < 2; side++) {
        int64_t *swept = shares[request->seats[fixed + side]];
        swept[0] += side ? above.second_wins : above.first_wins;
        swept[1] += above.ties;
        swept[count] += side ? equal.second_wins : equal.first_wins;
        swept[count + 1] += equal.ties;
    }
}

/* One finished board ------------------------------------------------------------------------- */

/* Fills `level_of`, `ranked` and `ranked_ends`, and returns the number of levels. */
FC_INLINE int rank_hands(const fc_multiway *request, fc_multiway_scratch *scratch, fc_hand board) {
    fc_sweep_scratch *sweep = &scratch->sweep;
    int levels = sort_live_entries(sweep, value_live_entries(sweep, request->table.game, board));
    for (int level = 0, i = 0, count = 0; level < levels; level++) {
        for (int end = sweep->level_ends[level]; i < end; i++) {
            uint16_t entry = sweep->sorted[i];
            scratch->level_of[entry] = (uint16_t)level;
            scratch->ranked[count] = entry; /* The next overwrites it, unless it is swept. */
            count += entry < request->hand_count;
        }
        scratch->ranked_ends[level] = (uint16_t)count;
    }
    return levels;
}

/* Adds the showdowns of every deal. Neighbours that block the same cards share a lane. */
FC_INLINE void sweep_board(const fc_multiway *request, const fc_multiway_deals *deals,
                           ranked_board board, fc_multiway_scratch *scratch, fc_shares *shares) {
    enum { MAX_WAITING = 256 };
    size_t fixed = (size_t)request->table.players - 2;
    for (size_t next = 0; next < deals->count;) {
        struct {
            size_t deal;
            int lane;
        } waiting[MAX_WAITING];
        int waiting_count = 0, lane = -1;
        blockers taken = {0};
        fc_hand previous = 0;
        for (; next < deals->count && waiting_count < MAX_WAITING; next++) {
            fc_hand cards = 0;
            for (size_t i = 0; i < fixed; i++)
                cards |= deals->hands[next * fixed + i];
            if (cards & board.cards)
                continue;
            cards &= board.swept_cards;
            if (lane < 0 || cards != previous) {
                if (++lane == LANES32)
                    break;
                taken.halves[0][lane] = (uint32_t)cards;
                taken.halves[1][lane] = (uint32_t)(cards >> 32);
                previous = cards;
            }
            waiting[waiting_count].deal = next;
            waiting[waiting_count++].lane = lane;
        }
        sweep_lanes(scratch, board, &taken);
        for (int i = 0; i < waiting_count; i++) {
            size_t deal = waiting[i].deal;
            settle_deal(request, scratch, board.levels, deals->hands + deal * fixed,
                        waiting[i].lane, shares[deals->groups[deal]]);
        }
    }
}

void KERNEL(fc_poker_multiway)(const fc_multiway *request, const fc_multiway_deals *deals,
                               fc_multiway_scratch *scratch, fc_shares *shares) {
    fc_record_kernel(BACKEND_NAME);
    size_t fixed = (size_t)request->table.players - 2;
    /* The swept hands are entered first, so their entries have the numbers of their weights. */
    fc_sweep swept = {.hands = request->hands, .hand_count = request->hand_count};
    enter_hands(&swept, &scratch->sweep);
    ranked_board board = {0};
    for (size_t i = 0; i < request->hand_count; i++) {
        const fc_sweep_entry *entry = &scratch->sweep.entries[i];
        const uint16_t *weights = &request->weights[2 * i];
        scratch->hands[i] =
            (fc_multiway_hand){{weights[0], weights[1]}, entry->low_card, entry->high_card};
        board.swept_cards |= request->hands[i];
    }
    for (size_t i = 0; i < deals->count * fixed; i++)
        entry_for(&scratch->sweep, deals->hands[i]);

    board_finish finish = numbered_finish(&request->table, 0);
    int64_t boards = ways_to_pick(finish.deck_size, finish.count);
    for (int64_t number = 0; number < boards; number++) {
        if (number > 0)
            advance_finish(&finish);
        board.cards = finished_board(&request->table, &finish);
        board.levels = rank_hands(request, scratch, board.cards);
        sweep_board(request, deals, board, scratch, shares);
    }
}
