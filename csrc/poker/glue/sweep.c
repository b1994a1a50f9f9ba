/* Poker's sweeps for Python. The wrapper has checked all arguments. */
#include "../../glue/types.h"
#include "../poker.h"

static fc_poker_sweep_kernel *const SWEEP_KERNELS[] = FC_KERNEL_TABLE(fc_poker_sweep);
static fc_poker_multiway_kernel *const MULTIWAY_KERNELS[] = FC_KERNEL_TABLE(fc_poker_multiway);

/* `counts` has the three numbers of an fc_sweep_counts for each hand. */
int py_poker_sweep(int backend, const fc_sweep *sweep, int64_t start, int64_t stop,
                   fc_sweep_scratch *scratch, int64_t *counts) {
    if (!py_backend_supported(backend))
        return FC_BAD_ARGUMENT;
    SWEEP_KERNELS[backend](sweep, start, stop, scratch, (fc_sweep_counts *)counts);
    return FC_OK;
}

/* Each hand has a board of its own, with `finishes` ways to finish it. Neighbours with the same
 * board share one sweep. */
int py_poker_sweep_boards(int backend, const fc_sweep *sweep, const uint64_t *boards,
                          int64_t finishes, fc_sweep_scratch *scratch, int64_t *counts) {
    if (!py_backend_supported(backend))
        return FC_BAD_ARGUMENT;
    fc_sweep shared = *sweep;
    size_t first = 0;
    while (first < sweep->hand_count) {
        size_t end = first + 1;
        while (end < sweep->hand_count && boards[end] == boards[first])
            end++;
        shared.table.board = boards[first];
        shared.table.deck = sweep->table.deck & ~boards[first];
        shared.hands = sweep->hands + first;
        shared.hand_count = end - first;
        SWEEP_KERNELS[backend](&shared, 0, finishes, scratch, (fc_sweep_counts *)counts + first);
        first = end;
    }
    return FC_OK;
}

int py_poker_multiway(int backend, const fc_multiway *request, const fc_multiway_deals *deals,
                      fc_multiway_scratch *scratch, int64_t *shares) {
    if (!py_backend_supported(backend))
        return FC_BAD_ARGUMENT;
    MULTIWAY_KERNELS[backend](request, deals, scratch, (fc_shares *)shares);
    return FC_OK;
}
