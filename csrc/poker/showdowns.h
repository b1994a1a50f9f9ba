/* Finds the winners of a batch of showdowns. Enumeration and sampling both end here.
 *
 * Most loops run over the whole batch without a branch, so that the compiler can use vectors. */

/* Sampling needs room for one of its batches. Enumeration works with any size. */
enum { SHOWDOWNS_PER_BATCH = FC_TRIALS_PER_BATCH };

/* Fills the last vector with showdowns of no weight. Returns the count with those included. */
FC_INLINE int pad_showdowns(fc_showdown_batch *batch, int players) {
    int count = batch->count;
    for (; count % LANES16; count++) {
        batch->weights[count] = 0;
        batch->boards[count] = 0;
        for (int player = 0; player < players; player++)
            batch->hands[player][count] = 0;
    }
    return count;
}

/* A value for each player in each showdown. */
typedef int32_t batch_values[FC_MAX_PLAYERS][SHOWDOWNS_PER_BATCH];

/* Dealt hands need no checks, so hold'em has a copy of the evaluator from which they fall away. */
static void value_joined_hands(int game, const fc_hand *hands, int count, flush_rule rule,
                               int32_t *values) {
    if (game == FC_HOLDEM)
        evaluate_best_five(FC_HOLDEM, hands, (size_t)count, rule, values);
    else
        evaluate_short_deck(hands, (size_t)count, rule, values);
}

/* A board of the same ranks, dealt to the suits in turn so that it allows no flush. It may repeat a
 * hole card, which does no harm, since Omaha's evaluator keeps the two apart. */
FC_INLINE fc_hand spread_over_suits(fc_hand board) {
    enum { SUIT_BITS = 16 };
    fc_hand spread = 0;
    int dealt = 0;
    for (int rank = FC_TWO; rank <= FC_ACE; rank++)
        for (fc_hand left = board & FC_EACH_SUIT << rank; left; left &= left - 1)
            spread |= UINT64_C(1) << (dealt++ % FC_SUITS * SUIT_BITS + rank);
    return spread;
}

/* `lows` is written in hi-lo only. */
static void value_omaha_showdowns(const fc_table *table, const fc_showdown_batch *batch, int count,
                                  flush_rule rule, batch_values values, batch_values lows) {
    for (int first = 0; first < count; first += LANES16) {
        const fc_hand *dealt = batch->boards + first;
        fc_hand holes[LANES16], boards[LANES16];
        for (int i = 0; i < LANES16; i++)
            boards[i] = rule == WITH_FLUSHES ? dealt[i] : spread_over_suits(dealt[i]);
        for (int player = 0; player < table->players; player++) {
            for (int i = 0; i < LANES16; i++)
                holes[i] = batch->hands[player][first + i] ^ dealt[i];
            evaluate_omaha(holes, boards, values[player] + first,
                           table->game == FC_OMAHA_HI_LO ? lows[player] + first : NULL);
        }
    }
}

/* Counts the showdowns of a hi-lo batch. Valuing them cost far more, so this may branch. */
static void share_split_pots(const fc_showdown_batch *batch, int players, batch_values highs,
                             batch_values lows, int64_t factor, fc_split_shares shares) {
    for (int i = 0; i < batch->count; i++) {
        int32_t best_high = 0, best_low = FC_NO_LOW;
        for (int player = 0; player < players; player++) {
            best_high = highs[player][i] > best_high ? highs[player][i] : best_high;
            best_low = lows[player][i] > best_low ? lows[player][i] : best_low;
        }
        bool wins_high[FC_MAX_PLAYERS], wins_low[FC_MAX_PLAYERS];
        int high_winners = 0, low_winners = 0;
        for (int player = 0; player < players; player++) {
            wins_high[player] = highs[player][i] == best_high;
            wins_low[player] =
                best_low == FC_NO_LOW ? wins_high[player] : lows[player][i] == best_low;
            high_winners += wins_high[player];
            low_winners += wins_low[player];
        }
        for (int player = 0; player < players; player++) {
            int high = wins_high[player] ? high_winners : 0;
            int low = wins_low[player] ? low_winners : 0;
            shares[player][high][low] += batch->weights[i] * factor;
        }
    }
}

/* The result of share_pots for two players, in a single pass. */
FC_INLINE void share_pots_of_two(const fc_showdown_batch *batch, int count, batch_values values,
                                 int64_t factor, fc_shares shares) {
    int32_t total = 0, first_wins = 0, ties = 0;
    for (int i = 0; i < count; i++) {
        int32_t weight = batch->weights[i];
        total += weight;
        first_wins += weight & -(values[0][i] > values[1][i]);
        ties += weight & -(values[0][i] == values[1][i]);
    }
    shares[0][0] += first_wins * factor;
    shares[1][0] += (total - first_wins - ties) * factor;
    shares[0][1] += ties * factor;
    shares[1][1] += ties * factor;
}

/* Counts the showdowns of a batch in which the best hands take the whole pot. */
FC_INLINE void share_pots(const fc_showdown_batch *batch, int count, int players,
                          batch_values values, int64_t factor, fc_shares shares) {
    int32_t best[SHOWDOWNS_PER_BATCH] = {0};
    for (int player = 0; player < players; player++)
        for (int i = 0; i < count; i++)
            best[i] = values[player][i] > best[i] ? values[player][i] : best[i];

    int32_t winners[SHOWDOWNS_PER_BATCH] = {0};
    int32_t weight_won[FC_MAX_PLAYERS][SHOWDOWNS_PER_BATCH]; /* zero where the player lost */
    for (int player = 0; player < players; player++)
        for (int i = 0; i < count; i++) {
            int32_t weight = batch->weights[i];
            int32_t has_won = values[player][i] == best[i];
            weight_won[player][i] = has_won ? weight : 0;
            winners[i] += has_won;
        }

    for (int player = 0; player < players; player++)
        for (int sharing = 1; sharing <= players; sharing++) {
            int32_t sum = 0;
            for (int i = 0; i < count; i++) {
                int32_t mask = -(winners[i] == sharing); /* all ones or zero */
                sum += weight_won[player][i] & mask;
            }
            shares[player][sharing - 1] += sum * factor;
        }
}

/* Adds each showdown's weight, times `factor`, to the shares of its winners. */
static void settle_showdowns(const fc_table *table, fc_showdown_batch *batch, flush_rule rule,
                             int64_t factor, void *shares) {
    int players = table->players;
    int count = pad_showdowns(batch, players);

    batch_values values;
    if (is_omaha(table->game))
        value_omaha_showdowns(table, batch, count, rule, values, batch->lows);
    else
        for (int player = 0; player < players; player++)
            value_joined_hands(table->game, batch->hands[player], count, rule, values[player]);

    if (table->game == FC_OMAHA_HI_LO)
        share_split_pots(batch, players, values, batch->lows, factor, shares);
    else if (players == 2)
        share_pots_of_two(batch, count, values, factor, shares);
    else
        share_pots(batch, count, players, values, factor, shares);
}
