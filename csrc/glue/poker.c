/* Poker for Python. The wrapper has checked all arguments. */
#include "types.h"
#include "../poker/poker.h"

static fc_poker_values_kernel *const VALUES_KERNELS[] = FC_KERNEL_TABLE(fc_poker_values);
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

typedef struct {
    int status;
    int64_t next_trial;
    bool out_of_attempts;
} py_sample_progress;

/* After so many attempts, sampling starts no further row, so that Python can hear Ctrl-C. */
enum { ATTEMPTS_PER_CALL = 1 << 20 };

/* Runs trials from `start`, which begins a row, towards `stop`, and says how far it got. */
py_sample_progress py_poker_sample(int backend, const fc_table *table, const fc_player *players,
                                   const fc_rng *reserved, int64_t start, int64_t stop,
                                   fc_poker_scratch *scratch, int64_t *shares) {
    if (!py_backend_supported(backend))
        return (py_sample_progress){.status = FC_BAD_ARGUMENT};
    int64_t next_trial = start;
    uint32_t attempts = 0;
    while (next_trial < stop && attempts < ATTEMPTS_PER_CALL) {
        int64_t trials_left = stop - next_trial;
        int trials = trials_left < FC_TRIALS_PER_ROW ? (int)trials_left : FC_TRIALS_PER_ROW;
        uint64_t row = reserved->row + (uint64_t)next_trial / FC_TRIALS_PER_ROW;
        fc_sampled_row sampled =
            SAMPLE_KERNELS[backend](table, players, reserved, row, trials, scratch, shares);
        if (sampled.out_of_attempts)
            return (py_sample_progress){.next_trial = next_trial, .out_of_attempts = true};
        attempts += sampled.attempts;
        next_trial += trials;
    }
    return (py_sample_progress){.next_trial = next_trial, .out_of_attempts = false};
}
