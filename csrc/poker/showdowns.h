/* Finds the winners of a batch of showdowns. Enumeration and sampling both end here.
 *
 * Each loop runs over the whole batch without a branch, so that the compiler can use vectors. */

/* Sampling needs room for one of its batches. Enumeration works with any size. */
enum { SHOWDOWNS_PER_BATCH = FC_TRIALS_PER_BATCH };

/* Fills the last vector with showdowns of no weight. Returns the count with those included. */
FC_INLINE int pad_showdowns(fc_showdown_batch *batch, int players) {
    int count = batch->count;
    for (; count % LANES16; count++) {
        batch->weights[count] = 0;
        for (int player = 0; player < players; player++)
            batch->hands[player][count] = 0;
    }
    return count;
}

/* Adds each showdown's weight, times `factor`, to the shares of its winners. */
static void settle_showdowns(fc_showdown_batch *batch, int players, flush_rule rule, int64_t factor,
                             fc_shares shares) {
    int count = pad_showdowns(batch, players);

    int32_t values[FC_MAX_PLAYERS][SHOWDOWNS_PER_BATCH];
    int32_t best[SHOWDOWNS_PER_BATCH] = {0};
    for (int player = 0; player < players; player++) {
        evaluate_vectors(batch->hands[player], (size_t)count, rule, values[player]);
        for (int i = 0; i < count; i++)
            best[i] = values[player][i] > best[i] ? values[player][i] : best[i];
    }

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
