/* Poker for Python. The wrapper has checked all arguments. */
#include "threads.h"
#include "../poker/poker.h"

typedef int64_t (*share_rows)[FC_MAX_PLAYERS];

static fc_poker_values_kernel *const VALUES_KERNELS[] = FC_KERNEL_TABLE(fc_poker_values);
static fc_poker_enumerate_kernel *const ENUMERATE_KERNELS[] = FC_KERNEL_TABLE(fc_poker_enumerate);
static fc_poker_sample_kernel *const SAMPLE_KERNELS[] = FC_KERNEL_TABLE(fc_poker_sample);

/* Returns -1 for a hand that has no value. */
int py_poker_value(uint64_t hand) {
    int32_t value;
    return fc_poker_values_portable(&hand, 1, &value) ? value : -1;
}

bool py_poker_values(int backend, const uint64_t *hands, size_t count, int32_t *values) {
    bool good;
    WITHOUT_GIL(good = VALUES_KERNELS[backend](hands, count, values));
    return good;
}

void py_poker_enumerate(int backend, const fc_table *table, const uint64_t *holes,
                        const int64_t *weights, size_t matchups, int64_t *shares) {
    fc_poker_enumerate_kernel *enumerate = ENUMERATE_KERNELS[backend];
    WITHOUT_GIL(for (size_t m = 0; m < matchups; m++)
                    enumerate(table, holes + m * table->players, weights[m], (share_rows)shares));
}

static int64_t sample(fc_poker_sample_kernel *kernel, const fc_table *table, const uint64_t *holes,
                      const uint32_t *sizes, const fc_rng *rows, int64_t start, int64_t stop,
                      share_rows shares) {
    for (uint32_t spent = 0; start < stop && spent < FC_ATTEMPTS_PER_ROW / 8;) {
        int trials = stop - start < FC_TRIALS_PER_ROW ? (int)(stop - start) : FC_TRIALS_PER_ROW;
        uint64_t row = rows->row + (uint64_t)start / FC_TRIALS_PER_ROW;
        uint32_t attempts = kernel(table, holes, sizes, rows, row, trials, shares);
        if (attempts == 0)
            return -1;
        spent += attempts;
        start += trials;
    }
    return start;
}

/* Runs trials from `start`, which begins a row, towards `stop`. Returns how far it got before it
 * was time to let the caller stop, or -1 if a row ran out of attempts. */
int64_t py_poker_sample(int backend, const fc_table *table, const uint64_t *holes,
                        const uint32_t *sizes, const fc_rng *rows, int64_t start, int64_t stop,
                        int64_t *shares) {
    fc_poker_sample_kernel *kernel = SAMPLE_KERNELS[backend];
    WITHOUT_GIL(start = sample(kernel, table, holes, sizes, rows, start, stop, (share_rows)shares));
    return start;
}
