/* Poker for Python. The wrapper has checked all arguments. */
#include "glue.h"
#include "../../glue/types.h"

static fc_poker_values_kernel *const VALUES_KERNELS[] = FC_KERNEL_TABLE(fc_poker_values);
static fc_poker_wild_values_kernel *const WILD_KERNELS[] = FC_KERNEL_TABLE(fc_poker_wild_values);
static fc_poker_holdings_kernel *const HOLDINGS_KERNELS[] = FC_KERNEL_TABLE(fc_poker_holdings);
static fc_poker_enumerate_kernel *const ENUMERATE_KERNELS[] = FC_KERNEL_TABLE(fc_poker_enumerate);
static fc_poker_sample_kernel *const SAMPLE_KERNELS[] = FC_KERNEL_TABLE(fc_poker_sample);

/* The value of a hand, or FC_NO_VALUE if the game does not allow it. */
int py_poker_value(int game, uint64_t hole, uint64_t board) {
    int32_t value;
    bool is_valid = fc_poker_values_portable(game, &hole, board ? &board : NULL, 1, &value, NULL);
    return is_valid ? value : FC_NO_VALUE;
}

/* The eight-or-better low of a valid Omaha hand, or FC_NO_LOW. */
int py_poker_low(uint64_t hole, uint64_t board) {
    int32_t high, low;
    fc_poker_values_portable(FC_OMAHA_HI_LO, &hole, &board, 1, &high, &low);
    return low;
}

/* Returns 1 if every hand had a value, 0 if not, or a negative status. */
int py_poker_values(int backend, int game, const uint64_t *holes, const uint64_t *boards,
                    size_t count, int32_t *values) {
    if (!py_backend_supported(backend))
        return FC_BAD_ARGUMENT;
    return VALUES_KERNELS[backend](game, holes, boards, count, values, NULL);
}

/* As py_poker_value, with wild cards or few cards. */
int py_poker_wild_value(int game, uint64_t hole, uint64_t board, uint64_t wild, int fewest) {
    int32_t value;
    bool is_valid = fc_poker_wild_values_portable(game, &hole, &board, 1, wild, fewest, &value);
    return is_valid ? value : FC_NO_VALUE;
}

/* As py_poker_values, with wild cards or few cards. */
int py_poker_wild_values(int backend, int game, const uint64_t *holes, const uint64_t *boards,
                         size_t count, uint64_t wild, int fewest, int32_t *values) {
    if (!py_backend_supported(backend))
        return FC_BAD_ARGUMENT;
    return WILD_KERNELS[backend](game, holes, boards, count, wild, fewest, values);
}

int py_poker_holding(uint64_t hole, uint64_t board) {
    int32_t holding;
    fc_poker_holdings_portable(&hole, &board, 1, &holding);
    return holding;
}

int py_poker_holdings(int backend, const uint64_t *holes, const uint64_t *boards, size_t count,
                      int32_t *out) {
    if (!py_backend_supported(backend))
        return FC_BAD_ARGUMENT;
    HOLDINGS_KERNELS[backend](holes, boards, count, out);
    return FC_OK;
}

/* `holes` has the hole cards of all the matchups, end to end. */
int py_poker_enumerate(int backend, const fc_table *table, const fc_hand *holes,
                       const int64_t *weights, size_t matchups, fc_poker_scratch *scratch,
                       int64_t *shares) {
    if (!py_backend_supported(backend))
        return FC_BAD_ARGUMENT;
    for (size_t i = 0; i < matchups; i++) {
        ENUMERATE_KERNELS[backend](table, holes, weights[i], scratch, shares);
        holes += table->players;
    }
    return FC_OK;
}

/* The fields are in the order of the wrapper's SampleProgress. */
typedef struct {
    int64_t next_trial;
    bool out_of_attempts;
    uint64_t words_used; /* these two are of a row that has paused, and otherwise 0 */
    uint32_t attempts;
} py_sample_progress;

/* Goes on from `progress` towards trial `stop`, and updates it. It returns early after many
 * attempts, so that Python can hear Ctrl-C. */
int py_poker_sample(int backend, const fc_table *table, const fc_player *players,
                    const fc_rng *reserved, py_sample_progress *progress, int64_t stop,
                    fc_poker_scratch *scratch, int64_t *shares) {
    if (!py_backend_supported(backend))
        return FC_BAD_ARGUMENT;
    uint32_t attempts = 0;
    while (progress->next_trial < stop && attempts < FC_ATTEMPTS_PER_PAUSE) {
        int64_t row = progress->next_trial / FC_TRIALS_PER_ROW;
        int64_t row_end = (row + 1) * FC_TRIALS_PER_ROW;
        int64_t end = stop < row_end ? stop : row_end;
        fc_row_progress in_row = {.words_used = progress->words_used,
                                  .attempts = progress->attempts,
                                  .trials_left = (int)(end - progress->next_trial)};
        SAMPLE_KERNELS[backend](table, players, reserved, reserved->row + (uint64_t)row, &in_row,
                                scratch, shares);
        attempts += in_row.attempts;
        *progress = (py_sample_progress){.next_trial = end - in_row.trials_left};
        if (in_row.trials_left > 0) {
            progress->out_of_attempts = in_row.attempts == FC_ATTEMPTS_PER_ROW;
            progress->words_used = in_row.words_used;
            progress->attempts = in_row.attempts;
            break;
        }
    }
    return FC_OK;
}
