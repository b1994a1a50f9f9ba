/* The dealer for Python. The wrapper has checked all arguments. */
#include "../../glue/types.h"
#include "../dealer.h"

static fc_search_rows_kernel *const SEARCH_KERNELS[] = FC_KERNEL_TABLE(fc_search_rows);
static fc_evaluate_kernel *const EVALUATE_KERNELS[] = FC_KERNEL_TABLE(fc_evaluate);

/* Returns an fc_outcome, or a negative status. */
int py_search_rows(int backend, const fc_graph *graph, const fc_program *test,
                   const fc_rng *reserved, fc_search *search, fc_dealer_scratch *scratch,
                   fc_register *registers, uint64_t *out, int64_t *attempts) {
    if (!py_backend_supported(backend))
        return FC_BAD_ARGUMENT;
    return (int)SEARCH_KERNELS[backend](graph, test, reserved, search, scratch, registers, out,
                                        attempts);
}

int py_evaluate(int backend, const fc_program *program, const uint64_t *deals, size_t rows,
                int seats, fc_register *registers, void *out) {
    if (!py_backend_supported(backend))
        return FC_BAD_ARGUMENT;
    EVALUATE_KERNELS[backend](program, deals, rows, seats, registers, out);
    return FC_OK;
}

/* The sum of some values, which the caller knows to fit. */
int64_t py_sum(const int64_t *values, size_t count) {
    int64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return sum;
}

/* Adds 1 to counts[value] for each value that is below `size`. */
void py_tally(const int64_t *values, size_t count, int64_t *counts, size_t size) {
    for (size_t i = 0; i < count; i++)
        if ((uint64_t)values[i] < size)
            counts[values[i]]++;
}
