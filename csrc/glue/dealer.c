/* The dealer for Python. The wrapper has checked all arguments. */
#include "types.h"
#include "../dealer/dealer.h"

static fc_dealer_rows_kernel *const DEALER_KERNELS[] = FC_KERNEL_TABLE(fc_dealer_rows);

/* Returns an fc_outcome, or a negative status. */
int py_dealer_rows(int backend, const fc_plan *plan, const fc_rng *reserved, fc_progress *progress,
                   size_t stop, uint64_t *out) {
    if (!py_backend_supported(backend))
        return FC_BAD_ARGUMENT;
    return (int)DEALER_KERNELS[backend](plan, reserved, progress, stop, out);
}

/* Candidates for a dealer with a filter. They come in series of `length` consecutive rows,
 * and series i starts at row firsts[i]. */

static fc_deal_series_kernel *const CANDIDATE_KERNELS[] = FC_KERNEL_TABLE(fc_deal_series);

int py_plain_candidates(int backend, const fc_rng *rng, const uint64_t *firsts, size_t series,
                        size_t length, uint64_t deck, const uint8_t *sizes, int hands,
                        uint64_t *out) {
    if (!py_backend_supported(backend))
        return FC_BAD_ARGUMENT;
    CANDIDATE_KERNELS[backend](rng, firsts, series, length, deck, sizes, hands, out);
    return FC_OK;
}

/* The plan must have no check that can fail. Starts at candidate number `*done`, and stops early,
 * with `*done` at that candidate, if a fork is too close to call. */
int py_planned_candidates(int backend, const fc_plan *plan, const fc_rng *rng,
                          const uint64_t *firsts, size_t series, size_t length, size_t *done,
                          uint64_t *out) {
    if (!py_backend_supported(backend))
        return FC_BAD_ARGUMENT;
    fc_rng at_series = *rng;
    while (*done < series * length) {
        size_t s = *done / length;
        fc_progress progress = {.row = *done % length};
        at_series.row = firsts[s];
        enum fc_outcome outcome = DEALER_KERNELS[backend](plan, &at_series, &progress, length,
                                                          out + s * length * (size_t)plan->seats);
        *done = s * length + progress.row;
        if (outcome == FC_TOO_CLOSE)
            break;
    }
    return FC_OK;
}
